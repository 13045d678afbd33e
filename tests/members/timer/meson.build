core_tests += {
  'countdown': [files('test-countdown.c')],
  'countdown-on-clock': [files('test-countdown-on-clock.c'), fake_clock],
  'timer': [files('test-timer.c')],
}
