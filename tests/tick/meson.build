core_tests += {
  'accumulator': [files('test-accumulator.c')],
  'calendar': [files('test-calendar.c'), fake_clock],
  'fixed-interval': [files('test-fixed-interval.c'), fake_clock],
  'random-clocks': [files('test-random-clocks.c'), fake_clock],
  'real-clock': [files('test-real-clock.c')],
  'smoothing': [files('test-smoothing.c')],
  'test-clock': [files('test-test-clock.c'), fake_clock],
  'tick-source': [files('test-tick-source.c')],
  'time-zone': [files('test-time-zone.c'), fake_clock],
  'wall-clock': [files('test-wall-clock.c'), fake_clock],
}
