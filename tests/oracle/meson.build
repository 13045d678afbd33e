if build_gir
  foreach part : ['spawners', 'trees', 'ticks']
    test('oracle-' + part, python,
      args: [files('test_oracle.py'), part],
      depends: core_gir,
      priority: 2,
      suite: 'oracle',
      kwargs: tap_options,
    )
  endforeach
endif
