# Built with the tests, so that they cannot rot, but only run by ./dev bench.
bench_dep = declare_dependency(
  link_with: static_library('bench', 'bench.c', dependencies: support_dep),
  dependencies: support_dep,
)

foreach name : ['members', 'rate', 'smoothing', 'tick']
  executable('bench-' + name, f'bench-@name@.c', dependencies: bench_dep)
endforeach

executable('bench-timeline', 'bench-timeline.c', '../support/fake-clock.c', dependencies: bench_dep)

if gtk_dep.found()
  executable('bench-window', 'bench-window.c', dependencies: [bench_dep, window_dep])
endif
