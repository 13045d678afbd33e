core_tests += {
  'game-loop': [files('test-game-loop.c')],
  'loop-clock': [files('test-loop-clock.c'), fake_clock],
  'loop-context': [files('test-loop-context.c')],
  'loop-owed-work': [files('test-loop-owed-work.c'), fake_clock],
  'loop-saves': [files('test-loop-saves.c')],
  'loop-sleep': [files('test-loop-sleep.c'), fake_clock],
  'real-time-group': [files('test-real-time-group.c'), running_loop],
  'real-time-loop': [files('test-real-time-loop.c'), running_loop],
  'rigs': [files('rig.c', 'source-kinds.c', 'test-rigs.c'), fake_clock],
  'sharing': [files('test-sharing.c'), fake_clock],
  'slept': [files('test-slept.c'), running_loop],
}
