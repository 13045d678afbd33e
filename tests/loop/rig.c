/* SPDX-License-Identifier: MIT */

#include "rig.h"

#include "fake-clock.h"

static double
pick_period_ms (Rig *self)
{
  static const double periods_ms[] = { 10, FRAME_MS, 20, 50, 130 };

  return periods_ms[g_rand_int_range (self->rand, 0, G_N_ELEMENTS (periods_ms))];
}

Part *
rig_pick_part (Rig *self)
{
  return &self->parts[g_rand_int_range (self->rand, 0, (int) self->n_parts)];
}

static void
add_source (Rig *self)
{
  Part part = { PART_SOURCE, .kind = pick_source_kind (self->rand) };

  part.period_ms = pick_period_ms (self);
  part.object = part.kind->make (part.period_ms);
  g_test_message ("Part %u: a %s source of %g", self->n_parts, part.kind->name, part.period_ms);
  self->parts[self->n_parts++] = part;
}

static void
add_user (Rig *self, Role role)
{
  Part part = { role, .period_ms = pick_period_ms (self) };

  do
    part.source = rig_pick_part (self);
  while (part.source->role == PART_RUNNER);

  if (role == PART_LOOP)
    part.object = pierre_game_loop_new (part.source->object, part.period_ms);
  else
    part.object = pierre_tick_runner_new (part.source->object);

  g_test_message ("Part %u: a %s on part %d", self->n_parts, G_OBJECT_TYPE_NAME (part.object),
                  (int) (part.source - self->parts));
  self->parts[self->n_parts++] = part;
}

void
rig_init (Rig *self, guint32 seed)
{
  *self = (Rig){ .rand = g_rand_new_with_seed (seed), .updated_ms = fake_clock_get_ms () };

  for (int n = g_rand_int_range (self->rand, 1, 4); n > 0; n--)
    add_source (self);

  for (int n = g_rand_int_range (self->rand, 1, 6); n > 0; n--)
    add_user (self, PART_LOOP);

  for (int n = g_rand_int_range (self->rand, 0, 3); n > 0; n--)
    add_user (self, PART_RUNNER);
}

/* All parts must be stopped. */
void
rig_clear (Rig *self)
{
  while (self->n_parts > 0)
    g_assert_finalize_object (self->parts[--self->n_parts].object);

  g_rand_free (self->rand);
}

gboolean
part_is_active (const Part *part)
{
  return part->running && !part->paused;
}

/* Brings the active time of every part up to now. */
void
rig_update (Rig *self)
{
  for (Part *part = self->parts; part->object != NULL; part++)
    if (part_is_active (part))
      part->active_ms += fake_clock_get_ms () - self->updated_ms;

  self->updated_ms = fake_clock_get_ms ();
}

static void
forgive_users (Rig *self, Part *source)
{
  for (Part *part = self->parts; part->object != NULL; part++)
    if (part->source == source && part->engaged)
      part->forgiven_ms += fake_clock_get_ms () - MAX (source->last_tick_ms, source->started_ms);
}

/* The rules of sharing. The users of @part have been worked out already. */
static void
work_out (Rig *self, Part *part)
{
  gboolean was_running = part->running;
  gboolean has_users = FALSE;
  gboolean needed = FALSE;

  for (Part *user = self->parts; user->object != NULL; user++)
    {
      has_users |= user->source == part && user->engaged;
      needed |= user->source == part && part_is_active (user);
    }

  if (part->has_users && !has_users)
    part->started = FALSE;

  part->has_users = has_users;
  part->running = part->started || needed;
  part->engaged = part->running || (part->engaged && has_users);

  if (part->running && !was_running)
    part->started_ms = fake_clock_get_ms ();

  if (was_running && !part->running && part->role == PART_SOURCE && !part->kind->keeps_time)
    forgive_users (self, part);

  /* A stop forgets the time that no frame has brought yet. */
  if (!part->engaged && part->role == PART_LOOP)
    {
      part->active_ms = part->ticks_ms = get_accounted_ms (part->object);
      part->forgiven_ms = 0;
    }
}

static void
check_what_runs (Rig *self)
{
  for (guint i = self->n_parts; i > 0; i--)
    work_out (self, &self->parts[i - 1]);

  for (Part *part = self->parts; part->object != NULL; part++)
    if (part->role != PART_RUNNER)
      g_assert_cmpint (is_running (part->object), ==, part->running);
}

/* A part that has users must not be stopped: that is meant to disturb them. */
void
rig_set_started (Rig *self, Part *part, gboolean started)
{
  g_assert_true (started || !part->has_users);
  rig_update (self);
  part->started = started;

  if (part->role == PART_RUNNER && started)
    g_assert_true (pierre_tick_runner_start (part->object, NULL));
  else if (part->role == PART_RUNNER)
    pierre_tick_runner_stop (part->object);
  else if (started)
    start (part->object);
  else
    stop (part->object);

  check_what_runs (self);
}

void
rig_set_paused (Rig *self, Part *loop, gboolean paused)
{
  rig_update (self);
  loop->paused = paused;

  if (paused)
    pause_loop (loop->object);
  else
    resume_loop (loop->object);

  check_what_runs (self);
}
