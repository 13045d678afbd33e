/* SPDX-License-Identifier: MIT */

/* Alarms that are due wait in a line, in order of their ticket numbers. An alarm takes a number when it
 * joins the line, unless it has had one since the line was last empty, and a new one when it rings. So
 * alarms ring in the order that they fell due in, but take turns while the main loop cannot keep up. */

#include "pierre-alarm-queue-private.h"

/* The numbers below this are for new alarms, and only break ties between deadlines. */
#define FIRST_TICKET (G_GUINT64_CONSTANT (1) << 62)

static int
compare_tickets (gconstpointer a, gconstpointer b)
{
  const PierreAlarmEntry *first = a, *second = b;

  return (first->ticket > second->ticket) - (first->ticket < second->ticket);
}

static int
compare_deadlines (gconstpointer a, gconstpointer b)
{
  const PierreAlarmEntry *first = a, *second = b;

  if (first->at_us == second->at_us)
    return compare_tickets (a, b);

  return first->at_us < second->at_us ? -1 : 1;
}

static PierreAlarmEntry *
get_first (GTree *tree)
{
  GTreeNode *node = g_tree_node_first (tree);

  return node != NULL ? g_tree_node_key (node) : NULL;
}

static void
insert (GTree *tree, PierreAlarmEntry *entry)
{
  entry->tree = tree;
  g_tree_insert (tree, entry, NULL);
}

void
pierre_alarm_queue_init (PierreAlarmQueue *self, GMainContext *context)
{
  *self = (PierreAlarmQueue){
    .context = context,
    .line = g_tree_new (compare_tickets),
    .next_ticket = FIRST_TICKET,
  };

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    self->waiting[clock] = g_tree_new (compare_deadlines);
}

void
pierre_alarm_queue_clear (PierreAlarmQueue *self)
{
  g_tree_unref (self->line);

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    g_tree_unref (self->waiting[clock]);
}

PierreAlarmEntry
pierre_alarm_queue_make_entry (PierreAlarmQueue *self, PierreClock clock)
{
  return (PierreAlarmEntry){ PIERRE_CLOCK_NEVER, self->n_entries_made++, NULL, clock };
}

void
pierre_alarm_entry_withdraw (PierreAlarmEntry *entry)
{
  if (entry->tree != NULL)
    g_tree_remove (g_steal_pointer (&entry->tree), entry);
}

/* Whether @entry can take that deadline without moving. An alarm that is due and stays due must
 * keep its place in the line, or the one before it could starve it by changing its deadline over
 * and over. For an alarm that is still waiting, not moving just saves time. */
gboolean
pierre_alarm_queue_keeps_place (PierreAlarmQueue *self, const PierreAlarmEntry *entry, gint64 at_us)
{
  if (entry->at_us == at_us)
    return TRUE;

  if (entry->tree == self->line)
    return at_us <= pierre_clock_read_us (self->context, entry->clock);

  return entry->tree != NULL && g_tree_nnodes (entry->tree) == 1 && at_us != PIERRE_CLOCK_NEVER;
}

void
pierre_alarm_queue_wait (PierreAlarmQueue *self, PierreAlarmEntry *entry)
{
  insert (self->waiting[entry->clock], entry);
}

void
pierre_alarm_queue_join_line (PierreAlarmQueue *self, PierreAlarmEntry *entry)
{
  pierre_alarm_entry_withdraw (entry);

  if (g_tree_nnodes (self->line) == 0)
    self->first_valid_ticket = self->next_ticket;

  if (entry->ticket < self->first_valid_ticket)
    entry->ticket = self->next_ticket++;

  insert (self->line, entry);
}

void
pierre_alarm_queue_count_ring (PierreAlarmQueue *self, PierreAlarmEntry *entry)
{
  entry->ticket = self->next_ticket++;
}

/* Of the first entries on each clock, of which any may be NULL. */
static PierreAlarmEntry *
find_most_overdue (PierreAlarmEntry *const firsts[PIERRE_N_CLOCKS],
                   const gint64 now_us[PIERRE_N_CLOCKS])
{
  PierreAlarmEntry *found = NULL;

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    {
      PierreAlarmEntry *first = firsts[clock];

      if (first != NULL && first->at_us <= now_us[clock] &&
          (found == NULL || now_us[clock] - first->at_us > now_us[found->clock] - found->at_us))
        found = first;
    }

  return found;
}

/* Reads the clocks, and has what is due on them join the line. */
void
pierre_alarm_queue_collect (PierreAlarmQueue *self)
{
  PierreAlarmEntry *firsts[PIERRE_N_CLOCKS];
  gint64 now_us[PIERRE_N_CLOCKS] = { 0 };
  PierreAlarmEntry *entry;

  for (PierreClock clock = 0; clock < PIERRE_N_CLOCKS; clock++)
    {
      firsts[clock] = get_first (self->waiting[clock]);

      if (firsts[clock] != NULL && firsts[clock]->at_us < PIERRE_CLOCK_AT_JUMP)
        now_us[clock] = pierre_clock_read_us (self->context, clock);
    }

  while ((entry = find_most_overdue (firsts, now_us)) != NULL)
    {
      pierre_alarm_queue_join_line (self, entry);
      firsts[entry->clock] = get_first (self->waiting[entry->clock]);
    }
}

void
pierre_alarm_queue_collect_all (PierreAlarmQueue *self, PierreClock clock)
{
  PierreAlarmEntry *entry;

  while ((entry = get_first (self->waiting[clock])) != NULL)
    pierre_alarm_queue_join_line (self, entry);
}

/* The first of those that wait on @clock, or NULL. */
PierreAlarmEntry *
pierre_alarm_queue_get_first (PierreAlarmQueue *self, PierreClock clock)
{
  return get_first (self->waiting[clock]);
}

/* Its deadline, or PIERRE_CLOCK_NEVER. */
gint64
pierre_alarm_queue_get_deadline_us (PierreAlarmQueue *self, PierreClock clock)
{
  PierreAlarmEntry *first = get_first (self->waiting[clock]);

  return first != NULL ? first->at_us : PIERRE_CLOCK_NEVER;
}

/* How long it is until the first deadline on the clocks that a test clock moves, or 0 if one has come. */
gint64
pierre_alarm_queue_get_wait_us (PierreAlarmQueue *self)
{
  gint64 wait_us = get_first (self->line) != NULL ? 0 : PIERRE_CLOCK_NEVER;

  for (PierreClock clock = 0; clock < PIERRE_CLOCK_GLIB; clock++)
    {
      gint64 at_us = pierre_alarm_queue_get_deadline_us (self, clock);
      gint64 now_us = pierre_clock_read_us (self->context, clock);

      wait_us = MIN (wait_us, MAX (at_us, now_us) - now_us);
    }

  return wait_us;
}

/* The first in the line, or NULL. */
PierreAlarmEntry *
pierre_alarm_queue_get_front (PierreAlarmQueue *self)
{
  return get_first (self->line);
}
