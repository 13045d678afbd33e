foreach name : ['groups', 'member', 'playback', 'tween', 'waits']
  core_tests += {name: files(f'test-@name@.c', 'tree.c')}
endforeach

core_tests += {'real-time-loop': [files('test-real-time-loop.c'), fake_clock]}
