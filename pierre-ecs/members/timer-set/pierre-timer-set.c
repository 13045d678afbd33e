/* SPDX-License-Identifier: MIT */

#include "pierre-timer-set.h"

#include "base/pierre-state-private.h"
#include "pierre-countdowns-private.h"
#include "schedule/pierre-member-private.h"

/**
 * PierreTimerSet:
 *
 * One countdown for each of many things, with no object for each: the lifetimes of 100,000
 * particles, or the reload times of an army.
 *
 * You name each timer by an id of your own, such as the number of an entity. Any 32-bit number will
 * do, and ids need not be close together. Where a [class@Timer] has a signal of its own, a set
 * emits [signal@TimerSet::due] once for a whole tick, and the handler reads an array of ids. The
 * cost of a tick depends on how many timers fall due, and not on how many there are.
 *
 * It has no clock of its own. Call [method@TimerSet.tick], or add it to a [class@Timeline], where
 * it stays until it is removed, even when it is empty.
 *
 * ```python
 * def on_due(lifetimes):
 *     for spark in lifetimes.get_due():
 *         del sparks[spark]
 *
 * lifetimes = Pierre.TimerSet()
 * lifetimes.connect("due", on_due)
 * timeline.add(lifetimes)
 * lifetimes.start(17, 800)
 * ```
 *
 * A timer falls due when its time runs out, which may be well before the signal at the end of the
 * advance. To stop it in between withdraws it, so the signal never lists a thing that you have
 * destroyed. If it is only started again, it is still reported.
 *
 * Since: 1.1
 */

/* How far the set has come in the present advance. */
typedef enum
{
  PHASE_NONE, /* what a save from outside an advance has */
  PHASE_COUNTING,
  PHASE_VISITED,  /* the timeline has reached a deadline, so a report is owed at its end */
  PHASE_REPORTED, /* whatever else falls due is for the next advance */
} Phase;

struct _PierreTimerSet
{
  PierreMember parent_instance;

  PierreCountdowns countdowns;
  PierreReport report; /* empty, except during the signal */

  Phase phase;
  PierreTime reported_at;
  PierreTime first_deadline; /* on a timeline, while nothing has fallen due */
  guint notified_count;
};

enum
{
  PROP_COUNT = 1,
  N_PROPS
};

static GParamSpec *props[N_PROPS];
static guint due_signal;

static const char *const phases[] = { "none", "counting", "visited", "reported", NULL };

static const PierreField fields[] = {
  { .key = "stage", .kind = PIERRE_FIELD_CHOICE, .choices = phases, .optional = TRUE },
  { NULL },
};

G_DEFINE_FINAL_TYPE (PierreTimerSet, pierre_timer_set, PIERRE_TYPE_MEMBER)

static inline PierreSeat *
get_seat (const PierreTimerSet *self)
{
  return pierre_member_get_seat (self);
}

/* A timeline does not visit the set at each deadline, so every call first brings the countdowns up
 * to date. That cannot be undone. So on the real clock even a getter counts as a change, which no
 * later call may count from before. */
static PierreCountdowns *
bring_up_to_date (PierreTimerSet *self)
{
  PierreSeat *seat = get_seat (self);
  gboolean skips = pierre_seat_is_on_clock (get_seat (self));

  pierre_seat_join_advance (seat);
  pierre_countdowns_move_to (&self->countdowns, pierre_seat_get_now (seat), skips);

  if (skips)
    pierre_seat_note_change (seat);

  return &self->countdowns;
}

static void
notify_count (PierreTimerSet *self)
{
  if (self->notified_count == self->countdowns.ids.count)
    return;

  self->notified_count = self->countdowns.ids.count;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_COUNT]);
}

/* Searching rearranges the queue, and planning must change nothing. So the search is made after
 * each change, and the plan reads its result. */
static void
find_first_deadline (PierreTimerSet *self)
{
  self->first_deadline = pierre_seat_is_on_timeline (get_seat (self))
                             ? pierre_countdown_queue_find_first (&self->countdowns.queue)
                             : PIERRE_TIME_ZERO;
}

/* A timeline that has nothing else pending may go at this, and drop the last reference to the set. */
static void
replan (PierreTimerSet *self)
{
  g_object_ref (self);
  find_first_deadline (self);
  pierre_seat_replan (get_seat (self));
  notify_count (self);
  g_object_unref (self);
}

/* Most changes concern a deadline after the first, and the timeline need not hear of those. */
static void
finish_change (PierreTimerSet *self, PierreTime deadline)
{
  if (pierre_time_less (self->first_deadline, deadline))
    notify_count (self);
  else
    replan (self);
}

/* Whether "due" has been emitted in this advance. If the set was restored in the middle of one,
 * that counts only if the advance has no time left. */
static gboolean
has_reported (const PierreTimerSet *self)
{
  return self->phase == PHASE_REPORTED &&
         pierre_time_is_reached_by (pierre_seat_get_end (get_seat (self)), self->reported_at);
}

/* If a handler has delayed a real-time advance, an id may have more periods to skip by now. */
static void
skip_to_present (PierreTimerSet *self)
{
  PierreSeat *seat = get_seat (self);
  PierreTime present = pierre_seat_get_present (seat);

  pierre_countdowns_move_to (&self->countdowns, pierre_seat_get_instant (seat), TRUE);

  if (pierre_countdowns_repeat_by (&self->countdowns, present))
    {
      pierre_countdowns_move_to (&self->countdowns, present, TRUE);
      pierre_seat_note_present (seat);
    }
}

/* Ends a tick or an advance, and returns how many timers fell due in it. */
static guint
report (PierreTimerSet *self)
{
  gboolean skips = pierre_seat_is_on_clock (get_seat (self));
  gsize n_due;

  if (skips)
    skip_to_present (self);

  self->phase = PHASE_REPORTED;
  self->reported_at = pierre_seat_get_instant (get_seat (self));
  self->report = pierre_countdowns_end_tick (&self->countdowns, self->reported_at, skips);
  n_due = self->report.length;
  find_first_deadline (self);

  if (n_due == 0)
    return 0;

  pierre_seat_note_emit (get_seat (self));
  g_signal_emit (self, due_signal, 0);
  g_free (self->report.late_ms);
  self->report = (PierreReport){ 0 };

  /* Only after the signal: a save from a handler of this notification would otherwise hold neither
   * these timers nor what "due" did about them. */
  notify_count (self);

  return (guint) MIN (n_due, G_MAXUINT);
}

/* It needs only one visit, at its first deadline. After that it asks for the end of the advance,
 * and reports all that is due. */
static void
pierre_timer_set_plan (const PierreMember *member, PierrePlan *plan)
{
  const PierreTimerSet *self = (const PierreTimerSet *) member;
  PierreTime now = self->countdowns.now;
  gboolean owes_report = self->phase == PHASE_VISITED || self->countdowns.due.length > 0;
  PierreTime due = owes_report ? now : self->first_deadline;

  plan->due = due;
  plan->empty = self->countdowns.ids.count == 0 && !owes_report;
  plan->call_lists = PIERRE_CALL_IF (END_OF_ADVANCE, self->phase == PHASE_VISITED);

  if (pierre_time_is_reached_by (due, now) && has_reported (self))
    {
      plan->call_lists |= PIERRE_CALL_BIT (EACH_ADVANCE);

      /* It was saved after its report, but the advance that it goes on with may have time left. */
      plan->timed = pierre_seat_is_in_saved_advance (get_seat (self));
    }
  else if (self->phase != PHASE_VISITED || !pierre_seat_is_advancing (get_seat (self)))
    {
      plan->timed = pierre_time_less (due, PIERRE_NO_DEADLINE);
    }
}

/* It is not brought up to date, which would be a change. */
static void
pierre_timer_set_describe (PierreMember *member, PierreDescription *description)
{
  PierreTimerSet *self = PIERRE_TIMER_SET (member);
  PierreTime first = pierre_countdown_queue_find_first (&self->countdowns.queue);

  pierre_description_add_fact (description, "%u running", self->countdowns.ids.count);

  if (self->countdowns.due.length > 0)
    description->due_ms = 0;
  else if (pierre_time_less (first, PIERRE_NO_DEADLINE))
    description->due_ms = pierre_seat_get_ms_until (get_seat (self), first);
}

static void
pierre_timer_set_begin_tick (PierreMember *member)
{
  PierreTimerSet *self = (PierreTimerSet *) member;

  self->phase = PHASE_COUNTING;
  pierre_countdowns_begin_tick (&self->countdowns, pierre_seat_is_on_clock (get_seat (self)));
}

static guint
pierre_timer_set_member_tick (PierreMember *member, PierreTime dt)
{
  PierreTimerSet *self = (PierreTimerSet *) member;

  pierre_seat_pass_time (get_seat (self), dt);

  return has_reported (self) ? 0 : report (self);
}

static void
pierre_timer_set_visit (PierreMember *member)
{
  PierreTimerSet *self = (PierreTimerSet *) member;

  if (!has_reported (self))
    self->phase = PHASE_VISITED;
}

static void
pierre_timer_set_end_advance (PierreMember *member)
{
  PierreTimerSet *self = (PierreTimerSet *) member;

  if (self->phase == PHASE_VISITED)
    report (self);
}

static void
pierre_timer_set_parent_changed (PierreMember *member, PierreMember *old_parent)
{
  find_first_deadline ((PierreTimerSet *) member);
}

static void
pierre_timer_set_save (PierreMember *member, GVariantBuilder *builder)
{
  PierreTimerSet *self = PIERRE_TIMER_SET (member);
  guint phase = pierre_seat_is_in_advance (get_seat (self)) ? self->phase : PHASE_NONE;

  pierre_countdowns_save (bring_up_to_date (self), builder);
  pierre_state_write (builder, fields, &phase);
}

static gboolean
pierre_timer_set_check (PierreMember *member, GVariant *state, GError **error)
{
  PierreCountdowns trial = { 0 };
  guint phase;
  gboolean valid = pierre_countdowns_load (&trial, state, error) &&
                   pierre_state_read (state, fields, &phase, error);

  pierre_countdowns_clear (&trial, PIERRE_TIME_ZERO);

  return valid;
}

static void
pierre_timer_set_restore (PierreMember *member, GVariant *state)
{
  PierreTimerSet *self = PIERRE_TIMER_SET (member);
  PierreSeat *seat = get_seat (self);
  guint phase;

  pierre_state_read (state, fields, &phase, NULL);
  pierre_seat_resume_advance (seat, phase != PHASE_NONE);

  pierre_countdowns_clear (&self->countdowns, pierre_seat_get_now (seat));
  pierre_countdowns_load (&self->countdowns, state, NULL);

  /* If it is restored into an advance that is under way, it owes no report until it is visited
   * again. */
  self->phase =
      pierre_seat_is_in_saved_advance (seat) || phase == PHASE_REPORTED ? phase : PHASE_COUNTING;
  self->reported_at = self->countdowns.now;
  find_first_deadline (self);
  notify_count (self);
}

static void
pierre_timer_set_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  g_value_set_uint (value, pierre_timer_set_get_count (PIERRE_TIMER_SET (object)));
}

static void
pierre_timer_set_finalize (GObject *object)
{
  PierreTimerSet *self = PIERRE_TIMER_SET (object);

  pierre_countdowns_clear (&self->countdowns, PIERRE_TIME_ZERO);

  G_OBJECT_CLASS (pierre_timer_set_parent_class)->finalize (object);
}

static void
pierre_timer_set_class_init (PierreTimerSetClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreMemberClass *member_class = PIERRE_MEMBER_CLASS (klass);

  object_class->get_property = pierre_timer_set_get_property;
  object_class->finalize = pierre_timer_set_finalize;

  member_class->kind = "timer-set";
  member_class->plan = pierre_timer_set_plan;
  member_class->describe = pierre_timer_set_describe;
  member_class->begin_tick = pierre_timer_set_begin_tick;
  member_class->tick = pierre_timer_set_member_tick;
  member_class->visit = pierre_timer_set_visit;
  member_class->end_advance = pierre_timer_set_end_advance;
  member_class->parent_changed = pierre_timer_set_parent_changed;
  member_class->save = pierre_timer_set_save;
  member_class->check = pierre_timer_set_check;
  member_class->restore = pierre_timer_set_restore;

  /**
   * PierreTimerSet:count:
   *
   * How many timers are running.
   *
   * When timers run out, it is notified once, after [signal@TimerSet::due].
   *
   * Since: 1.1
   */
  props[PROP_COUNT] =
      g_param_spec_uint ("count", NULL, NULL, 0, G_MAXUINT, 0, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);

  /**
   * PierreTimerSet::due:
   * @self: the timer set
   *
   * Emitted once for a tick or an advance in which any timer fell due. [method@TimerSet.get_due]
   * tells which did, and [method@TimerSet.get_due_late_ms] how long ago.
   *
   * On a timeline it comes after every other emit of the advance, when all the time has passed. So
   * a timer that a handler starts counts from the end of the advance, and is due in the next one at
   * the earliest. To count from the moment that an id fell due, subtract its lateness.
   *
   * Since: 1.1
   */
  due_signal = g_signal_new ("due", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                             NULL, G_TYPE_NONE, 0);
}

static void
pierre_timer_set_init (PierreTimerSet *self)
{
}

/**
 * pierre_timer_set_new:
 *
 * Creates a set with no timers.
 *
 * Returns: (transfer full): the new set
 *
 * Since: 1.1
 */
PierreTimerSet *
pierre_timer_set_new (void)
{
  return g_object_new (PIERRE_TYPE_TIMER_SET, NULL);
}

/**
 * pierre_timer_set_start:
 * @self: a timer set
 * @id: any number
 * @ms: how long to wait
 *
 * Starts a timer that falls due once, and then leaves the set. It replaces any timer that @id has.
 *
 * Since: 1.1
 */
void
pierre_timer_set_start (PierreTimerSet *self, guint32 id, double ms)
{
  g_return_if_fail (PIERRE_IS_TIMER_SET (self));

  if (PIERRE_CHECK_RANGE (ms, 0, PIERRE_MAX_DURATION_MS))
    finish_change (self,
                   pierre_countdowns_start (bring_up_to_date (self), id, ms, PIERRE_NO_PERIOD));
}

/**
 * pierre_timer_set_start_repeating:
 * @self: a timer set
 * @id: any number
 * @ms: the period
 *
 * Starts a timer that falls due every @ms until it is stopped. It replaces any timer that @id has.
 *
 * In one tick it falls due at most 10,000 times, and the whole set repeats at most 4,000,000 times.
 * The rest wait for the next ticks. With a period of 0 it is due once in each tick.
 *
 * Under a running [class@RealTimeLoop] it is listed once however many periods it has missed, and as
 * late as the first of them. The next comes when it would have come anyway.
 *
 * Since: 1.1
 */
void
pierre_timer_set_start_repeating (PierreTimerSet *self, guint32 id, double ms)
{
  g_return_if_fail (PIERRE_IS_TIMER_SET (self));

  if (PIERRE_CHECK_RANGE (ms, 0, PIERRE_MAX_DURATION_MS))
    finish_change (self, pierre_countdowns_start (bring_up_to_date (self), id, ms, ms));
}

/**
 * pierre_timer_set_stop:
 * @self: a timer set
 * @id: any number
 *
 * Stops the timer of @id, if it has one, and withdraws what has fallen due for @id but has yet to be
 * reported.
 *
 * Since: 1.1
 */
void
pierre_timer_set_stop (PierreTimerSet *self, guint32 id)
{
  g_return_if_fail (PIERRE_IS_TIMER_SET (self));

  finish_change (self, pierre_countdowns_stop (bring_up_to_date (self), id));
}

/**
 * pierre_timer_set_clear:
 * @self: a timer set
 *
 * Stops every timer, and withdraws all that has fallen due but has yet to be reported.
 *
 * Since: 1.1
 */
void
pierre_timer_set_clear (PierreTimerSet *self)
{
  g_return_if_fail (PIERRE_IS_TIMER_SET (self));

  pierre_countdowns_stop_all (bring_up_to_date (self));
  replan (self);
}

/**
 * pierre_timer_set_contains:
 * @self: a timer set
 * @id: any number
 *
 * Tells whether @id has a running timer. One that does not repeat is gone once it has fallen due.
 *
 * Returns: whether @id has a timer
 *
 * Since: 1.1
 */
gboolean
pierre_timer_set_contains (PierreTimerSet *self, guint32 id)
{
  g_return_val_if_fail (PIERRE_IS_TIMER_SET (self), FALSE);

  return pierre_countdowns_lookup (bring_up_to_date (self), id) != NULL;
}

/**
 * pierre_timer_set_get_remaining_ms:
 * @self: a timer set
 * @id: any number
 *
 * Gets the time until the timer of @id next falls due.
 *
 * Returns: the time left, or 0 if @id has no timer
 *
 * Since: 1.1
 */
double
pierre_timer_set_get_remaining_ms (PierreTimerSet *self, guint32 id)
{
  const PierreCountdown *countdown;

  g_return_val_if_fail (PIERRE_IS_TIMER_SET (self), 0);

  countdown = pierre_countdowns_lookup (bring_up_to_date (self), id);

  if (countdown == NULL)
    return 0;

  return pierre_time_to_positive_ms (
      pierre_time_subtract (countdown->deadline, self->countdowns.now));
}

/**
 * pierre_timer_set_get_count:
 * @self: a timer set
 *
 * Gets [property@TimerSet:count].
 *
 * Returns: how many timers are running
 *
 * Since: 1.1
 */
guint
pierre_timer_set_get_count (PierreTimerSet *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER_SET (self), 0);

  return bring_up_to_date (self)->ids.count;
}

/**
 * pierre_timer_set_tick:
 * @self: a timer set that is on no timeline
 * @dt_ms: the time that has passed
 *
 * Advances every timer, and emits [signal@TimerSet::due] once if any fell due.
 *
 * Returns: how many fell due, with a repeating timer counted once for each period
 *
 * Since: 1.1
 */
guint
pierre_timer_set_tick (PierreTimerSet *self, double dt_ms)
{
  g_return_val_if_fail (PIERRE_IS_TIMER_SET (self), 0);

  return pierre_member_tick (&self->parent_instance, G_STRFUNC, dt_ms);
}

/**
 * pierre_timer_set_get_due:
 * @self: a timer set
 * @n_due: (out) (optional): return location for the length
 *
 * Gets the ids that fell due, for a handler of [signal@TimerSet::due]. Elsewhere there are none.
 *
 * They are in order of due time, and those due together are in the order started. A repeating timer
 * is there once for each period, except under a running [class@RealTimeLoop]. The array stays as it
 * is until the last handler has returned, whatever the handlers start or stop.
 *
 * Returns: (array length=n_due) (transfer none): the ids
 *
 * Since: 1.1
 */
const guint32 *
pierre_timer_set_get_due (PierreTimerSet *self, gsize *n_due)
{
  g_return_val_if_fail (PIERRE_IS_TIMER_SET (self), NULL);

  if (n_due != NULL)
    *n_due = self->report.length;

  return self->report.ids;
}

/**
 * pierre_timer_set_get_due_late_ms:
 * @self: a timer set
 * @n_due: (out) (optional): return location for the length
 *
 * Gets how long before the end of the tick each id of [method@TimerSet.get_due] fell due, in the
 * same order.
 *
 * Returns: (array length=n_due) (transfer none): the lateness of each
 *
 * Since: 1.1
 */
const double *
pierre_timer_set_get_due_late_ms (PierreTimerSet *self, gsize *n_due)
{
  g_return_val_if_fail (PIERRE_IS_TIMER_SET (self), NULL);

  if (n_due != NULL)
    *n_due = self->report.length;

  return self->report.late_ms;
}
