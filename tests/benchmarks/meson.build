# ./dev lint builds these, so that they cannot rot, but only ./dev bench runs them.
bench_dep = declare_dependency(
  link_with: static_library('bench', 'bench.c', dependencies: support_dep),
  dependencies: support_dep,
)
allocations = declare_dependency(sources: 'allocations.c')

# Each with what else it needs.
benchmarks = {
  'alarms': [],
  'animation': [],
  'frames': declare_dependency(link_whole: fake_clock),
  'groups': [],
  'lateness': [],
  'members': [],
  'orders': allocations,
  'peers': [dependency('libuv'), dependency('libsystemd')],
  'rate': [],
  'real-time': [],
  'smoothing': [],
  'test-clock': [],
  'tick': allocations,
  'timer-set': [],
}
if gtk_dep.found()
  benchmarks += {
    'adwaita': [window_dep, dependency('libadwaita-1')],
    'widgets': window_dep,
    'window': window_dep,
  }
endif

programs = []
foreach name, needs : benchmarks
  programs += executable('bench-' + name, f'bench-@name@.c', dependencies: [bench_dep, needs])
endforeach
alias_target('benchmarks', programs)
