# The suite "meteors" needs only C binaries, so it also runs under the sanitizers.
foreach name : ['rules', 'save']
  test('meteors-' + name,
    executable('test-meteors-' + name, 'test-meteors-@0@.c'.format(name),
      dependencies: meteors_rules_dep,
    ),
    suite: 'meteors',
    kwargs: tap_options,
  )
endforeach

test('translations',
  executable('test-translations', 'test-translations.c', dependencies: meteors_rules_dep),
  depends: translations[0],
  suite: 'meteors',
  kwargs: tap_options,
)

if build_gir
  test('focus-timer-rules', find_program('gjs'),
    args: ['-m', files('test-focus-timer-rules.js')],
    depends: core_bindings,
    suite: 'examples',
    kwargs: tap_options,
  )
endif

if not gtk_dep.found()
  subdir_done()
endif

# The scripts that drive the examples need no bindings themselves.
driver = find_program('python3')

test('meteors-headless', driver,
  args: [files('test_meteors_headless.py'), meteors, meteors_desktop_file, meteors_metainfo],
  suite: 'meteors',
  kwargs: tap_options,
)
test('meteors-window', with_display,
  args: ['x11', driver.full_path(), files('test_meteors_window.py'), meteors],
  priority: 1,
  suite: 'meteors',
  kwargs: tap_options,
)

commands = {}
quick_clock = shared_module('quick-clock', 'quick-clock.c', dependencies: gio_dep)

if build_gir
  examples_dir = meson.project_source_root() / 'examples'
  commands += {
    'tick_scope': [python.full_path(), examples_dir / 'tick-scope/tick_scope.py'],
    'track_player': [python.full_path(), examples_dir / 'track-player/track_player.py'],
    'match_three': [python.full_path(), examples_dir / 'match-three/match_three.py'],
    'rain_chart': [find_program('gjs').full_path(), '-m', examples_dir / 'rain-chart/main.js'],
    'snake': [find_program('gjs').full_path(), '-m', examples_dir / 'snake/main.js'],
    'focus_timer': [find_program('gjs').full_path(), '-m', examples_dir / 'focus-timer/main.js'],
  }
endif
if vapigen.found()
  commands += {'chess_clock': [chess_clock]}
endif

foreach name, command : commands
  test(name.replace('_', '-'), with_display,
    args: ['x11', driver.full_path(), files('test_@0@.py'.format(name)), command],
    depends: [core_bindings, gtk_bindings, quick_clock],
    priority: 1,
    suite: 'examples',
    kwargs: tap_options,
  )
endforeach
