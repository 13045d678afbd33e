window_dep = declare_dependency(
  link_with: static_library('window', 'window.c', dependencies: [support_dep, pierre_gtk_dep]),
  include_directories: '.',
  dependencies: [support_dep, pierre_gtk_dep],
)

foreach name : ['frame-source', 'handlers', 'starvation', 'widget-loop']
  program = executable('test-' + name, f'test-@name@.c', dependencies: window_dep)

  foreach display : ['x11', 'wayland']
    test(f'@name@-@display@', with_display,
      args: [display, program],
      suite: 'gui',
      kwargs: tap_options,
    )
  endforeach
endforeach
