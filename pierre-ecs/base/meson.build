headers = files(
  'pierre-state.h',
  'pierre-time.h',
)
core_sources += files(
  'pierre-state.c',
)
core_private_sources += files(
  'pierre-alarm-queue.c',
  'pierre-alarm.c',
  'pierre-check.c',
  'pierre-clock.c',
  'pierre-description.c',
  'pierre-i18n.c',
  'pierre-state-migration.c',
  'pierre-system-clock.c',
  'pierre-time.c',
  'pierre-timeout.c',
  'pierre-turn.c',
  'pierre-wait.c',
)
