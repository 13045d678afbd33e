headers = files(
  'pierre-easing.h',
  'pierre-playback.h',
  'pierre-tween.h',
)
core_sources += files(
  'pierre-playback.c',
  'pierre-tween.c',
)
core_private_sources += files(
  'pierre-animation.c',
  'pierre-easing.c',
  'pierre-markers.c',
  'pierre-playhead.c',
)
