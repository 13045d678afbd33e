core_tests += {
  'system-order': [files('test-system-order.c')],
  'tick-runner': [files('test-tick-runner.c')],
}

# Sysprof's collector is linked into the library, so to replace it a test must link the objects anew.
if sysprof_dep.found()
  test('profiler',
    executable('test-profiler', 'test-profiler.c',
      objects: core_lib.extract_all_objects(recursive: false),
      dependencies: [support_dep, gmodule_dep, sysprof_dep],
    ),
    suite: 'core',
    kwargs: tap_options,
  )
endif
