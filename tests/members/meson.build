# These hold several kinds of member to one rule.
core_tests += {
  'readings': [files('test-readings.c')],
  'readings-on-clock': [files('test-readings-on-clock.c'), running_loop],
  'stalls': [files('test-stalls.c'), running_loop],
}
