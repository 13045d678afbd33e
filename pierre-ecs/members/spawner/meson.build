headers = files(
  'pierre-spawner.h',
)
core_sources += files(
  'pierre-spawner.c',
)
core_private_sources += files(
  'pierre-spawner-emit.c',
  'pierre-spawner-finish.c',
  'pierre-spawner-gate.c',
  'pierre-spawner-interval.c',
  'pierre-spawner-missed.c',
  'pierre-spawner-plan.c',
  'pierre-spawner-progress.c',
  'pierre-spawner-save.c',
)
