gtk_headers = files(
  'pierre-gtk-animation-frame-tick-source.h',
  'pierre-gtk-cancel.h',
  'pierre-gtk-timeline.h',
  'pierre-gtk-widget-loop.h',
)
gtk_sources = files(
  'pierre-gtk-animation-frame-tick-source.c',
  'pierre-gtk-cancel.c',
  'pierre-gtk-timeline.c',
  'pierre-gtk-widget-loop.c',
)
gtk_private_sources = files(
  'pierre-gtk-connection.c',
  'pierre-gtk-pacer.c',
  'pierre-gtk-watch.c',
  'pierre-gtk-window-watch.c',
)
