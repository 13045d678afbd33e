/* SPDX-License-Identifier: MIT */

/* The life of an advance, from its announcement to its end. This file owns a schedule's stage. */

#include "base/pierre-state-private.h"
#include "pierre-engine-private.h"

/* The boot clock gains less than this on the monotonic one unless the machine was suspended. */
#define MIN_SUSPEND_US 1000

typedef enum
{
  ANNOUNCE,
  ANNOUNCE_END,
  WITHDRAW,
  RUN,
  REACH_END,
  FINISH,
  BREAK_OFF,
  BEGIN_VISIT,
  END_VISIT,
} Move;

#define FROM(stage) (1U << PIERRE_STAGE_##stage)
#define FROM_ALL_BUT(stage) (~FROM (stage))

/* A move does nothing from any other stage than its own. That is what lets a handler restore, stop
 * or move the timeline that is calling it: the moves that were to follow then no longer apply. */
static const struct
{
  guint from;
  PierreStage to;
} moves[] = {
  /* clang-format off */
  [ANNOUNCE]     = { FROM_ALL_BUT (RUNNING),                  PIERRE_STAGE_ANNOUNCED },
  [ANNOUNCE_END] = { FROM_ALL_BUT (RUNNING),                  PIERRE_STAGE_ANNOUNCED_END },
  [WITHDRAW]     = { FROM_ALL_BUT (RUNNING),                  PIERRE_STAGE_IDLE },
  [RUN]          = { FROM (ANNOUNCED) | FROM (ANNOUNCED_END), PIERRE_STAGE_RUNNING },
  [REACH_END]    = { FROM (RUNNING),                          PIERRE_STAGE_ENDING },
  [FINISH]       = { FROM (ENDING),                           PIERRE_STAGE_IDLE },
  [BREAK_OFF]    = { FROM_ALL_BUT (VISITED),                  PIERRE_STAGE_IDLE },
  [BEGIN_VISIT]  = { FROM (IDLE),                             PIERRE_STAGE_VISITED },
  [END_VISIT]    = { FROM (VISITED),                          PIERRE_STAGE_IDLE },
  /* clang-format on */
};

/* Returns whether the move applies. */
static inline gboolean
make_move (PierreSchedule *self, Move move)
{
  if ((moves[move].from & 1U << self->stage) == 0)
    return FALSE;

  self->stage = moves[move].to;

  return TRUE;
}

/* Sets how much further a root goes: in its next advance or, from a visit, in the current one. */
static void
announce (PierreSchedule *self, Move move, PierreTime rest)
{
  PierreRoot *root = pierre_schedule_edit_root (self);

  root->outer_end = pierre_schedule_get_outer_instant (self);

  if (self->stage == PIERRE_STAGE_IDLE)
    self->instant = pierre_schedule_from_outer (self, root->outer_end);

  self->base = self->instant;
  self->outer_base = pierre_time_subtract (root->outer_end, rest);
  root->end = pierre_schedule_from_outer (self, root->outer_end);

  if (make_move (self, move))
    root->by_real_time = FALSE;
}

/* A handler may end a stage by pausing the root, too. */
static inline gboolean
goes_on (const PierreSchedule *root, PierreStage stage)
{
  return root->stage == stage && !root->owner->paused;
}

static void
make_visits (PierreSchedule *self)
{
  PierreSeat *seat;

  while (goes_on (self, PIERRE_STAGE_RUNNING) && (seat = pierre_schedule_take_next (self)) != NULL)
    pierre_seat_visit (seat, self);

  pierre_chain_clear (&pierre_schedule_edit_root (self)->chain);
}

static void
end_advance (PierreSchedule *self)
{
  /* Move the base of its time to the end, so that a time-scale that is set from here on cannot
   * apply to this advance. */
  if (make_move (self, REACH_END))
    {
      self->base = self->instant = self->as_root->end;
      self->outer_base = self->as_root->outer_end;
    }

  while (goes_on (self, PIERRE_STAGE_ENDING) && pierre_schedule_end_next (self))
    ;

  make_move (self, FINISH);
}

/* A display dates its frame a little in the past. But the frame must not show a time from before
 * the last advance or the last visit, where a handler may have set something going. */
static void
bring_frame_up_to_instant (PierreSchedule *self)
{
  gint64 real_us =
      pierre_schedule_to_real_us (self, pierre_schedule_to_outer (self, self->instant));

  pierre_schedule_edit_root (self)->frame_us =
      MAX (self->as_root->frame_us, self->as_root->boot_origin_us + real_us);
}

/* Runs the advance that has been announced, if one has. The caller holds a reference. With
 * @is_frame the members are shown afterwards. A game loop or a display passes FALSE, since it shows
 * them itself, once for any number of advances. */
static void
run (PierreSchedule *self, gboolean is_frame)
{
  gboolean has_visits = self->stage == PIERRE_STAGE_ANNOUNCED;
  gboolean was_in_handler = self->owner->in_handler;
  PierreTime before = self->instant;

  pierre_schedule_find_bindings (self);

  if (!make_move (self, RUN))
    return;

  self->owner->in_handler = TRUE;
  pierre_schedule_begin_advance (self);

  if (has_visits)
    make_visits (self);

  if (self->as_root->frame_us != 0)
    bring_frame_up_to_instant (self);

  end_advance (self);

  if (!pierre_time_equal (before, self->instant))
    pierre_seat_send_event (self->owner, PIERRE_EVENT_NEW_READING);

  if (is_frame)
    pierre_schedule_show_frame (self);
  else
    pierre_schedule_show_step (self);

  self->owner->in_handler = was_in_handler;
}

/* Ends the advance of a root here and now. Its time passes, and what it had yet to do is overdue. */
void
pierre_schedule_break_off (PierreSchedule *self)
{
  make_move (self, BREAK_OFF);
}

/* A group visits one member and then queues up again in its parent, which keeps one order across
 * the whole tree. */
void
pierre_schedule_visit_group (PierreSchedule *self)
{
  PierreSeat *seat = pierre_schedule_take_next (self);

  if (seat == NULL)
    return;

  make_move (self, BEGIN_VISIT);
  pierre_seat_visit (seat, pierre_schedule_get_root (self));
  make_move (self, END_VISIT);
}

void
pierre_schedule_advance_by_hand (PierreSchedule *self, PierreTime dt)
{
  /* First comes the rest of an advance that it was saved in. */
  run (self, TRUE);

  /* A handler of that may have restored another such save. The rest of that advance then comes next
   * time, and @dt is dropped. */
  if (pierre_schedule_is_root (self) && !pierre_schedule_knows_end (self))
    {
      announce (self, ANNOUNCE, dt);
      run (self, TRUE);
    }
}

void
pierre_schedule_announce_step (PierreSchedule *self, PierreTime length)
{
  announce (self, ANNOUNCE, length);
}

void
pierre_schedule_run_step (PierreSchedule *self)
{
  run (self, FALSE);
}

/* Advances from where the last advance ended to the real time of the driver. */
void
pierre_schedule_advance_to_real_time (PierreSchedule *self,
                                      gint64 boot_origin_us,
                                      gboolean is_frame)
{
  PierreRoot *root = pierre_schedule_edit_root (self);
  PierreSchedule *outer_root = g_private_get (&pierre_running_root);

  /* The machine has been suspended, and the loop does not count that time. */
  if (boot_origin_us - root->boot_origin_us >= MIN_SUSPEND_US)
    pierre_schedule_set_boot_origin (self, boot_origin_us);

  root->main_depth = g_main_depth ();
  pierre_schedule_apply_slack (self);
  root->outer_end = pierre_schedule_get_outer_reach (self);
  root->end = pierre_schedule_from_outer (self, root->outer_end);
  root->by_real_time = TRUE;
  make_move (self, ANNOUNCE);

  g_private_set (&pierre_running_root, self);
  run (self, is_frame);
  g_private_set (&pierre_running_root, outer_root);
}

/* After a handler has stopped the loop, nothing more emits. */
void
pierre_schedule_stop_real_time (PierreSchedule *self)
{
  if (self->as_root->by_real_time)
    make_move (self, BREAK_OFF);
}

/* What now-ms reads when the schedule is at @time. */
static PierreTime
since_epoch (PierreSchedule *self, PierreTime time)
{
  PierreTime reading = pierre_time_subtract (time, self->epoch);

  return pierre_time_max (pierre_time_min (reading, PIERRE_TIME_MAX_TOTAL), PIERRE_TIME_ZERO);
}

PierreTime
pierre_schedule_get_reading (PierreSchedule *self)
{
  return since_epoch (self, pierre_schedule_get_due_time (self, 0));
}

/* Changes what now-ms reads, without moving any member's due time. */
static void
set_reading (PierreSchedule *self, PierreTime reading)
{
  gboolean changed = !pierre_time_equal (reading, pierre_schedule_get_reading (self));

  self->epoch = pierre_time_subtract (pierre_schedule_get_due_time (self, 0), reading);

  if (changed)
    pierre_seat_send_event (self->owner, PIERRE_EVENT_NEW_READING);
}

void
pierre_schedule_reset (PierreSchedule *self)
{
  announce (self, WITHDRAW, PIERRE_TIME_ZERO);
  pierre_schedule_clear (self);
  set_reading (self, PIERRE_TIME_ZERO);
}

PierreScheduleState
pierre_schedule_save (PierreSchedule *self)
{
  PierreScheduleState state = { .reading = since_epoch (self, pierre_schedule_get_now (self, 0)) };

  /* A pause ends the advance of a root. */
  if (!pierre_schedule_knows_end (self) || self->owner->paused)
    return state;

  state.in_advance = TRUE;
  state.ending = self->stage == PIERRE_STAGE_ENDING || self->stage == PIERRE_STAGE_ANNOUNCED_END;

  /* On the clock, members are saved as of now, which may be anywhere in the rest of the advance. */
  if (!state.ending && !pierre_schedule_is_on_clock (self))
    state.rest = pierre_time_limit (
        pierre_time_max (pierre_time_subtract (self->as_root->outer_end,
                                               pierre_schedule_to_outer (self, self->instant)),
                         pierre_time_negate (PIERRE_TIME_NANOSECOND)));

  return state;
}

/* An advance can only be ending once all its time has passed. */
gboolean
pierre_schedule_check (const PierreScheduleState *state, GError **error)
{
  return pierre_state_check (!state->ending || pierre_time_is_reached (state->rest), "ending",
                             error);
}

/* The pause and the rate have been restored already. */
void
pierre_schedule_restore (PierreSchedule *self, PierreScheduleState state)
{
  gboolean in_advance = state.in_advance && !self->owner->paused;

  /* A deadline can be met up to a nanosecond early, so the rest can be that far below 0. Any lower,
   * and time would go back to before the deadline. */
  if (!pierre_time_is_reached (pierre_time_negate (pierre_time_multiply (state.rest, self->rate))))
    state.rest = PIERRE_TIME_ZERO;

  /* A real-time loop does not run the rest of a saved advance, since that would also take time from
   * the members that the state does not hold. It only moves now-ms to the end. */
  if (pierre_schedule_is_on_clock (self))
    state.reading = pierre_time_add (state.reading, pierre_time_multiply (state.rest, self->rate));
  else if (pierre_schedule_is_root (self) && in_advance)
    announce (self, state.ending ? ANNOUNCE_END : ANNOUNCE, state.rest);
  else if (pierre_schedule_is_root (self))
    announce (self, WITHDRAW, PIERRE_TIME_ZERO);

  set_reading (self, state.reading);

  /* A real-time loop would never run an advance that was announced above, so withdraw it. */
  if (pierre_schedule_has_real_time (self) && !pierre_schedule_is_running (self))
    make_move (self, WITHDRAW);
}
