core_tests += {
  'timer-set': [files('test-timer-set.c'), fake_clock],
}
