core_tests += {
  'countdown': [files('test-countdown.c')],
  'readings': [files('test-readings.c')],
  'spawner': [files('test-spawner.c')],
  'state': [files('test-state.c')],
  'timeline': [files('test-timeline.c')],
  'timer': [files('test-timer.c')],
  'timer-set': [files('test-timer-set.c'), fake_clock],
}
