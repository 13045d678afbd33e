core_tests += {
  'countdown': [files('test-countdown.c')],
  'countdown-on-clock': [files('test-countdown-on-clock.c'), running_loop],
  'timer': [files('test-timer.c')],
}
