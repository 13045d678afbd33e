meteors_id = 'org.example.Meteors'

# The rules need no GTK, so they can be tested and played without a display.
meteors_rules_dep = declare_dependency(
  link_with: static_library('meteors-rules',
    'rules/meteors-autopilot.c',
    'rules/meteors-game.c',
    'rules/meteors-save.c',
    'rules/meteors-state.c',
    'rules/meteors-world.c',
    dependencies: [core_dep, math_dep],
  ),
  include_directories: '.',
  dependencies: [core_dep, math_dep],
)

if not gtk_dep.found()
  subdir_done()
endif

meteors = executable('meteors',
  'main.c',
  'meteors-headless.c',
  'ui/meteors-keyboard.c',
  'ui/meteors-sky.c',
  'ui/meteors-sprites.c',
  'ui/meteors-view.c',
  'ui/meteors-window.c',
  gnome.compile_resources('meteors-resources', 'ui/meteors.gresource.xml', source_dir: 'ui'),
  dependencies: [meteors_rules_dep, pierre_gtk_dep],
  install: true,
)

subdir('data')
