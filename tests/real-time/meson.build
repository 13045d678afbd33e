running_loop = static_library('running-loop', 'running-loop.c', dependencies: support_dep)

foreach name : ['real-time-loop', 'never-early', 'stalls']
  core_tests += {name: [files(f'test-@name@.c'), [running_loop, fake_clock]]}
endforeach

core_tests += {'random-trees': [files('test-random-trees.c', 'ledger.c'), fake_clock]}
