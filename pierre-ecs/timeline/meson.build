headers = files(
  'pierre-timeline.h',
)
core_sources += files(
  'pierre-timeline.c',
)
core_private_sources += files(
  'pierre-delay.c',
)
