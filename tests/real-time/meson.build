running_loop = static_library('running-loop', 'running-loop.c', dependencies: support_dep)

foreach name : [
  'countdown-on-clock', 'laps', 'migration', 'never-early', 'readings-on-clock', 'real-time-group',
  'real-time-loop', 'slack', 'slept', 'stalls', 'time-away',
]
  core_tests += {name: [files(f'test-@name@.c'), [running_loop, fake_clock]]}
endforeach

core_tests += {'test-clock': [files('test-test-clock.c'), [fake_clock, dot_lib]]}
core_tests += {'random-clocks': [files('test-random-clocks.c'), fake_clock]}
core_tests += {'random-holds': [files('test-random-holds.c'), fake_clock]}
core_tests += {'random-trees': [files('test-random-trees.c', 'ledger.c'), fake_clock]}
core_tests += {
  'animation-on-clock': [files('test-animation-on-clock.c'), [running_loop, fake_clock, dot_lib]],
}
