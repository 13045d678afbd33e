headers = files(
  'pierre-game-loop.h',
  'pierre-real-time-loop.h',
)
core_sources += files(
  'pierre-game-loop.c',
  'pierre-real-time-group.c',
  'pierre-real-time-loop.c',
)
core_private_sources += files(
  'pierre-frame-feed.c',
  'pierre-frame-meter.c',
  'pierre-frame-queue.c',
  'pierre-frame-sleep.c',
  'pierre-game-clock.c',
  'pierre-game-loop-state.c',
  'pierre-sleep-watch.c',
  'pierre-view.c',
)
