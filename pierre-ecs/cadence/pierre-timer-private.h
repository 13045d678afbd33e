/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-member-clock-private.h"
#include "pierre-timer.h"

G_BEGIN_DECLS

struct _PierreTimer
{
  GObject parent_instance;

  PierreMember member;
  double duration_ms;

  /* Set while the timeout signal is emitted. */
  double late_ms;
  guint times_finished;

  guint8 mode; /* PierreTimerMode */
  guint8 paused;
  guint8 finished;
  guint8 notify_progress;
  guint8 stalled; /* a repeating zero duration has had its timeout for this tick */

  /* The values last notified. */
  double shown_remaining_ms;
  double shown_fraction;
};

G_STATIC_ASSERT (G_STRUCT_OFFSET (PierreTimer, member) == sizeof (GObject));

enum
{
  PIERRE_TIMER_PROP_DURATION_MS = 1,
  PIERRE_TIMER_PROP_MODE,
  PIERRE_TIMER_PROP_PAUSED,
  PIERRE_TIMER_PROP_NOTIFY_PROGRESS,
  PIERRE_TIMER_PROP_REMAINING_MS,
  PIERRE_TIMER_PROP_FRACTION,
  PIERRE_TIMER_PROP_FINISHED,
  PIERRE_TIMER_N_PROPS
};

extern GParamSpec *pierre_timer_props[PIERRE_TIMER_N_PROPS];
extern guint pierre_timer_timeout_signal;
extern const PierreMemberFuncs pierre_timer_member_funcs;

#define PIERRE_TIMER_NOTIFY(self, name) \
  g_object_notify_by_pspec ((GObject *) (self), pierre_timer_props[PIERRE_TIMER_PROP_##name])

void pierre_timer_count_from (PierreTimer *self, PierreTime remaining);
void pierre_timer_set_progress (PierreTimer *self, PierreTime remaining, gboolean finished);

G_END_DECLS
