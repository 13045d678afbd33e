/* SPDX-License-Identifier: MIT */

#pragma once

#include "support.h"

G_BEGIN_DECLS

/* The books of a tree on the real clock. For each member they hold the least time that it must
 * still wait, worked out from the clock and from the calls that were made, and they fail the test
 * if it emits sooner. Where the guarantees leave the library a choice, they grant it. */

#define N_GROUPS 4 /* with the root */
#define N_NODES 14
#define N_IDS 3

typedef enum
{
  KIND_GROUP,
  KIND_TIMER,
  KIND_REPEATING_TIMER,
  KIND_COUNTDOWN, /* a timer with notify-every-ms */
  KIND_BOUND,     /* a timer with a handler of notify::fraction */
  KIND_WAIT,      /* the member is a group that holds it */
  KIND_EVERY,     /* from every() */
  KIND_CATCH_UP,  /* a spawner that is set to catch up */
  KIND_POLLER,    /* one with the default mode, and a query-active handler */
  KIND_SKIP_GUN,  /* a spawner with a cooldown, whose gate is opened and closed */
  KIND_DELAY_GUN,
  KIND_TIMER_SET, /* id 0 is a one-shot, and the others repeat */
  KIND_PLAYBACK,  /* it loops, with a marker half way */
  KIND_COUNTED,   /* the same, for so many passes */
  KIND_TWEEN,
  KIND_SEQUENCE,  /* with a marker half way, and a wait */
  KIND_ANIMATION, /* it goes to and fro, and nothing listens */
  N_KINDS
} Kind;

/* One countdown. A timer set has one for each id, and any other member uses the first. */
typedef struct
{
  double left_ms;
  guint unreported; /* how often it may have fallen due before it was started again */
  guint ends;       /* of a playback, that left_ms allows for */
} Account;

typedef struct
{
  Kind kind;
  gboolean emitting;
  gboolean may_echo;
  gpointer member;
  double period_ms;

  Account accounts[N_IDS];
  double emitted_at_ms[N_IDS]; /* or NAN if it has been changed since */

  double rate;          /* of its own time to the clock's */
  double changed_at_ms; /* the earliest that its last change can have counted from */
  double last_multiple; /* that a countdown has notified since that change */
  double least_own_ms;  /* what its own time read after that change */
} Node;

extern Node nodes[N_NODES];

void ledger_open (PierreTickSource *loop);
void ledger_suspend (double ms);
void ledger_set_slack (double ms);
gboolean ledger_note_wake_up (void);
void ledger_settle (void);

/* Around each change. With @rewinds, the change may set the time of the member back. */
void ledger_begin_change (Node *node, gboolean in_handler);
void ledger_set_left (Node *node, guint id, double left_ms);
void ledger_end_change (Node *changed, gboolean rewinds);

void ledger_check_due (Node *node, guint id, double from_end_ms);
void ledger_check_no_repeat (Node *node, guint id, double late_ms);
void ledger_add_periods (Node *node, guint id, guint periods, double at_least_ms);
void ledger_check_own_times (void);

gboolean node_is_one_shot (Node *node);
double node_get_scale (Node *node);
Node *node_get_parent (Node *node);
gboolean node_is_within (Node *node, Node *group);

G_END_DECLS
