# An application that gets the library through a wrap file. The checks copy ../programs/ in here.
project('consumer', 'c', meson_version: '>= 1.0.0')

core_dep = dependency('pierre-ecs-1')
gtk_dep = dependency('pierre-ecs-gtk-1', required: get_option('gtk'))

executable('headless-c', 'headless.c', dependencies: core_dep)
if gtk_dep.found()
  executable('window-c', 'window.c', dependencies: gtk_dep)
endif

if get_option('bindings')
  add_languages('vala', native: false)
  core_vapi = dependency('pierre-ecs-1-vapi', required: false)
  gtk_vapi = dependency('pierre-ecs-gtk-1-vapi', required: false)
  executable('headless-vala', 'headless.vala', c_args: '-w', dependencies: [core_dep, core_vapi])
  executable('window-vala', 'window.vala', c_args: '-w', dependencies: [gtk_dep, gtk_vapi])

  # A library whose own introspected API has types of both namespaces in it.
  waves = shared_library('waves', 'waves.c', dependencies: gtk_dep, install: true)
  import('gnome').generate_gir(waves,
    sources: ['waves.c', 'waves.h'],
    namespace: 'Waves',
    nsversion: '1.0',
    includes: 'PierreGtk-1.0',
    dependencies: gtk_dep,
    fatal_warnings: true,
    install: true,
  )
endif
