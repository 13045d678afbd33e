headers = files(
  'pierre-member.h',
)
core_sources += files(
  'pierre-member-describe.c',
  'pierre-member-restore.c',
  'pierre-member-save.c',
  'pierre-member.c',
)
core_private_sources += files(
  'pierre-absences.c',
  'pierre-advance.c',
  'pierre-chain.c',
  'pierre-debug.c',
  'pierre-frame.c',
  'pierre-lifetime.c',
  'pierre-lineup.c',
  'pierre-member-match.c',
  'pierre-membership.c',
  'pierre-now.c',
  'pierre-order.c',
  'pierre-queue.c',
  'pierre-root.c',
  'pierre-schedule.c',
  'pierre-seat.c',
  'pierre-set-aside.c',
  'pierre-slack.c',
  'pierre-time-away.c',
  'pierre-transient.c',
  'pierre-tree-time.c',
  'pierre-visit.c',
)
