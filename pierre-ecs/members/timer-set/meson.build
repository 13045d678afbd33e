headers = files(
  'pierre-timer-set.h',
)
core_sources += files(
  'pierre-timer-set.c',
)
core_private_sources += files(
  'pierre-countdown-queue.c',
  'pierre-countdowns-state.c',
  'pierre-countdowns.c',
  'pierre-due-list.c',
  'pierre-id-map.c',
)
