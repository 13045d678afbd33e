# ./run links these with libFuzzer. Building them here keeps them under the compiler and the linter.
static_library('fuzz-restore-state',
  'mutator.c',
  'restore-state.c',
  'subjects.c',
  'write-seeds.c',
  dependencies: core_dep,
)
