alarm_sources = files(
  '../../pierre-ecs/base/pierre-alarm.c',
  '../../pierre-ecs/base/pierre-clock.c',
  '../../pierre-ecs/base/pierre-turn.c',
)

core_tests += {
  'accumulator': [files('test-accumulator.c')],
  'alarm': [files('test-alarm.c'), alarm_sources, fake_clock],
  'fairness': [files('test-fairness.c'), fake_clock],
  'fixed-interval': [files('test-fixed-interval.c'), fake_clock],
  'real-clock': [files('test-real-clock.c')],
  'smoothing': [files('test-smoothing.c')],
  'tick-source': [files('test-tick-source.c')],
  'wall-clock': [files('test-wall-clock.c'), fake_clock],
}
