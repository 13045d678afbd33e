headers = files(
  'pierre-spawner.h',
)
core_sources += files(
  'pierre-spawner.c',
)
core_private_sources += files(
  'pierre-cycle.c',
  'pierre-gate.c',
  'pierre-intervals.c',
  'pierre-spawner-save.c',
)
