core_tests += {
  'debug-lines': [files('test-debug-lines.c')],
  'describe': [files('test-describe.c')],
  'member': [files('test-member.c')],
  'never-early': [files('test-never-early.c'), running_loop],
  'random-holds': [files('test-random-holds.c'), fake_clock],
  'random-trees': [files('test-random-trees.c', 'ledger.c'), fake_clock],
  'saved-names': [files('test-saved-names.c')],
  'slack': [files('test-slack.c'), running_loop],
  'time-away': [files('test-time-away.c'), running_loop],
}
