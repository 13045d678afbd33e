core_tests += {
  'bad-arguments': [files('test-bad-arguments.c')],
  'bad-values': [files('test-bad-values.c'), fake_clock],
  'disposal': [files('members.c', 'test-disposal.c'), fake_clock],
  'long-runs': [files('test-long-runs.c')],
  'member-handlers': [files('members.c', 'test-member-handlers.c'), fake_clock],
  'properties': [files('test-properties.c')],
  'runaways': [files('test-runaways.c'), fake_clock],
  'save-anywhere': [files('cast.c', 'test-save-anywhere.c')],
  'saved-trees': [files('test-saved-trees.c')],
  'source-handlers': [files('test-source-handlers.c'), fake_clock],
  'threads': [files('test-threads.c')],
  'tree-handlers': [files('members.c', 'test-tree-handlers.c', 'tree.c'), fake_clock],
}
