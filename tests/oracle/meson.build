if build_gir
  # The long form, with PIERRE_SOAK=1, takes several minutes.
  test('oracle', python,
    args: files('test_oracle.py'),
    depends: core_gir,
    suite: 'oracle',
    kwargs: tap_options + {'timeout': 3600},
  )
endif
