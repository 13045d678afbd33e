# ./dev test builds these too, so that they cannot rot, but only ./dev bench runs them.
bench_dep = declare_dependency(
  link_with: static_library('bench', 'bench.c', dependencies: support_dep),
  dependencies: support_dep,
)

foreach name : [
  'alarms', 'groups', 'lateness', 'members', 'rate', 'real-time', 'smoothing', 'test-clock',
  'timer-set',
]
  executable('bench-' + name, f'bench-@name@.c', dependencies: bench_dep)
endforeach

executable('bench-tick', 'bench-tick.c', 'allocations.c', dependencies: bench_dep)
executable('bench-orders', 'bench-orders.c', 'allocations.c', dependencies: [bench_dep, dot_dep])
executable('bench-animation', 'bench-animation.c', dependencies: [bench_dep, dot_dep])

executable('bench-peers', 'bench-peers.c',
  dependencies: [bench_dep, dependency('libuv'), dependency('libsystemd')],
)

executable('bench-frames', 'bench-frames.c', link_whole: fake_clock, dependencies: bench_dep)

if gtk_dep.found()
  executable('bench-window', 'bench-window.c', dependencies: [bench_dep, window_dep])
  executable('bench-widgets', 'bench-widgets.c', dependencies: [bench_dep, dot_dep, window_dep])
  executable('bench-adwaita', 'bench-adwaita.c',
    dependencies: [bench_dep, dot_dep, window_dep, dependency('libadwaita-1')],
  )
endif
