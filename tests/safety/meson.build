every_member = static_library('members', 'members.c', dependencies: support_dep)

core_tests += {
  'bad-arguments': [files('test-bad-arguments.c')],
  'bad-values': [files('test-bad-values.c'), fake_clock],
  'disposal': [files('test-disposal.c'), [every_member, fake_clock]],
  'long-runs': [files('test-long-runs.c')],
  'member-handlers': [files('test-member-handlers.c'), [every_member, fake_clock]],
  'properties': [files('test-properties.c')],
  'runaways': [files('test-runaways.c'), fake_clock],
  'save-anywhere': [files('cast.c', 'test-save-anywhere.c')],
  'save-mid-tick': [files('test-save-mid-tick.c')],
  'saved-trees': [files('test-saved-trees.c')],
  'source-handlers': [files('test-source-handlers.c'), fake_clock],
  'threads': [files('test-threads.c')],
  'tree-handlers': [files('test-tree-handlers.c', 'tree.c'), [every_member, fake_clock]],
}
