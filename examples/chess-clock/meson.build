add_languages('vala', native: false)

chess_clock = executable('chess-clock',
  'main.vala',
  'player.vala',
  'window.vala',
  gnome.compile_resources('chess-clock-resources', 'chess-clock.gresource.xml'),
  # The project's C warnings are not for the code that valac writes.
  c_args: '-w',
  dependencies: [pierre_gtk_dep, core_vapi, gtk_vapi, math_dep],
)
