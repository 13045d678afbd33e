/* SPDX-License-Identifier: MIT */

#include "pierre-timer.h"

#include "base/pierre-state-private.h"
#include "pierre-timer-rules-private.h"
#include "schedule/pierre-member-private.h"

/**
 * PierreTimer:
 *
 * A countdown: a shield, a fuse, a player's clock.
 *
 * It has no clock of its own. Call [method@Timer.tick], or add it to a [class@Timeline]. A new
 * timer is running, and has a [property@Timer:fraction] to show. For something that must happen
 * once for every interval, use a [class@Spawner].
 *
 * In Vala write `Pierre.Timer`, because GLib has a `Timer` too.
 *
 * ```python
 * shield = Pierre.Timer(duration_ms=5000)
 * shield.bind_property("fraction", progress_bar, "fraction")
 * shield.connect("timeout", lambda _: ship.drop_shield())
 * timeline.add(shield)
 * ```
 */

/* Whether notify::fraction has a handler. The code that starts a timer may connect one afterwards. */
typedef enum
{
  BINDING_UNKNOWN,
  BINDING_NONE,
  BINDING_FOUND,
} Binding;

struct _PierreTimer
{
  PierreMember parent_instance;

  PierreSeat *seat;
  PierreTimerRules rules;
  gboolean notify_progress;
  Binding binding;

  /* Set from running out until the timeout has been emitted. */
  guint times_finished;
  gboolean timeout_owed; /* and its emission has not begun */
  double late_ms;

  /* The values last notified. */
  double shown_remaining_ms;
  double shown_fraction;
};

enum
{
  PROP_DURATION_MS = 1,
  PROP_MODE,
  PROP_NOTIFY_PROGRESS,
  PROP_NOTIFY_EVERY_MS,
  PROP_REMAINING_MS,
  PROP_FRACTION,
  PROP_FINISHED,
  N_PROPS
};

static GParamSpec *props[N_PROPS];
static guint timeout_signal;
static guint notify_signal;

typedef struct
{
  double duration_ms;
  guint mode;
  gboolean notify_progress;
  double notify_every_ms;

  PierreTime remaining;
  gboolean finished;
  gboolean done_for_tick;
  double owed_late_ms;
  gboolean notification_owed;
  guint n_overdue;
  PierreTime overdue;
} State;

#define MAX_MS PIERRE_MAX_DURATION_MS
#define NOT_OWED (-1.0)

static const char *const modes[] = { "once", "repeating", NULL };

static const PierreField fields[] = {
  PIERRE_FIELD ("duration-ms", DOUBLE, State, duration_ms, 0, MAX_MS),
  PIERRE_CHOICE_FIELD ("mode", State, mode, modes),
  PIERRE_FLAG_FIELD ("notify-progress", State, notify_progress),
  PIERRE_FIELD ("remaining-ms", TIME, State, remaining, -MAX_MS, MAX_MS),
  PIERRE_FLAG_FIELD ("finished", State, finished),
  PIERRE_FLAG_FIELD ("stalled", State, done_for_tick),
  PIERRE_OPTIONAL_FIELD ("owed-timeout-late-ms",
                         DOUBLE,
                         State,
                         owed_late_ms,
                         NOT_OWED,
                         MAX_MS,
                         NOT_OWED),
  PIERRE_OPTIONAL_FIELD ("notify-every-ms", DOUBLE, State, notify_every_ms, 0, MAX_MS, 0),
  PIERRE_OPTIONAL_FLAG_FIELD ("notification-owed", State, notification_owed),
  PIERRE_OPTIONAL_FIELD ("overdue-periods", UINT, State, n_overdue, 0, G_MAXUINT, 0),
  PIERRE_OPTIONAL_FIELD ("overdue-ms", TIME, State, overdue, 0, MAX_MS, 0),
  { NULL },
};

G_DEFINE_ENUM_TYPE (PierreTimerMode,
                    pierre_timer_mode,
                    G_DEFINE_ENUM_VALUE (PIERRE_TIMER_MODE_ONCE, "once"),
                    G_DEFINE_ENUM_VALUE (PIERRE_TIMER_MODE_REPEATING, "repeating"))

G_DEFINE_FINAL_TYPE (PierreTimer, pierre_timer, PIERRE_TYPE_MEMBER)

static inline void
notify (PierreTimer *self, guint prop_id)
{
  g_object_notify_by_pspec ((GObject *) self, props[prop_id]);
}

static inline gboolean
is_finished (const PierreTimer *self)
{
  return self->rules.phase == PIERRE_TIMER_FINISHED;
}

static inline gboolean
follows_advances (const PierreTimer *self)
{
  return self->notify_progress ||
         (self->binding == BINDING_FOUND && self->rules.notify_every_ms == 0);
}

static void
find_binding (PierreTimer *self)
{
  gulong handler =
      g_signal_handler_find (self, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DETAIL, notify_signal,
                             g_param_spec_get_name_quark (props[PROP_FRACTION]), NULL, NULL, NULL);

  self->binding = handler != 0 ? BINDING_FOUND : BINDING_NONE;
}

static void
expect_binding (PierreTimer *self)
{
  if (self->binding == BINDING_NONE)
    self->binding = BINDING_UNKNOWN;
}

/* Makes the next notification come, even if the values are the same. */
static inline void
forget_shown (PierreTimer *self)
{
  self->shown_remaining_ms = self->shown_fraction = -1;
}

/* The caller holds a reference. */
static void
notify_progress (PierreTimer *self, PierreTime now)
{
  double remaining_ms = pierre_timer_rules_read_ms (&self->rules, now);
  double fraction = pierre_timer_rules_get_fraction (&self->rules, remaining_ms);
  gboolean remaining_changed = pierre_update_shown (&self->shown_remaining_ms, remaining_ms);
  gboolean fraction_changed = pierre_update_shown (&self->shown_fraction, fraction);

  if (remaining_changed)
    {
      pierre_seat_note_emit (self->seat);
      notify (self, PROP_REMAINING_MS);
    }

  if (fraction_changed)
    notify (self, PROP_FRACTION);
}

/* Every change of the countdown from outside goes between begin_change() and end_change(). */
typedef struct
{
  PierreTime now;
  gboolean was_finished;
} Change;

static Change
begin_change (PierreTimer *self)
{
  Change change = { pierre_seat_get_now (self->seat), is_finished (self) };

  g_object_ref (self);

  /* On a timeline time passes without notifications, so the app may have read any value since the
   * last one. */
  if (self->shown_remaining_ms != pierre_timer_rules_read_ms (&self->rules, change.now))
    forget_shown (self);

  return change;
}

/* @setting is the property that was set, or NULL. */
static void
end_change (PierreTimer *self, Change change, GParamSpec *setting)
{
  pierre_timer_rules_pass_notifications (&self->rules, change.now);
  expect_binding (self);
  pierre_seat_replan (self->seat);

  if (change.was_finished != is_finished (self))
    notify (self, PROP_FINISHED);

  notify_progress (self, change.now);

  if (setting != NULL)
    g_object_notify_by_pspec (G_OBJECT (self), setting);

  g_object_unref (self);
}

/* A timeout that is being emitted keeps its figures until its handlers have returned. */
static void
forget_timeout (PierreTimer *self)
{
  if (self->timeout_owed)
    {
      self->timeout_owed = FALSE;
      self->late_ms = 0;
      self->times_finished = 0;
    }
}

static void
run_out (PierreTimer *self)
{
  PierreTime end = self->rules.mode == PIERRE_TIMER_MODE_REPEATING
                       ? pierre_seat_get_present (self->seat)
                       : pierre_seat_get_end (self->seat);

  /* A timeline comes back for each period, to keep it in order with other members. */
  gboolean all_periods =
      !pierre_seat_is_on_timeline (self->seat) || pierre_seat_is_on_clock (self->seat);
  PierreTime now = all_periods ? end : pierre_seat_get_instant (self->seat);

  self->late_ms = pierre_time_to_positive_ms (pierre_time_limit (
      pierre_time_subtract (end, pierre_timer_rules_get_timeout_due (&self->rules))));
  self->times_finished = pierre_timer_rules_run_out (&self->rules, now, all_periods);
  self->timeout_owed = TRUE;

  /* It has used up the time of those periods, so no handler may count from their start. */
  if (self->times_finished > 1 && pierre_seat_is_on_timeline (self->seat))
    pierre_seat_note_present (self->seat);

  if (is_finished (self))
    notify (self, PROP_FINISHED);
  else
    forget_shown (self);
}

/* Returns how many times the timer has finished. */
static guint
time_out_if_due (PierreTimer *self)
{
  guint times;

  if (!self->timeout_owed &&
      pierre_timer_rules_is_due (&self->rules, pierre_seat_get_instant (self->seat)))
    run_out (self);

  times = self->times_finished;

  if (self->timeout_owed)
    {
      self->timeout_owed = FALSE;
      pierre_seat_count_emit (self->seat);
      g_signal_emit (self, timeout_signal, 0);
    }

  /* A handler may have restored a timeout that is owed. */
  if (!self->timeout_owed)
    {
      self->late_ms = 0;
      self->times_finished = 0;
    }

  return times;
}

/* A timeout that a restore owes comes before the notification of the next period. */
static inline gboolean
is_notification_due (const PierreTimer *self)
{
  return self->rules.notify_every_ms > 0 && !self->timeout_owed &&
         pierre_timer_rules_is_notification_due (&self->rules,
                                                 pierre_seat_get_instant (self->seat));
}

/* A late handler reads the present, so this one notification stands for all that were due up to
 * then. */
static void
notify_present (PierreTimer *self)
{
  PierreTime now = is_finished (self) ? PIERRE_TIME_ZERO : pierre_seat_get_now (self->seat);

  pierre_timer_rules_pass_notifications (&self->rules, now);
  notify_progress (self, now);
}

/* The start of a new period is notified only after the timeout of the last. */
static void
make_notification (PierreTimer *self)
{
  if (pierre_timer_rules_is_past_period (&self->rules, pierre_seat_get_now (self->seat)))
    self->rules.next_notification = PIERRE_NO_NOTIFICATION;
  else
    notify_present (self);
}

/* On the real clock, or if an advance holds too many notifications, only its last one is made. */
static void
visit_to_notify (PierreTimer *self)
{
  PierreTime instant = pierre_seat_get_instant (self->seat);
  PierreTime end = pierre_seat_get_end (self->seat);
  gboolean skips =
      pierre_seat_is_on_clock (self->seat) ||
      pierre_timer_rules_count_notifications (&self->rules, instant, end) > PIERRE_MAX_EMITS;

  /* If any were skipped, the last gets a visit of its own, to keep its place in the order. */
  if (!pierre_timer_rules_skip_to_last_notification (&self->rules, skips ? end : instant))
    make_notification (self);
}

static void
pierre_timer_plan (const PierreMember *member, PierrePlan *plan)
{
  const PierreTimer *self = (const PierreTimer *) member;

  plan->finished = is_finished (self);
  plan->timed = self->rules.phase == PIERRE_TIMER_COUNTING;
  plan->due = pierre_timer_rules_get_next_due (&self->rules);
  plan->find_bindings = self->binding == BINDING_UNKNOWN && !plan->finished;

  if ((self->rules.done_for_tick && !plan->finished) || (follows_advances (self) && plan->timed))
    plan->call_lists = PIERRE_CALL_BIT (EACH_ADVANCE);

  /* Progress is notified in a visit at the very end of each advance. */
  if (follows_advances (self) && pierre_seat_is_advancing (self->seat))
    {
      PierreTime now = pierre_seat_get_instant (self->seat);
      PierreTime end = pierre_seat_get_end (self->seat);

      if (!pierre_time_is_reached_by (end, now) ||
          self->shown_remaining_ms != pierre_timer_rules_read_ms (&self->rules, now))
        plan->due = pierre_time_min (plan->due, end);
    }

  if (G_UNLIKELY (self->timeout_owed))
    pierre_seat_plan_rest_of_visit (self->seat, plan);
}

static void
pierre_timer_describe (PierreMember *member, PierreDescription *description)
{
  PierreTimer *self = PIERRE_TIMER (member);
  const PierreTimerRules *rules = &self->rules;

  pierre_description_add_fact (description, "%s " PIERRE_MS,
                               rules->mode == PIERRE_TIMER_MODE_ONCE ? "once after" : "every",
                               rules->duration_ms);

  if (rules->phase == PIERRE_TIMER_FINISHED)
    pierre_description_add_fact (description, "finished");
  else if (rules->phase == PIERRE_TIMER_AT_ZERO)
    description->due_ms = 0;
  else
    description->due_ms =
        pierre_seat_get_ms_until (self->seat, pierre_timer_rules_get_timeout_due (rules));
}

static void
pierre_timer_begin_tick (PierreMember *member)
{
  PierreTimer *self = (PierreTimer *) member;

  if (self->rules.done_for_tick)
    pierre_timer_rules_begin_tick (&self->rules, pierre_seat_get_instant (self->seat));
}

static guint
pierre_timer_tick_by_hand (PierreMember *member, PierreTime dt)
{
  PierreTimer *self = (PierreTimer *) member;
  guint times;

  pierre_seat_pass_time (self->seat, dt);

  if (G_UNLIKELY (is_notification_due (self)))
    make_notification (self);

  times = pierre_seat_is_paused (self->seat) ? 0 : time_out_if_due (self);
  notify_present (self);

  return times;
}

static void
pierre_timer_visit (PierreMember *member)
{
  PierreTimer *self = (PierreTimer *) member;

  if (self->binding == BINDING_FOUND)
    find_binding (self);

  if (G_UNLIKELY (is_notification_due (self)))
    visit_to_notify (self);
  else if (time_out_if_due (self) > 0)
    notify_present (self);
  else if (follows_advances (self) &&
           pierre_time_is_reached_by (pierre_seat_get_end (self->seat),
                                      pierre_seat_get_instant (self->seat)))
    notify_progress (self, pierre_seat_get_instant (self->seat));
}

static void
pierre_timer_handle_event (PierreMember *member, guint event)
{
  PierreTimer *self = (PierreTimer *) member;

  if (event != PIERRE_EVENT_FIND_BINDINGS)
    return;

  find_binding (self);

  if (self->binding == BINDING_FOUND)
    pierre_seat_replan_unchanged (self->seat);
}

static void
pierre_timer_parent_changed (PierreMember *member, PierreMember *old_parent)
{
  expect_binding ((PierreTimer *) member);
}

static void
pierre_timer_pause (PierreMember *member, gboolean paused)
{
  PierreTimer *self = PIERRE_TIMER (member);
  Change change = begin_change (self);

  PIERRE_MEMBER_CLASS (pierre_timer_parent_class)->set_paused (member, paused);
  end_change (self, change, NULL);
}

static void
pierre_timer_save (PierreMember *member, GVariantBuilder *builder)
{
  PierreTimer *self = PIERRE_TIMER (member);
  gboolean in_advance = pierre_seat_is_in_advance (self->seat);
  PierreTime now = pierre_seat_get_now (self->seat);
  State state = {
    .duration_ms = self->rules.duration_ms,
    .mode = self->rules.mode,
    .notify_progress = self->notify_progress,
    .notify_every_ms = self->rules.notify_every_ms,
    .remaining = pierre_timer_rules_get_remaining (&self->rules, now),
    .finished = is_finished (self),
    .done_for_tick =
        in_advance && self->rules.done_for_tick && !pierre_timer_rules_is_due (&self->rules, now),
    .owed_late_ms = self->timeout_owed ? self->late_ms : NOT_OWED,
    .notification_owed = pierre_timer_rules_is_notification_due (&self->rules, now),
    .n_overdue = self->rules.n_overdue,
  };

  if (state.n_overdue > 0)
    state.overdue = pierre_time_limit (
        pierre_time_max (pierre_time_subtract (now, self->rules.overdue_since), PIERRE_TIME_ZERO));

  pierre_state_write (builder, fields, &state);
}

static gboolean
pierre_timer_check (PierreMember *member, GVariant *state, GError **error)
{
  State saved;

  return pierre_state_read (state, fields, &saved, error) &&
         pierre_state_check (!saved.finished ||
                                 pierre_time_equal (saved.remaining, PIERRE_TIME_ZERO),
                             "remaining-ms", error) &&
         pierre_state_check (!saved.finished || saved.n_overdue == 0, "overdue-periods", error);
}

static void
pierre_timer_restore (PierreMember *member, GVariant *state)
{
  PierreTimer *self = PIERRE_TIMER (member);
  Change change;
  State saved;

  pierre_state_read (state, fields, &saved, NULL);
  pierre_timer_set_duration_ms (self, saved.duration_ms);
  pierre_timer_set_mode (self, saved.mode);
  pierre_timer_set_notify_progress (self, saved.notify_progress);
  pierre_timer_set_notify_every_ms (self, saved.notify_every_ms);

  change = begin_change (self);
  pierre_seat_resume_advance (self->seat, saved.done_for_tick);
  self->rules.done_for_tick = saved.done_for_tick;
  self->rules.n_overdue = saved.n_overdue;
  self->rules.overdue_since = pierre_time_subtract (change.now, saved.overdue);
  forget_timeout (self);

  if (saved.owed_late_ms >= 0)
    {
      self->timeout_owed = TRUE;
      self->late_ms = saved.owed_late_ms;
      self->times_finished = 1;
    }

  if (saved.finished)
    pierre_timer_rules_finish (&self->rules);
  else
    pierre_timer_rules_count_from (&self->rules, change.now, saved.remaining);

  end_change (self, change, NULL);

  /* The saved timer had yet to notify, so this one must too, although the restore has just notified
   * the same values. */
  if (saved.notification_owed && saved.notify_every_ms > 0)
    {
      self->rules.next_notification = pierre_time_max (saved.remaining, PIERRE_TIME_ZERO);
      forget_shown (self);
    }
}

static void
pierre_timer_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  PierreTimer *self = PIERRE_TIMER (object);

  switch (prop_id)
    {
    case PROP_DURATION_MS:
      g_value_set_double (value, pierre_timer_get_duration_ms (self));
      break;
    case PROP_MODE:
      g_value_set_enum (value, pierre_timer_get_mode (self));
      break;
    case PROP_NOTIFY_PROGRESS:
      g_value_set_boolean (value, pierre_timer_get_notify_progress (self));
      break;
    case PROP_NOTIFY_EVERY_MS:
      g_value_set_double (value, pierre_timer_get_notify_every_ms (self));
      break;
    case PROP_REMAINING_MS:
      g_value_set_double (value, pierre_timer_get_remaining_ms (self));
      break;
    case PROP_FRACTION:
      g_value_set_double (value, pierre_timer_get_fraction (self));
      break;
    case PROP_FINISHED:
      g_value_set_boolean (value, pierre_timer_get_finished (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_timer_set_property (GObject *object, guint prop_id, const GValue *value, GParamSpec *pspec)
{
  PierreTimer *self = PIERRE_TIMER (object);

  switch (prop_id)
    {
    case PROP_DURATION_MS:
      pierre_timer_set_duration_ms (self, g_value_get_double (value));
      break;
    case PROP_MODE:
      pierre_timer_set_mode (self, g_value_get_enum (value));
      break;
    case PROP_NOTIFY_PROGRESS:
      pierre_timer_set_notify_progress (self, g_value_get_boolean (value));
      break;
    case PROP_NOTIFY_EVERY_MS:
      pierre_timer_set_notify_every_ms (self, g_value_get_double (value));
      break;
    case PROP_REMAINING_MS:
      pierre_timer_set_remaining_ms (self, g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, prop_id, pspec);
    }
}

static void
pierre_timer_class_init (PierreTimerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  PierreMemberClass *member_class = PIERRE_MEMBER_CLASS (klass);

  object_class->get_property = pierre_timer_get_property;
  object_class->set_property = pierre_timer_set_property;

  member_class->kind = "timer";
  member_class->plan = pierre_timer_plan;
  member_class->describe = pierre_timer_describe;
  member_class->begin_tick = pierre_timer_begin_tick;
  member_class->tick = pierre_timer_tick_by_hand;
  member_class->visit = pierre_timer_visit;
  member_class->set_paused = pierre_timer_pause;
  member_class->parent_changed = pierre_timer_parent_changed;
  member_class->handle_event = pierre_timer_handle_event;
  member_class->save = pierre_timer_save;
  member_class->check = pierre_timer_check;
  member_class->restore = pierre_timer_restore;

  notify_signal = g_signal_lookup ("notify", G_TYPE_OBJECT);

  /* A construct property is set first, so it cannot shift a remaining-ms given beside it. */

  /**
   * PierreTimer:duration-ms:
   *
   * The length of the countdown. A change keeps the time already elapsed. If that is more than
   * the new duration of a repeating timer, one timeout is due, and the next period counts from it.
   *
   * A duration of 0 finishes on the next tick, and if repeating, once per tick.
   */
  props[PROP_DURATION_MS] =
      g_param_spec_double ("duration-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS,
                           PIERRE_DEFAULT_DURATION_MS, PIERRE_PARAM_READWRITE | G_PARAM_CONSTRUCT);

  /**
   * PierreTimer:mode:
   *
   * Whether the timer stops or wraps when it runs out. A change does not re-arm a finished timer.
   */
  props[PROP_MODE] = g_param_spec_enum ("mode", NULL, NULL, PIERRE_TYPE_TIMER_MODE,
                                        PIERRE_TIMER_MODE_ONCE, PIERRE_PARAM_READWRITE);

  /**
   * PierreTimer:notify-progress:
   *
   * Whether a timeline notifies [property@Timer:remaining-ms] and [property@Timer:fraction] as
   * they move. That costs a little on every advance. A tick by hand always notifies them, and so does
   * a timeline after each [signal@Timer::timeout].
   *
   * You need not set this for a binding of `fraction`, or any other handler of `notify::fraction`
   * itself. A timer that has one acts as if it were set, unless it has a
   * [property@Timer:notify-every-ms]. It looks for one once the code that added, restarted, resumed
   * or restored it has returned to the main loop or advanced the timeline. So set this if you bind
   * to a timer that is running already.
   */
  props[PROP_NOTIFY_PROGRESS] =
      g_param_spec_boolean ("notify-progress", NULL, NULL, FALSE, PIERRE_PARAM_READWRITE);

  /**
   * PierreTimer:notify-every-ms:
   *
   * How far the timer counts between two notifications of [property@Timer:remaining-ms] and
   * [property@Timer:fraction], or 0 for none. With 1,000, one timer makes a countdown in seconds.
   *
   * They are notified when the remaining time reaches a multiple of this, in order with the emits of
   * other members. The last multiple is 0, just before [signal@Timer::timeout]. In place of that,
   * a repeating timer notifies the start of its next period, just after the timeout. A handler that
   * is on time reads the multiple exactly, and a [class@RealTimeLoop] sleeps in between.
   *
   * Apart from that start, one notification stands for all the multiples that a stall or a tick by
   * hand has passed. An advance notifies each of them, unless they are more than 10,000.
   *
   * Since: 1.2
   */
  props[PROP_NOTIFY_EVERY_MS] = g_param_spec_double (
      "notify-every-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS, 0, PIERRE_PARAM_READWRITE);

  /**
   * PierreTimer:remaining-ms:
   *
   * The time left. It may be set to more than the duration, and setting it re-arms a finished
   * timer.
   *
   * A repeating timer goes from the end of a period straight to the next, even before its
   * [signal@Timer::timeout] has come. So while it runs, it reads 0 only with a duration of 0.
   * Setting this keeps that timeout, and [method@Timer.restart] and [method@Timer.stop] drop it.
   */
  props[PROP_REMAINING_MS] =
      g_param_spec_double ("remaining-ms", NULL, NULL, 0, PIERRE_MAX_DURATION_MS,
                           PIERRE_DEFAULT_DURATION_MS, PIERRE_PARAM_READWRITE);

  /**
   * PierreTimer:fraction:
   *
   * How much of the duration has elapsed: 0 at the start, and 1 at the end. A repeating timer
   * goes straight back to 0.
   */
  props[PROP_FRACTION] =
      g_param_spec_double ("fraction", NULL, NULL, 0, 1, 0, PIERRE_PARAM_READABLE);

  /**
   * PierreTimer:finished:
   *
   * Whether the timer has run out for good, which a repeating one never does, or has been stopped
   * with [method@Timer.stop].
   *
   * It is notified just before [signal@Timer::timeout], which is under way by then: only stopping
   * the timer holds that back, and pausing or cancelling it does not.
   */
  props[PROP_FINISHED] =
      g_param_spec_boolean ("finished", NULL, NULL, FALSE, PIERRE_PARAM_READABLE);

  g_object_class_install_properties (object_class, N_PROPS, props);

  /**
   * PierreTimer::timeout:
   * @self: the timer
   *
   * Emitted when the timer runs out.
   *
   * If a tick by hand covers several periods of a repeating timer, it is emitted once, and so it is
   * under a [class@RealTimeLoop] that wakes late. On any other timeline it comes for each period.
   * See [method@Timer.get_times_finished] and [method@Timer.get_late_ms].
   */
  timeout_signal = g_signal_new ("timeout", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

/* For a new timer, which nothing listens to yet. */
static void
init_duration (PierreTimer *self, double duration_ms)
{
  self->rules.duration_ms = duration_ms;
  self->rules.deadline = pierre_time_from_ms (duration_ms);
  self->shown_remaining_ms = duration_ms;
  self->shown_fraction = duration_ms == 0;
}

static void
pierre_timer_init (PierreTimer *self)
{
  self->seat = pierre_member_get_seat (self);
  self->rules.next_notification = PIERRE_NO_NOTIFICATION;
  init_duration (self, PIERRE_DEFAULT_DURATION_MS);
}

/**
 * pierre_timer_new:
 * @duration_ms: the length of the countdown
 * @mode: whether to stop or wrap at its end
 *
 * Creates a timer with its whole duration ahead.
 *
 * Returns: (transfer full): the new timer
 */
PierreTimer *
pierre_timer_new (double duration_ms, PierreTimerMode mode)
{
  PierreTimer *self = g_object_new (PIERRE_TYPE_TIMER, NULL);

  if (PIERRE_CHECK_RANGE (duration_ms, 0, PIERRE_MAX_DURATION_MS))
    init_duration (self, duration_ms);

  pierre_timer_set_mode (self, mode);

  return self;
}

/**
 * pierre_timer_tick:
 * @self: a timer that is on no timeline
 * @dt_ms: the time that has passed
 *
 * Advances @self, and emits [signal@Timer::timeout] once if it finished at all. This takes the
 * same time however many periods have passed.
 *
 * Returns: how many times @self finished, up to %G_MAXUINT
 */
guint
pierre_timer_tick (PierreTimer *self, double dt_ms)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return pierre_member_tick ((PierreMember *) self, G_STRFUNC, dt_ms);
}

/**
 * pierre_timer_restart:
 * @self: a timer
 *
 * Starts the whole duration again, even if @self has finished. A timeout that is overdue
 * does not come, and a paused timer stays paused.
 */
void
pierre_timer_restart (PierreTimer *self)
{
  Change change;

  g_return_if_fail (PIERRE_IS_TIMER (self));

  pierre_debug_restart (self->seat);
  change = begin_change (self);
  self->rules.n_overdue = 0;
  pierre_timer_rules_count_from (&self->rules, change.now,
                                 pierre_time_from_ms (self->rules.duration_ms));
  end_change (self, change, NULL);
}

/**
 * pierre_timer_stop:
 * @self: a timer
 *
 * Finishes @self with no [signal@Timer::timeout], in either mode. It stays finished until you
 * restart it or set its remaining time.
 *
 * A timeline lets go of a finished timer that has no name, so in C hold a reference to one that
 * you mean to restart.
 *
 * Since: 1.1
 */
void
pierre_timer_stop (PierreTimer *self)
{
  Change change;

  g_return_if_fail (PIERRE_IS_TIMER (self));

  change = begin_change (self);
  pierre_timer_rules_finish (&self->rules);
  forget_timeout (self);
  end_change (self, change, NULL);
}

/**
 * pierre_timer_get_times_finished:
 * @self: a timer
 *
 * Gets how many periods the current timeout stands for.
 *
 * Returns: the count in a [signal@Timer::timeout] handler, and 0 elsewhere
 */
guint
pierre_timer_get_times_finished (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return self->times_finished;
}

/**
 * pierre_timer_get_late_ms:
 * @self: a timer
 *
 * Gets how long before the end of this tick the timer first finished.
 *
 * Returns: the lateness in a [signal@Timer::timeout] handler, and 0 elsewhere
 */
double
pierre_timer_get_late_ms (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return self->late_ms;
}

/**
 * pierre_timer_get_duration_ms:
 * @self: a timer
 *
 * Gets [property@Timer:duration-ms].
 *
 * Returns: the length of the countdown
 */
double
pierre_timer_get_duration_ms (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return self->rules.duration_ms;
}

/**
 * pierre_timer_set_duration_ms:
 * @self: a timer
 * @duration_ms: the length of the countdown
 *
 * Sets [property@Timer:duration-ms].
 */
void
pierre_timer_set_duration_ms (PierreTimer *self, double duration_ms)
{
  Change change;

  g_return_if_fail (PIERRE_IS_TIMER (self));

  if (!PIERRE_CHECK_RANGE (duration_ms, 0, PIERRE_MAX_DURATION_MS) ||
      self->rules.duration_ms == duration_ms)
    return;

  change = begin_change (self);
  pierre_timer_rules_set_duration (&self->rules, change.now, duration_ms);
  end_change (self, change, props[PROP_DURATION_MS]);
}

/**
 * pierre_timer_get_mode:
 * @self: a timer
 *
 * Gets [property@Timer:mode].
 *
 * Returns: whether to stop or wrap at the end
 */
PierreTimerMode
pierre_timer_get_mode (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return self->rules.mode;
}

/**
 * pierre_timer_set_mode:
 * @self: a timer
 * @mode: whether to stop or wrap at the end
 *
 * Sets [property@Timer:mode].
 */
void
pierre_timer_set_mode (PierreTimer *self, PierreTimerMode mode)
{
  Change change;

  g_return_if_fail (PIERRE_IS_TIMER (self));

  if (!PIERRE_CHECK_RANGE (mode, PIERRE_TIMER_MODE_ONCE, PIERRE_TIMER_MODE_REPEATING) ||
      self->rules.mode == mode)
    return;

  change = begin_change (self);
  pierre_timer_rules_set_mode (&self->rules, change.now, mode);
  end_change (self, change, props[PROP_MODE]);
}

/**
 * pierre_timer_get_notify_progress:
 * @self: a timer
 *
 * Gets [property@Timer:notify-progress].
 *
 * Returns: whether a timeline notifies progress
 */
gboolean
pierre_timer_get_notify_progress (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), FALSE);

  return self->notify_progress;
}

/**
 * pierre_timer_set_notify_progress:
 * @self: a timer
 * @notify_progress: whether a timeline notifies progress
 *
 * Sets [property@Timer:notify-progress].
 */
void
pierre_timer_set_notify_progress (PierreTimer *self, gboolean notify_progress)
{
  g_return_if_fail (PIERRE_IS_TIMER (self));

  if (self->notify_progress == !!notify_progress)
    return;

  self->notify_progress = !!notify_progress;
  pierre_seat_replan (self->seat);
  notify (self, PROP_NOTIFY_PROGRESS);
}

/**
 * pierre_timer_get_notify_every_ms:
 * @self: a timer
 *
 * Gets [property@Timer:notify-every-ms].
 *
 * Returns: the time between notifications, or 0
 *
 * Since: 1.2
 */
double
pierre_timer_get_notify_every_ms (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return self->rules.notify_every_ms;
}

/**
 * pierre_timer_set_notify_every_ms:
 * @self: a timer
 * @notify_every_ms: the time between notifications, or 0 for none
 *
 * Sets [property@Timer:notify-every-ms].
 *
 * Since: 1.2
 */
void
pierre_timer_set_notify_every_ms (PierreTimer *self, double notify_every_ms)
{
  Change change;

  g_return_if_fail (PIERRE_IS_TIMER (self));

  if (!PIERRE_CHECK_RANGE (notify_every_ms, 0, PIERRE_MAX_DURATION_MS) ||
      self->rules.notify_every_ms == notify_every_ms)
    return;

  change = begin_change (self);
  self->rules.notify_every_ms = notify_every_ms;
  end_change (self, change, props[PROP_NOTIFY_EVERY_MS]);
}

/**
 * pierre_timer_get_remaining_ms:
 * @self: a timer
 *
 * Gets [property@Timer:remaining-ms].
 *
 * Returns: the time left
 */
double
pierre_timer_get_remaining_ms (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return pierre_timer_rules_read_ms (&self->rules, pierre_seat_get_now (self->seat));
}

/**
 * pierre_timer_set_remaining_ms:
 * @self: a timer
 * @remaining_ms: the time left
 *
 * Sets [property@Timer:remaining-ms].
 */
void
pierre_timer_set_remaining_ms (PierreTimer *self, double remaining_ms)
{
  Change change;

  g_return_if_fail (PIERRE_IS_TIMER (self));

  if (!PIERRE_CHECK_RANGE (remaining_ms, 0, PIERRE_MAX_DURATION_MS))
    return;

  change = begin_change (self);
  pierre_timer_rules_enter_period (&self->rules, change.now);
  pierre_timer_rules_count_from (&self->rules, change.now, pierre_time_from_ms (remaining_ms));
  end_change (self, change, NULL);
}

/**
 * pierre_timer_get_finished:
 * @self: a timer
 *
 * Gets [property@Timer:finished].
 *
 * Returns: whether @self has run out and stopped
 */
gboolean
pierre_timer_get_finished (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), FALSE);

  return is_finished (self);
}

/**
 * pierre_timer_get_fraction:
 * @self: a timer
 *
 * Gets [property@Timer:fraction].
 *
 * Returns: how much of the duration has elapsed, from 0 to 1
 */
double
pierre_timer_get_fraction (PierreTimer *self)
{
  g_return_val_if_fail (PIERRE_IS_TIMER (self), 0);

  return pierre_timer_rules_get_fraction (&self->rules, pierre_timer_get_remaining_ms (self));
}
