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
  'pierre-advance.c',
  'pierre-chain.c',
  'pierre-debug.c',
  'pierre-former-members.c',
  'pierre-frame.c',
  'pierre-lifetime.c',
  'pierre-member-match.c',
  'pierre-membership.c',
  'pierre-now.c',
  'pierre-order.c',
  'pierre-ordered-array.c',
  'pierre-queue.c',
  'pierre-root.c',
  'pierre-schedule.c',
  'pierre-seat.c',
  'pierre-set-aside.c',
  'pierre-slack.c',
  'pierre-time-away.c',
  'pierre-tree-time.c',
  'pierre-unused-group.c',
  'pierre-visit.c',
)
