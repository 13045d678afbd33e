add_languages('vala', native: false)

chess_clock = executable('chess-clock',
  'main.vala',
  'player.vala',
  'window.vala',
  gnome.compile_resources('chess-clock-resources', 'chess-clock.gresource.xml'),
  # The project's C warnings are not for the code that valac writes.
  c_args: '-w',
  # GTK 4.10 deprecated Gtk.StyleContext, and in Vala that takes add_provider_for_display with it.
  vala_args: '--enable-deprecated',
  dependencies: [core_dep, gtk_dep, core_vapi, math_dep],
)
