/* SPDX-License-Identifier: MIT */

#include "source-kinds.h"

#include "fake-clock.h"

static PierreTickSource *
make_in_mode (double interval_ms, PierreMissedMode mode)
{
  return g_object_new (PIERRE_TYPE_FIXED_INTERVAL_TICK_SOURCE, "interval-ms", interval_ms,
                       "missed-mode", mode, NULL);
}

static PierreTickSource *
make_skipping (double interval_ms)
{
  return make_in_mode (interval_ms, PIERRE_MISSED_MODE_SKIP);
}

static PierreTickSource *
make_delaying (double interval_ms)
{
  return make_in_mode (interval_ms, PIERRE_MISSED_MODE_DELAY);
}

static PierreTickSource *
make_wall_clock (double interval_ms)
{
  return PIERRE_TICK_SOURCE (pierre_wall_clock_tick_source_new (interval_ms));
}

static PierreTickSource *
make_real_time_loop (double interval_ms)
{
  PierreRealTimeLoop *loop = pierre_real_time_loop_new ();

  pierre_timeline_every (pierre_real_time_loop_get_timeline (loop), interval_ms);

  return PIERRE_TICK_SOURCE (loop);
}

/* An app's own source, whose variable ticks carry the time that it measures between them. */
typedef struct
{
  PierreTickSource *source;
  PierreTickSource *motor;
  double last_ms;
} Measuring;

static void
measure_and_tick (Measuring *self)
{
  double delta_ms = fake_clock_get_ms () - self->last_ms;

  self->last_ms = fake_clock_get_ms ();
  emit_frame (self->source, delta_ms);
}

static void
follow_running (Measuring *self)
{
  self->last_ms = fake_clock_get_ms ();

  if (is_running (self->source))
    start (self->motor);
  else
    stop (self->motor);
}

static void
measuring_free (gpointer data)
{
  Measuring *self = data;

  g_object_unref (self->motor);
  g_free (self);
}

static PierreTickSource *
make_measuring (double interval_ms)
{
  Measuring *self = g_new0 (Measuring, 1);

  self->source = test_source_new ();
  self->motor = make_skipping (interval_ms);
  on (self->motor, "tick", measure_and_tick, self);
  on (self->source, "notify::running", follow_running, self);
  g_object_set_data_full (G_OBJECT (self->source), "measuring", self, measuring_free);

  return self->source;
}

static const SourceKind kinds[] = {
  { "catching up", interval_source_new, .keeps_time = TRUE },
  { "skipping", make_skipping, .keeps_time = TRUE },
  { "delaying", make_delaying, .keeps_time = TRUE },
  { "real-time", make_real_time_loop, .keeps_time = TRUE },
  { "wall-clock", make_wall_clock },
  { "measuring", make_measuring },
};

const SourceKind *
pick_source_kind (GRand *rand)
{
  return &kinds[g_rand_int_range (rand, 0, G_N_ELEMENTS (kinds))];
}
