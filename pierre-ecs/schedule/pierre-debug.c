/* SPDX-License-Identifier: MIT */

/* The lines that G_MESSAGES_DEBUG=Pierre brings. Each is for an event that is no error, but after which
 * something that the app may expect does not happen. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

#include "pierre-engine-private.h"

/* GLib is asked only once, since it may search the environment for the answer. */
static gboolean
is_debugging (void)
{
  enum
  {
    SILENT = 1,
    DEBUGGING
  };
  static gsize mode;

  if (g_once_init_enter (&mode))
    g_once_init_leave (&mode, g_log_writer_default_would_drop (G_LOG_LEVEL_DEBUG, G_LOG_DOMAIN)
                                  ? SILENT
                                  : DEBUGGING);

  return mode == DEBUGGING;
}

static void
say (const PierreSeat *seat, const char *predicate)
{
  g_autofree char *label = pierre_seat_dup_label (seat);

  g_debug ("%s %s", label, predicate);
}

void
pierre_debug_restart (PierreSeat *seat)
{
  if (G_UNLIKELY (pierre_seat_get_top (seat)->cut_off) && is_debugging ())
    say (seat, "is restarted, but it or its group was cancelled, so it will not run");
}

void
pierre_debug_join (PierreSeat *seat, PierreSchedule *schedule)
{
  if (G_UNLIKELY (pierre_seat_get_top (schedule->owner)->cut_off) && is_debugging ())
    say (seat, "is added to a group that was cancelled, so it will not run");
}

void
pierre_debug_turn_away (PierreSeat *seat)
{
  if (is_debugging ())
    say (seat, "is added to the timeline of a widget whose window has closed, so it is cancelled");
}

/* A root, such as a widget's timeline, outlasts its members. */
static void
say_end (PierreSeat *seat)
{
  if (seat->schedule != NULL)
    say (seat, "ends with its widget, and is cancelled");

  for (PierreSeat *member = seat->inner != NULL ? pierre_schedule_get_first (seat->inner) : NULL;
       member != NULL; member = pierre_seat_get_next (member))
    say_end (member);
}

void
pierre_debug_end_with_widget (PierreSeat *seat)
{
  if (is_debugging ())
    say_end (seat);
}

void
pierre_debug_take_over (PierreSeat *winner, PierreSeat *loser, GObject *object, GParamSpec *pspec)
{
  if (is_debugging ())
    {
      g_autofree char *winner_label = pierre_seat_dup_label (winner);
      g_autofree char *loser_label = pierre_seat_dup_label (loser);

      g_debug ("%s takes over the property “%s” of a %s from %s", winner_label, pspec->name,
               G_OBJECT_TYPE_NAME (object), loser_label);
    }
}

/* A group does not count, since a save looks into it, and nor does a wait. */
static guint
count_unnamed (PierreSchedule *schedule)
{
  guint count = 0;

  for (PierreSeat *seat = pierre_schedule_get_first (schedule); seat != NULL;
       seat = pierre_seat_get_next (seat))
    {
      if (seat->inner != NULL)
        count += count_unnamed (seat->inner);
      else
        count += seat->name == NULL && pierre_seat_get_class (seat)->kind != NULL;
    }

  return count;
}

void
pierre_debug_save (PierreSchedule *schedule)
{
  guint count = is_debugging () ? count_unnamed (schedule) : 0;

  if (count > 0)
    g_debug ("A save leaves out %u unnamed %s; only those with a member-name are saved", count,
             count == 1 ? "member" : "members");
}

/* NOLINTEND(misc-no-recursion) */
