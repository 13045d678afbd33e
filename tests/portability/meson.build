core_tests += {
  'same-numbers': [files('test-same-numbers.c')],
}
