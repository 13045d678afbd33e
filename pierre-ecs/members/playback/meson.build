headers = files(
  'pierre-easing.h',
  'pierre-playback.h',
  'pierre-spring.h',
  'pierre-tween-sequence.h',
  'pierre-tween.h',
)
core_sources += files(
  'pierre-easing.c',
  'pierre-playback.c',
  'pierre-spring.c',
  'pierre-tween-sequence.c',
  'pierre-tween.c',
)
core_private_sources += files(
  'pierre-clip-set-state.c',
  'pierre-clip-set.c',
  'pierre-heap.c',
  'pierre-markers.c',
  'pierre-mover.c',
  'pierre-part.c',
  'pierre-player-show.c',
  'pierre-player.c',
  'pierre-playhead.c',
  'pierre-spring-formula.c',
  'pierre-target.c',
  'pierre-track.c',
  'pierre-value.c',
)
