core_tests += {
  'animation-on-clock': [files('test-animation-on-clock.c'), running_loop],
  'laps': [files('test-laps.c'), running_loop],
  'orders': [files('test-orders.c')],
  'playback': [files('test-playback.c')],
  'random-orders': [files('test-random-orders.c')],
  'random-sequences': [files('test-random-sequences.c')],
  'random-springs': [files('test-random-springs.c')],
  'sequence': [files('test-sequence.c')],
  'spring': [files('test-spring.c')],
  'tween': [files('test-tween.c')],
}
