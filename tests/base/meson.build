# The alarm is private, so this test is compiled with its sources, as the library is.
test('alarm',
  executable('test-alarm', 'test-alarm.c',
    '../../pierre-ecs/base/pierre-alarm-queue.c',
    '../../pierre-ecs/base/pierre-alarm.c',
    '../../pierre-ecs/base/pierre-clock.c',
    '../../pierre-ecs/base/pierre-system-clock.c',
    '../../pierre-ecs/base/pierre-timeout.c',
    '../../pierre-ecs/base/pierre-turn.c',
    c_args: '-DPIERRE_COMPILATION',
    link_whole: fake_clock,
    dependencies: support_dep,
  ),
  suite: 'core',
  kwargs: tap_options,
)

core_tests += {
  'fairness': [files('test-fairness.c'), fake_clock],
  'migration': [files('test-migration.c'), running_loop],
  'same-numbers': [files('test-same-numbers.c')],
  'state': [files('test-state.c')],
  'waking': [files('test-waking.c'), fake_clock],
}
