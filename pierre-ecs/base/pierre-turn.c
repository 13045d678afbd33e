/* SPDX-License-Identifier: MIT */

/* At the default priority slow handlers starve drawing, and at a lower one slow drawing starves the
 * handlers. So alarms ring at the default priority, but with an allowance of time, their credit.
 * Once their handlers have spent it, the rest of the main loop gets a turn, and no alarm rings
 * until that is over.
 *
 * To see when it is over, a turn is a source with the priority of the work that it is for, so that
 * GLib dispatches the two together. More urgent work goes first, and the slower a handler was, the
 * more of that has piled up. If the turn has still not been dispatched after as long as that
 * handler took, then something other than the alarms is keeping the work waiting. The turn is then
 * given up, and not offered again for a while. */

#include "pierre-turn-private.h"

#include "pierre-clock-private.h"

#define MIN_CREDIT_US (4 * G_TIME_SPAN_MILLISECOND)
#define MAX_CREDIT_US (200 * G_TIME_SPAN_MILLISECOND)

/* Even an empty handler costs an iteration of the main loop. */
#define MIN_CHARGE_US 5

/* Enough to work off a queue of input events. */
#define MIN_PATIENCE_US (25 * G_TIME_SPAN_MILLISECOND)
#define MAX_ITERATIONS 500

/* Each turn waits for some iterations of the main loop, so that one slow callback of the app's
 * cannot use it up. The turn of idle work waits for fewer, because slow drawing keeps idle work
 * waiting even in an app that is working well. */
static const struct
{
  int priority;
  guint min_iterations;
} kinds[PIERRE_N_TURNS] = {
  [PIERRE_TURN_DRAWING] = { G_PRIORITY_HIGH_IDLE + 20 /* GDK_PRIORITY_REDRAW */, 3 },
  [PIERRE_TURN_IDLE] = { G_PRIORITY_DEFAULT_IDLE, 2 },
};

typedef enum
{
  TURN_NOT_OFFERED,
  TURN_OFFERED,
  TURN_TAKEN,
} TurnState;

struct _PierreTurn
{
  GSource source;

  PierreTurnKind kind;
  TurnState state;
  gint64 credit_us;
  gint64 patience_us;

  gint64 offered_at_us;
  guint iterations; /* since it was offered */
};

static gboolean
turn_check (GSource *source)
{
  return ((PierreTurn *) source)->state == TURN_OFFERED;
}

/* Never says "ready", which GLib would remember after the offer is withdrawn. */
static gboolean
turn_prepare (GSource *source, int *timeout_ms)
{
  *timeout_ms = turn_check (source) ? 0 : -1;

  return FALSE;
}

static gboolean
turn_dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  if (turn_check (source))
    ((PierreTurn *) source)->state = TURN_TAKEN;

  return G_SOURCE_CONTINUE;
}

PierreTurn *
pierre_turn_new (GMainContext *context, PierreTurnKind kind)
{
  static GSourceFuncs funcs = { turn_prepare, turn_check, turn_dispatch };
  PierreTurn *self = (PierreTurn *) g_source_new (&funcs, sizeof (PierreTurn));

  self->kind = kind;
  pierre_turn_reset (self);

  g_source_set_static_name (&self->source, "[pierre] turn");
  g_source_set_priority (&self->source, kinds[kind].priority);
  g_source_attach (&self->source, context);

  return self;
}

void
pierre_turn_free (PierreTurn *self)
{
  g_source_destroy (&self->source);
  g_source_unref (&self->source);
}

/* Work has piled up only for @blocked_us, which is less than @spent_us if a main loop was nested. */
void
pierre_turn_charge (PierreTurn *self, gint64 spent_us, gint64 blocked_us)
{
  self->credit_us -= MAX (spent_us, MIN_CHARGE_US);
  self->patience_us = MAX (blocked_us, MIN_PATIENCE_US);
}

gboolean
pierre_turn_is_owed (PierreTurn *self)
{
  return self->credit_us < 0;
}

static void
renew_credit (PierreTurn *self, gint64 credit_us)
{
  self->state = TURN_NOT_OFFERED;
  self->credit_us = CLAMP (credit_us, MIN_CREDIT_US, MAX_CREDIT_US);
}

static gboolean
has_waited_in_vain (PierreTurn *self, gint64 now_us)
{
  return self->iterations >= MAX_ITERATIONS ||
         (self->iterations >= kinds[self->kind].min_iterations &&
          now_us - self->offered_at_us >= self->patience_us);
}

/* Call this at the start of each iteration of the main loop. */
void
pierre_turn_prepare (PierreTurn *self)
{
  gint64 now_us;

  if (!pierre_turn_is_owed (self))
    return;

  now_us = pierre_clock_read_us (NULL, PIERRE_CLOCK_GLIB);
  self->iterations++;

  switch (self->state)
    {
    case TURN_NOT_OFFERED:
      self->state = TURN_OFFERED;
      self->offered_at_us = now_us;
      self->iterations = 0;
      break;
    case TURN_OFFERED:
      if (has_waited_in_vain (self, now_us))
        renew_credit (self, MAX_CREDIT_US);
      break;
    case TURN_TAKEN:
      /* The handlers get as much credit as the turn took, so each side has half of the time if both
       * are slow. */
      renew_credit (self, self->credit_us + now_us - self->offered_at_us);
      break;
    }
}

/* For when no alarm is set, and the main loop is free anyway. */
void
pierre_turn_reset (PierreTurn *self)
{
  renew_credit (self, MIN_CREDIT_US);
}
