if build_gir
  test('oracle', python,
    args: files('test_oracle.py'),
    depends: core_gir,
    suite: 'oracle',
    kwargs: tap_options,
  )
endif
