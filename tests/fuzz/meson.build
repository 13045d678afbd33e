# ./run links these with libFuzzer. Building them here keeps them under the compiler and the linter.
static_library('fuzz-restore-state',
  'input.c',
  'mutator.c',
  'refusals.c',
  'restore-state.c',
  'write-seeds.c',
  dependencies: support_dep,
)
