headers = files(
  'pierre-easing.h',
  'pierre-playback.h',
  'pierre-spawner.h',
  'pierre-timeline.h',
  'pierre-timer-set.h',
  'pierre-timer.h',
  'pierre-tween.h',
)
core_sources += files(
  'pierre-playback.c',
  'pierre-spawner.c',
  'pierre-timeline.c',
  'pierre-timer-set.c',
  'pierre-timer.c',
  'pierre-tween.c',
)
core_private_sources += files(
  'pierre-animation.c',
  'pierre-countdown-queue.c',
  'pierre-countdowns-state.c',
  'pierre-countdowns.c',
  'pierre-due-list.c',
  'pierre-easing.c',
  'pierre-id-map.c',
  'pierre-markers.c',
  'pierre-pace.c',
  'pierre-playhead.c',
  'pierre-spawner-rules.c',
  'pierre-spawner-state.c',
  'pierre-timer-rules.c',
  'pierre-wait.c',
)
