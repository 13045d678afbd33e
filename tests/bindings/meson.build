foreach name : ['members', 'scripts', 'testing']
  test('python-' + name, python,
    args: files('test_@0@.py'.format(name)),
    depends: core_bindings,
    suite: 'python',
    kwargs: tap_options,
  )
endforeach

# The loader would split a whole path at its spaces.
sleepy_clock = shared_module('sleepy-clock', 'sleepy-clock.c')
sleepy_env = test_env
sleepy_env.prepend('LD_LIBRARY_PATH', meson.current_build_dir())
sleepy_env.set('LD_PRELOAD', 'libsleepy-clock.so')
sleepy_env.set('SLEPT_S', '0')
sleepy_options = tap_options + {'env': sleepy_env, 'depends': [core_bindings, sleepy_clock]}

test('python-desktop-time', python,
  args: files('test_desktop_time.py'),
  suite: 'python',
  kwargs: sleepy_options,
)

test('python', with_display,
  args: ['x11', python.full_path(), files('test_bindings.py')],
  depends: gtk_bindings,
  suite: 'python',
  kwargs: tap_options,
)

test('python-animation', with_display,
  args: ['x11', python.full_path(), files('test_animation.py')],
  depends: gtk_bindings,
  suite: 'python',
  kwargs: tap_options,
)

# GJS comes with the platforms that can use the vapi, and the scenario needs both.
if not vapigen.found()
  subdir_done()
endif

gjs = find_program('gjs')
test('gjs', with_display,
  args: ['x11', gjs.full_path(), '-m', files('test-bindings.js')],
  depends: gtk_bindings,
  priority: 1,
  suite: 'gjs',
  kwargs: tap_options,
)

foreach name : ['members', 'scripts', 'extension', 'testing']
  test('gjs-' + name, gjs,
    args: ['-m', files('test-@0@.js'.format(name))],
    depends: core_bindings,
    priority: name == 'extension' ? 1 : 0,
    suite: 'gjs',
    kwargs: tap_options,
  )
endforeach

test('gjs-desktop-time', gjs,
  args: ['-m', files('test-desktop-time.js')],
  suite: 'gjs',
  kwargs: sleepy_options,
)

test('gjs-animation', with_display,
  args: ['x11', gjs.full_path(), '-m', files('test-animation.js')],
  depends: gtk_bindings,
  suite: 'gjs',
  kwargs: tap_options,
)

add_languages('vala', native: false)

# The C that valac writes is not ours to tidy.
vala_options = {'c_args': '-w', 'dependencies': [pierre_gtk_dep, core_vapi, gtk_vapi]}

test('vala', with_display,
  args: ['x11', executable('test-bindings', 'test-bindings.vala', kwargs: vala_options)],
  suite: 'vala',
  kwargs: tap_options,
)

foreach name : ['members', 'scripts', 'testing']
  test('vala-' + name,
    executable('test-vala-' + name, 'test-@0@.vala'.format(name), kwargs: vala_options),
    suite: 'vala',
    kwargs: tap_options,
  )
endforeach

test('vala-desktop-time',
  executable('test-vala-desktop-time', 'test-desktop-time.vala', kwargs: vala_options),
  suite: 'vala',
  kwargs: sleepy_options,
)

test('vala-animation', with_display,
  args: ['x11', executable('test-vala-animation', 'test-animation.vala', kwargs: vala_options)],
  suite: 'vala',
  kwargs: tap_options,
)

test('scenario', python,
  args: [
    files('scenario/test_scenario.py'),
    executable('scenario-c', 'scenario/scenario.c', dependencies: core_dep),
    executable('scenario-vala', 'scenario/scenario.vala', kwargs: vala_options),
  ],
  depends: core_bindings,
  priority: 1,
  suite: 'scenario',
  kwargs: tap_options,
)
