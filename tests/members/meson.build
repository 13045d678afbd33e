member_tree = static_library('tree', 'tree.c', dependencies: support_dep)

foreach name : ['groups', 'member', 'playback', 'tween', 'waits']
  core_tests += {name: [files(f'test-@name@.c'), member_tree]}
endforeach
