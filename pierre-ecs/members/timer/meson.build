headers = files(
  'pierre-timer.h',
)
core_sources += files(
  'pierre-timer.c',
)
core_private_sources += files(
  'pierre-timer-rules.c',
)
