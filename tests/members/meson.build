foreach name : ['groups', 'member', 'playback', 'tween', 'waits']
  core_tests += {name: files(f'test-@name@.c', 'tree.c')}
endforeach
