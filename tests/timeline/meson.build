core_tests += {
  'groups': [files('test-groups.c')],
  'timeline': [files('test-timeline.c')],
  'waits': [files('test-waits.c')],
}
