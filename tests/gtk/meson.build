window_dep = declare_dependency(
  link_with: static_library('window', 'played-loop.c', 'window.c',
    dependencies: [support_dep, pierre_gtk_dep],
  ),
  include_directories: '.',
  dependencies: [support_dep, pierre_gtk_dep],
)

foreach name : [
  'cancel-with-widget',
  'frame-source',
  'handlers',
  'max-fps',
  'motion',
  'offscreen',
  'random-moves',
  'redraw-mode',
  'silent-widgets',
  'starvation',
  'widget-end',
  'widget-loop',
  'widget-test-clock',
  'widget-timeline',
  'window-life',
]
  program = executable('test-' + name, f'test-@name@.c', dependencies: window_dep)

  foreach display : ['x11', 'wayland']
    test(f'@name@-@display@', with_display,
      args: [display, program],
      priority: name in ['handlers', 'redraw-mode', 'widget-timeline'] ? 2 : 1,
      suite: 'gtk',
      kwargs: tap_options,
    )
  endforeach
endforeach

# It needs GTK's types, but no display.
test('values',
  executable('test-values', 'test-values.c', dependencies: [support_dep, pierre_gtk_dep]),
  suite: 'gtk',
  kwargs: tap_options,
)

# The pacer is private, and needs no display: this test makes up the frame times.
test('pacer',
  executable('test-pacer', 'test-pacer.c', '../../pierre-ecs/gtk/pierre-gtk-pacer.c',
    c_args: '-DPIERRE_COMPILATION',
    include_directories: '../../pierre-ecs',
    dependencies: support_dep,
  ),
  suite: 'gtk',
  kwargs: tap_options,
)

foreach display : ['x11', 'wayland']
  if build_gir
    test(f'closed-windows-python-@display@', with_display,
      args: [display, python.full_path(), files('test_closed_windows.py')],
      depends: gtk_bindings,
      priority: 1,
      suite: 'python',
      kwargs: tap_options,
    )
  endif

  # GJS comes with the platforms that can use the vapi.
  if vapigen.found()
    test(f'closed-windows-gjs-@display@', with_display,
      args: [display, find_program('gjs').full_path(), '-m', files('test-closed-windows.js')],
      depends: gtk_bindings,
      priority: 1,
      suite: 'gjs',
      kwargs: tap_options,
    )
  endif
endforeach
