/* SPDX-License-Identifier: MIT */

/* Describing a member, and with a timeline its tree. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

#include "pierre-engine-private.h"

#define MAX_LISTED 100

/* What a cause calls a timeline that is above the member. */
static char *
dup_subject (const PierreSeat *above)
{
  const char *noun = above->schedule != NULL || above->cut_off ? "group" : "timeline";

  return above->name != NULL ? g_strdup_printf ("the %s “%s” above it", noun, above->name)
                             : g_strdup_printf ("a %s above it", noun);
}

static void
add_causes (GString *causes, PierreSeat *seat, const char *subject)
{
  PierreDescription description = { .causes = causes, .subject = subject };

  if (seat->schedule == NULL && seat->cut_off)
    pierre_description_add_cause (
        &description,
        pierre_seat_get_home (seat) != NULL
            ? "was cancelled by a restore"
            : "was cancelled: by a call, by a take-over, or with its timeline, owner or widget");
  else if (seat->schedule == NULL && seat->inner == NULL)
    pierre_description_add_cause (&description, "is on no timeline");

  if (seat->paused)
    pierre_description_add_cause (&description, "is paused");

  pierre_seat_get_class (seat)->describe (pierre_seat_get_member (seat), &description);

  if (seat->schedule != NULL)
    {
      g_autofree char *above = dup_subject (seat->schedule->owner);

      add_causes (causes, seat->schedule->owner, above);
    }
}

static void
add_due (PierreDescription *description)
{
  if (description->due_ms == INFINITY)
    pierre_description_add_fact (description, "nothing due");
  else if (fabs (description->due_ms) < PIERRE_MIN_STEP_MS)
    pierre_description_add_fact (description, "due now");
  else if (description->due_ms > 0)
    pierre_description_add_fact (description, "due in " PIERRE_MS, description->due_ms);
  else
    pierre_description_add_fact (description, "overdue by " PIERRE_MS, -description->due_ms);
}

static double add_tree (GString *text, PierreSeat *seat, int indent, const char *causes);

/* Returns when the first member is due, in the time of @schedule. @text may be NULL. */
static double
add_members (GString *text, PierreSchedule *schedule, int indent)
{
  double due_ms = INFINITY;
  guint count = 0;

  for (PierreSeat *seat = pierre_schedule_get_first (schedule); seat != NULL;
       seat = pierre_seat_get_next (seat))
    {
      double own_ms = add_tree (count++ < MAX_LISTED ? text : NULL, seat, indent, "");
      double rate = seat->inner != NULL ? seat->inner->rate : !seat->paused;

      if (rate > 0)
        due_ms = MIN (due_ms, own_ms / rate);
    }

  if (text != NULL && count > MAX_LISTED)
    g_string_append_printf (text, "\n%*sand %u more", indent, "", count - MAX_LISTED);

  return due_ms;
}

/* Returns when the member is due, in its own time. @text may be NULL. */
static double
add_tree (GString *text, PierreSeat *seat, int indent, const char *causes)
{
  g_autoptr (GString) facts = text != NULL ? g_string_new (NULL) : NULL;
  g_autoptr (GString) members = text != NULL ? g_string_new (NULL) : NULL;
  PierreDescription description = { .facts = facts, .due_ms = INFINITY };

  if (seat->paused)
    pierre_description_add_fact (&description, "paused");

  pierre_seat_get_class (seat)->describe (pierre_seat_get_member (seat), &description);

  if (seat->inner != NULL)
    description.due_ms = add_members (members, seat->inner, indent + 2);

  add_due (&description);

  if (text != NULL)
    {
      g_autofree char *label = pierre_seat_dup_label (seat);

      g_string_append_printf (text, "%s%*s%s: %s%s%s", indent > 0 ? "\n" : "", indent, "", label,
                              facts->str, causes, members->str);
    }

  return description.due_ms;
}

/* NOLINTEND(misc-no-recursion) */

/**
 * pierre_member_describe:
 * @self: a member
 *
 * Describes @self for a person, who may be wondering why nothing happens.
 *
 * The first line has its type, its name, its state and when it is next due. That is in its own time,
 * which a pause holds and a [property@Timeline:time-scale] stretches. Then comes a line for each thing
 * that keeps time from it, such as a paused group, or a loop that was never started. For a timeline
 * the whole tree follows, indented, with the first 100 members of each timeline.
 *
 * The text is in English, and any release may change it. The call changes nothing, and runs no handler.
 *
 * Returns: (transfer full): the text, with no newline at its end
 *
 * Since: 1.3
 */
char *
pierre_member_describe (PierreMember *self)
{
  g_autoptr (GString) causes = NULL;
  GString *text;

  g_return_val_if_fail (PIERRE_IS_MEMBER (self), NULL);

  causes = g_string_new (NULL);
  text = g_string_new (NULL);
  add_causes (causes, pierre_member_get_seat (self), "it");
  add_tree (text, pierre_member_get_seat (self), 0, causes->str);

  return g_string_free (text, FALSE);
}
