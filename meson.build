project('pierre-ecs', 'c',
  version: '1.3.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

version_parts = meson.project_version().split('.')

# The API version is part of every installed name. The first number of library_version ends the
# soname, and goes up when the ABI breaks. The rest follows the release, so that ldconfig prefers the
# newest.
api_version = '1'
gir_version = '1.0'
library_version = '.'.join('1', version_parts[1], version_parts[2])

glib_minimum = '2.74'
gtk_minimum = '4.8'

gnome = import('gnome')
i18n = import('i18n')
pkgconfig = import('pkgconfig')
cc = meson.get_compiler('c')

gio_dep = dependency('gio-2.0', version: '>=' + glib_minimum)
gmodule_dep = dependency('gmodule-no-export-2.0')
gtk_dep = dependency('gtk4', version: '>=' + gtk_minimum, required: get_option('gtk'))
math_dep = cc.find_library('m', required: false)
sysprof_dep = dependency('sysprof-capture-4', required: get_option('sysprof'))

introspection = get_option('introspection').require(
  get_option('default_library') != 'static',
  error_message: 'a typelib needs a shared library to load',
)
# Some distributions ship the scanner apart from the package that tells Meson how to run it.
build_gir = (
  find_program('g-ir-scanner', required: introspection).found() and
  dependency('gobject-introspection-1.0', required: introspection).found()
)

vapi = get_option('vapi').require(build_gir, error_message: 'the vapi is made from the GIR')
vapigen = find_program('vapigen', required: vapi)

# Calling anything newer than the declared minimum fails the build.
glib_macro = 'GLIB_VERSION_' + glib_minimum.underscorify()
gtk_macro = 'GDK_VERSION_' + gtk_minimum.underscorify()

add_project_arguments(
  '-DGLIB_VERSION_MIN_REQUIRED=' + glib_macro,
  '-DGLIB_VERSION_MAX_ALLOWED=' + glib_macro,
  '-DGDK_VERSION_MIN_REQUIRED=' + gtk_macro,
  '-DGDK_VERSION_MAX_ALLOWED=' + gtk_macro,
  '-DGETTEXT_PACKAGE="@0@"'.format(meson.project_name()),
  '-DLOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  cc.get_supported_arguments(
    # Fused multiply-add would make ramps and jitter differ between processors.
    '-ffp-contract=off',
    '-Wformat=2',
    '-Wmissing-prototypes',
    # Clang objects to { NULL }, with which GLib's tables end.
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wwrite-strings',
  ),
  language: 'c',
)

# The x87 unit keeps more digits than a double has, so a seed would give other intervals there.
if host_machine.cpu_family() == 'x86'
  add_project_arguments('-msse2', '-mfpmath=sse', language: 'c')
endif

# A release build checks the arguments of public functions, but not the casts inside them.
if not get_option('debug')
  add_project_arguments('-DG_DISABLE_CAST_CHECKS', language: 'c')
endif

if sysprof_dep.found()
  add_project_arguments('-DHAVE_SYSPROF', language: 'c')
endif

build_tests = get_option('tests') or get_option('benchmarks')
root_include = include_directories('.')

subdir('pierre-ecs')
subdir('po')

if get_option('examples')
  subdir('examples')
endif
if build_tests
  subdir('tests')
endif
subdir('docs')

summary({
  'GTK library': gtk_dep.found(),
  'Introspection': build_gir,
  'Vala bindings': vapigen.found(),
  'Sysprof marks': sysprof_dep.found(),
  'Tests': build_tests,
  'Benchmarks': get_option('benchmarks'),
  'Examples': get_option('examples'),
}, bool_yn: true)
