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
# Priorities start the longest tests first, with some that sleep beside some that keep a core busy.
tap_options = {'env': test_env, 'protocol': 'tap', 'timeout': 600}

with_display = find_program('support/with-display')

# The first python3 on PATH is often not the one that the system's modules belong to.
python = find_program('python3')
system_python = find_program('/usr/bin/python3', required: false)
if system_python.found() and run_command(python, '-c', 'import gi', check: false).returncode() != 0
  python = system_python
endif

lacking = []
foreach tool : [
  'Xvfb', 'appstreamcli', 'desktop-file-validate', 'gjs', 'openbox', 'weston', 'xdotool', 'xprop',
]
  if not find_program(tool, required: false).found()
    lacking += tool
  endif
endforeach
foreach name, module : {'PyGObject': 'gi', 'hypothesis': 'hypothesis', 'pycairo': 'gi._gi_cairo'}
  if run_command(python, '-c', 'import ' + module, check: false).returncode() != 0
    lacking += name
  endif
endforeach

if lacking.length() > 0
  summary('Tests lack', lacking, list_sep: ', ')
  test('all that needs ' + ', '.join(lacking), find_program('sh'), args: ['-c', 'exit 77'])
  add_test_setup('lacking',
    exe_wrapper: find_program('support/skip-if-lacking'),
    env: {'PIERRE_LACKING': ' '.join(lacking)},
    is_default: true,
  )
endif

# The tests that need GJS are still declared, so that they can be reported as skipped.
if 'gjs' in lacking
  meson.override_find_program('gjs', find_program('false'))
endif

support_includes = ['support']
if not cc.has_header_symbol('malloc.h', 'mallinfo2')
  support_includes += 'support/without-mallinfo2'
endif

support_lib = static_library('support',
  'support/dot-tests.c',
  'support/dot.c',
  'support/handlers.c',
  'support/member-tree.c',
  'support/samples.c',
  'support/smoothing.c',
  'support/support.c',
  c_args: '-DTEST_DATA_DIR="@0@"'.format(test_data),
  dependencies: [core_dep, math_dep],
)
support_dep = declare_dependency(
  link_with: support_lib,
  include_directories: support_includes,
  dependencies: [core_dep, math_dep],
)

fake_clock = static_library('fake-clock', 'support/fake-clock.c', dependencies: core_dep)
running_loop = [
  static_library('running-loop', 'support/running-loop.c', dependencies: support_dep),
  fake_clock,
]

# The folders are those of the library, and then "safety", whose tests go through every type. Each adds
# its tests of the core library: a name, the sources, and any static libraries.
core_tests = {}

foreach folder : [
  'base', 'tick', 'schedule',
  'members', 'members/spawner', 'members/timer', 'members/timer-set', 'members/playback',
  'timeline', 'loop', 'systems', 'safety',
]
  subdir(folder)
endforeach

foreach name, parts : core_tests
  program = executable('test-' + name, parts[0],
    link_whole: parts.get(1, []),
    dependencies: support_dep,
  )
  test(name, program, suite: 'core', priority: name == 'save-anywhere' ? 1 : 0, kwargs: tap_options)
endforeach

executable('faults', 'safety/faults.c', dependencies: core_dep)

if gtk_dep.found()
  subdir('gtk')
endif

if gtk_dep.found() and build_gir
  subdir('bindings')
endif

if gtk_dep.found() and vapigen.found()
  foreach name : ['programs', 'first_tries', 'fragments', 'pages']
    test(name.replace('_', '-'), with_display,
      args: ['x11', python.full_path(), files('docs/test_@0@.py'.format(name))],
      depends: gtk_bindings,
      priority: 1,
      suite: 'docs',
      kwargs: tap_options,
    )
  endforeach
endif

if build_gir
  fake_clock_module = shared_module('fake-clock', link_whole: fake_clock, dependencies: core_dep)

  foreach name : ['recipes', 'programs_on_a_clock']
    test(name.replace('_', '-'), python,
      args: [files('docs/test_@0@.py'.format(name)), fake_clock_module],
      depends: core_gir,
      suite: 'docs',
      kwargs: tap_options,
    )
  endforeach
  test('advice', python,
    args: files('docs/test_advice.py'),
    depends: core_gir,
    suite: 'docs',
    kwargs: tap_options,
  )
  test('calendar-years', python,
    args: [files('tick/test_calendar_years.py'), fake_clock_module],
    depends: core_gir,
    suite: 'oracle',
    kwargs: tap_options,
  )
endif

subdir('oracle')
subdir('fuzz')

if get_option('benchmarks')
  subdir('benchmarks')
endif
if get_option('examples')
  subdir('examples')
endif
