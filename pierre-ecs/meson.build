core_name = 'pierre-ecs-' + api_version
gtk_name = 'pierre-ecs-gtk-' + api_version
header_subdir = core_name / 'pierre-ecs'

version_header = configure_file(
  input: 'pierre-version.h.in',
  output: 'pierre-version.h',
  configuration: {
    'VERSION': meson.project_version(),
    'MAJOR': version_parts[0],
    'MINOR': version_parts[1],
    'MICRO': version_parts[2],
  },
  install_dir: get_option('includedir') / header_subdir,
)

library_options = {
  'version': library_version,
  'include_directories': root_include,
  'gnu_symbol_visibility': 'hidden',
  'link_args': cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  'install': true,
}
gir_options = {
  'nsversion': gir_version,
  'fatal_warnings': get_option('werror'),
  'extra_args': ['--quiet', '-DPIERRE_COMPILATION'],
  'install': true,
}

# vapigen drops what it cannot bind with only a warning, and has no option to make that fatal.
# With werror it runs a second time, and fails if it prints anything.
check_vapi = vapigen.found() and get_option('werror')
strict_vapigen = [
  'sh', '-c', '! { "$@" 2>&1 || echo "vapigen failed"; } | grep .', 'sh',
  vapigen, '--quiet', '--library=@BASENAME@-strict', '--directory=@OUTDIR@',
  '--metadatadir=' + meson.current_source_dir(), '--girdir=@OUTDIR@',
]

# Each folder adds to these lists, and uses only the folders before it. The GIR is made from the
# headers and the sources, and not from the private sources.
core_headers = []
core_sources = []
core_private_sources = []

foreach folder : [
  'base', 'tick', 'schedule',
  'members/spawner', 'members/timer', 'members/timer-set', 'members/playback',
  'timeline', 'loop', 'systems',
]
  subdir(folder)
  install_headers(headers, subdir: header_subdir / folder)
  core_headers += headers
endforeach

if sysprof_dep.found()
  core_private_sources += files('base/pierre-profiler.c')
endif

# Much of an emit is short calls into GObject and within the library, which these make direct.
direct_calls = cc.get_supported_arguments('-fno-plt', '-fno-semantic-interposition')

core_lib = library(core_name, core_sources, core_private_sources,
  c_args: ['-DPIERRE_COMPILATION', '-DG_LOG_DOMAIN="Pierre"', direct_calls],
  dependencies: [gio_dep, gmodule_dep, math_dep, sysprof_dep],
  kwargs: library_options,
)
install_headers('pierre-ecs.h', subdir: header_subdir)
pkgconfig.generate(core_lib,
  description: 'Tick sources, spawners, timers and a game loop for GLib',
  requires: gio_dep,
  subdirs: core_name,
)

# Whoever depends on a library gets its typelib built first. The vapi is a dependency of its
# own, because Meson refuses a vapi in a target without Vala.
core_bindings = []
core_vapi = []

if build_gir
  core_gir = gnome.generate_gir(core_lib,
    sources: [version_header, core_headers, core_sources],
    namespace: 'Pierre',
    identifier_prefix: 'Pierre',
    symbol_prefix: 'pierre',
    header: 'pierre-ecs/pierre-ecs.h',
    export_packages: core_name,
    includes: 'Gio-2.0',
    kwargs: gir_options,
  )
  core_bindings += core_gir

  install_data('generate_stubs.py',
    rename: core_name + '-stubs',
    install_dir: get_option('bindir'),
    install_mode: 'rwxr-xr-x',
  )
endif

if vapigen.found()
  core_vapi = gnome.generate_vapi(core_name,
    sources: core_gir[0],
    packages: 'gio-2.0',
    metadata_dirs: meson.current_source_dir(),
    install: true,
  )
  meson.override_dependency(core_name + '-vapi', core_vapi)
endif

if check_vapi
  custom_target(
    input: core_gir[0],
    output: '@BASENAME@-strict.vapi',
    command: [strict_vapigen, '--pkg=gio-2.0', '@INPUT@'],
    depend_files: 'Pierre-1.0.metadata',
    build_by_default: true,
  )
endif

core_dep = declare_dependency(
  link_with: core_lib,
  include_directories: root_include,
  dependencies: gio_dep,
  sources: core_bindings,
)
meson.override_dependency(core_name, core_dep)

if not gtk_dep.found()
  meson.override_dependency(gtk_name, gtk_dep)
  subdir_done()
endif

subdir('gtk')

gtk_lib = library(gtk_name, gtk_sources, gtk_private_sources,
  c_args: ['-DPIERRE_COMPILATION', '-DG_LOG_DOMAIN="PierreGtk"'],
  link_with: core_lib,
  dependencies: [gtk_dep, math_dep],
  kwargs: library_options,
)
install_headers('pierre-ecs-gtk.h', subdir: header_subdir)
install_headers(gtk_headers, subdir: header_subdir / 'gtk')

# It calls private functions of the core, which may change with any release.
pkgconfig.generate(gtk_lib,
  description: 'A game loop on the frame clock of a GTK widget',
  requires: [core_name + ' = ' + meson.project_version(), gtk_dep],
  subdirs: core_name,
)

gtk_bindings = []
gtk_vapi = []

if build_gir
  gtk_gir = gnome.generate_gir(gtk_lib,
    sources: [gtk_headers, gtk_sources],
    namespace: 'PierreGtk',
    identifier_prefix: 'PierreGtk',
    symbol_prefix: 'pierre_gtk',
    header: 'pierre-ecs/pierre-ecs-gtk.h',
    export_packages: gtk_name,
    includes: [core_gir[0], 'Gtk-4.0'],
    link_with: core_lib,
    kwargs: gir_options,
  )
  gtk_bindings += gtk_gir
endif

if vapigen.found()
  gtk_vapi = gnome.generate_vapi(gtk_name,
    sources: gtk_gir[0],
    packages: [core_vapi, 'gtk4'],
    install: true,
  )
  meson.override_dependency(gtk_name + '-vapi', gtk_vapi)
endif

if check_vapi
  custom_target(
    input: gtk_gir[0],
    output: '@BASENAME@-strict.vapi',
    command: [strict_vapigen, '--pkg=gtk4', '@INPUT@'],
    build_by_default: true,
  )
endif

pierre_gtk_dep = declare_dependency(
  link_with: gtk_lib,
  dependencies: [core_dep, gtk_dep],
  sources: gtk_bindings,
)
meson.override_dependency(gtk_name, pierre_gtk_dep)
