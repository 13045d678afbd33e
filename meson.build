project('pierre-ecs', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

# The API version is part of every installed name. The soname only changes if the ABI breaks.
api_version = '1'
gir_version = '1.0'
library_version = '0.0.0'

glib_minimum = '2.74'
gtk_minimum = '4.8'

gnome = import('gnome')
i18n = import('i18n')
pkgconfig = import('pkgconfig')
cc = meson.get_compiler('c')

gobject_dep = dependency('gobject-2.0', version: '>=' + glib_minimum)
gtk_dep = dependency('gtk4', version: '>=' + gtk_minimum, required: get_option('gtk'))
math_dep = cc.find_library('m', required: false)

introspection = get_option('introspection').require(
  get_option('default_library') != 'static',
  error_message: 'a typelib needs a shared library to load',
)
build_gir = find_program('g-ir-scanner', required: introspection).found()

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

root_include = include_directories('.')

subdir('pierre-ecs')
subdir('po')

if get_option('examples')
  subdir('examples')
endif
if get_option('tests')
  subdir('tests')
endif
subdir('docs')

summary({
  'GTK library': gtk_dep.found(),
  'Introspection': build_gir,
  'Vala bindings': vapigen.found(),
  'Tests': get_option('tests'),
  'Examples': get_option('examples'),
}, bool_yn: true)
