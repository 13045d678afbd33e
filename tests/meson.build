test_data = meson.current_source_dir() / 'data'
library_dir = meson.project_build_root() / 'pierre-ecs'

test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'LC_ALL': 'C.UTF-8',
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.current_source_dir() / 'support',
})
test_env.prepend('GI_TYPELIB_PATH', library_dir)
test_env.prepend('LD_LIBRARY_PATH', library_dir)

# The timeout is for a hang. No test should come near it, even on a busy machine.
tap_options = {'env': test_env, 'protocol': 'tap', 'timeout': 600}

with_display = find_program('gui/with-display')

if build_gir
  # The first python3 on PATH is often not the one that the system's modules belong to.
  python = find_program('python3')
  if run_command(python, '-c', 'import gi', check: false).returncode() != 0
    python = find_program('/usr/bin/python3')
  endif
endif

support_lib = static_library('support',
  'support/handlers.c',
  'support/smoothing.c',
  'support/support.c',
  c_args: '-DTEST_DATA_DIR="@0@"'.format(test_data),
  dependencies: [core_dep, math_dep],
)
support_dep = declare_dependency(
  link_with: support_lib,
  include_directories: 'support',
  dependencies: [core_dep, math_dep],
)

core_tests = {
  'cadence/test-spawner': [],
  'cadence/test-state': [],
  'cadence/test-timeline': [],
  'cadence/test-timer': [],
  'loop/test-game-loop': [],
  'loop/test-tick-runner': [],
  'safety/test-bad-values': [],
  'safety/test-handlers': ['support/fake-clock.c'],
  'safety/test-long-runs': [],
  'safety/test-properties': [],
  'safety/test-threads': [],
  'tick/test-accumulator': [],
  'tick/test-fixed-interval': ['support/fake-clock.c'],
  'tick/test-real-clock': [],
  'tick/test-smoothing': [],
  'tick/test-tick-source': [],
}

foreach path, extra_sources : core_tests
  name = path.split('/')[-1]
  program = executable(name, path + '.c', extra_sources, dependencies: support_dep)
  test(name.substring(5), program, suite: 'core', kwargs: tap_options)
endforeach

executable('faults', 'safety/faults.c', dependencies: core_dep)

if gtk_dep.found()
  subdir('gui')
endif

if gtk_dep.found() and build_gir
  subdir('bindings')
endif

if gtk_dep.found() and vapigen.found()
  test('docs', with_display,
    args: ['x11', python.full_path(), files('docs/test_docs.py')],
    suite: 'docs',
    kwargs: tap_options,
  )
endif

subdir('benchmarks')
subdir('oracle')
subdir('fuzz')

if get_option('examples')
  subdir('examples')
endif
