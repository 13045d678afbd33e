headers = files(
  'pierre-system.h',
  'pierre-tick-runner.h',
)
core_sources += files(
  'pierre-runner-error.c',
  'pierre-system.c',
  'pierre-tick-runner.c',
)
core_private_sources += files(
  'pierre-system-graph.c',
)
