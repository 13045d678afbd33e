headers = files(
  'pierre-calendar-tick-source.h',
  'pierre-fixed-accumulator-tick-source.h',
  'pierre-fixed-interval-tick-source.h',
  'pierre-local-time.h',
  'pierre-manual-tick-source.h',
  'pierre-missed-mode.h',
  'pierre-test-clock.h',
  'pierre-tick-info.h',
  'pierre-tick-source.h',
  'pierre-wall-clock-tick-source.h',
)
core_sources += files(
  'pierre-calendar-tick-source.c',
  'pierre-fixed-accumulator-tick-source.c',
  'pierre-fixed-interval-tick-source.c',
  'pierre-local-time.c',
  'pierre-manual-tick-source.c',
  'pierre-test-clock.c',
  'pierre-tick-info.c',
  'pierre-tick-source.c',
  'pierre-wall-clock-tick-source.c',
)
core_private_sources += files(
  'pierre-calendar-rules.c',
  'pierre-missed-mode.c',
  'pierre-smoother.c',
  'pierre-stepper.c',
  'pierre-time-of-day.c',
  'pierre-wall-wait.c',
  'pierre-zone-watch.c',
)
