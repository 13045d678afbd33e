core_tests += {
  'spawner': [files('test-spawner.c')],
}
