member_tree = static_library('tree', 'dot-tests.c', 'tree.c', dependencies: support_dep)
dot_lib = static_library('dot', 'dot.c', dependencies: core_dep)
dot_dep = declare_dependency(link_with: dot_lib, include_directories: '..')

foreach name : [
  'debug-lines',
  'describe',
  'groups',
  'member',
  'orders',
  'playback',
  'random-orders',
  'random-sequences',
  'random-springs',
  'saved-names',
  'sequence',
  'spring',
  'tween',
  'waits',
]
  core_tests += {name: [files(f'test-@name@.c'), [member_tree, dot_lib]]}
endforeach
