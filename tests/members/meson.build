member_tree = static_library('tree', 'dot.c', 'tree.c', dependencies: support_dep)
dot_dep = declare_dependency(link_with: member_tree, include_directories: '..')

foreach name : ['groups', 'member', 'playback', 'random-sequences', 'sequence', 'tween', 'waits']
  core_tests += {name: [files(f'test-@name@.c'), member_tree]}
endforeach
