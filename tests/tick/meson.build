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
  'accumulator': [files('test-accumulator.c')],
  'calendar': [files('test-calendar.c'), fake_clock],
  'fairness': [files('test-fairness.c'), fake_clock],
  'fixed-interval': [files('test-fixed-interval.c'), fake_clock],
  'real-clock': [files('test-real-clock.c')],
  'smoothing': [files('test-smoothing.c')],
  'tick-source': [files('test-tick-source.c')],
  'time-zone': [files('test-time-zone.c'), fake_clock],
  'waking': [files('test-waking.c'), fake_clock],
  'wall-clock': [files('test-wall-clock.c'), fake_clock],
}
