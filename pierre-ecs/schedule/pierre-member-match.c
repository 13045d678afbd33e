/* SPDX-License-Identifier: MIT */

/* Finds the members that the names in a saved state stand for. */

#include "base/pierre-i18n-private.h"
#include "pierre-member-state-private.h"

static const PierreField list_fields[] = {
  { .key = PIERRE_LIST_KEY,
    .kind = PIERRE_FIELD_NESTED,
    .optional = TRUE,
    .type_string = PIERRE_LIST_TYPE },
  { NULL },
};

static const PierreField marks_fields[] = {
  { .key = PIERRE_MARKS_KEY, .kind = PIERRE_FIELD_NESTED, .optional = TRUE, .type_string = "as" },
  { NULL },
};

/* A timeline of the state. */
typedef struct
{
  PierreSchedule *schedule;
  GHashTable *names; /* that the state has marked or listed for it so far */
  GHashTable *index; /* made when it is first needed */
} Level;

/* Where a reading of the list has come to: the timeline that each depth now stands for. */
typedef struct
{
  Level levels[PIERRE_MAX_DEPTH + 1];
  guint n_levels;
} Path;

static void
add_to_index (gpointer name, gpointer seat, gpointer index)
{
  GPtrArray *seats = g_hash_table_lookup (index, name);

  if (seats == NULL)
    {
      seats = g_ptr_array_new ();
      g_hash_table_insert (index, name, seats);
    }

  g_ptr_array_add (seats, seat);
}

static void
index_timeline (PierreSchedule *schedule, gpointer index)
{
  if (schedule->names != NULL)
    g_hash_table_foreach (schedule->names, add_to_index, index);

  if (schedule->set_aside != NULL)
    g_hash_table_foreach (schedule->set_aside, add_to_index, index);
}

GHashTable *
pierre_schedule_index_names (PierreSchedule *self)
{
  GHashTable *index =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);

  pierre_schedule_foreach_unnamed (self, index_timeline, index);

  return index;
}

/* Returns how many of @seats are on a timeline, or how many are not, and sets @found to one. */
static guint
count_seats (const GPtrArray *seats, gboolean on_timeline, PierreSeat **found)
{
  guint count = 0;

  for (guint i = 0; seats != NULL && i < seats->len; i++)
    if (pierre_seat_is_on_timeline (seats->pdata[i]) == on_timeline)
      {
        *found = seats->pdata[i];
        count++;
      }

  return count;
}

/* It looks on the timeline itself, then in its unnamed groups, and then at what is set aside. */
static PierreSeat *
find_seat (Level *level, const char *name, GError **error)
{
  PierreSeat *seat = pierre_schedule_find_seat (level->schedule, name);
  const GPtrArray *seats;
  guint count;

  if (seat != NULL)
    return seat;

  if (level->index == NULL)
    level->index = pierre_schedule_index_names (level->schedule);

  seats = g_hash_table_lookup (level->index, name);
  count = count_seats (seats, TRUE, &seat);

  if (count == 0)
    count = count_seats (seats, FALSE, &seat);

  if (count == 0)
    g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_MISSING_KEY,
                 _("The saved state has a member named “%s”, which the timeline lacks"), name);
  else if (count > 1)
    g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_MISSING_KEY,
                 _("The saved state has one member named “%s”, and the timeline has several"),
                    name);

  return count == 1 ? seat : NULL;
}

static gboolean
check_kind (PierreSeat *seat, const char *kind, GError **error)
{
  const char *own_kind = pierre_seat_get_class (seat)->kind;

  if (g_strcmp0 (kind, own_kind) == 0)
    return TRUE;

  g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_WRONG_TYPE,
               _("The member “%s” in the saved state has type “%s” instead of “%s”"), seat->name,
                  kind, own_kind);

  return FALSE;
}

/* A timeline's state tells of each name once. */
static gboolean
take_name (Level *level, const char *name, const char *key, GError **error)
{
  return pierre_state_check (g_hash_table_add (level->names, g_strdup (name)), key, error);
}

static void
leave_levels (Path *path, guint n_levels)
{
  while (path->n_levels > n_levels)
    {
      Level *level = &path->levels[--path->n_levels];

      g_hash_table_unref (level->names);
      g_clear_pointer (&level->index, g_hash_table_unref);
    }
}

static gboolean
enter_level (Path *path, PierreSchedule *schedule, GVariant *state, GError **error)
{
  Level *level = &path->levels[path->n_levels++];
  g_autoptr (GVariant) marks = NULL;
  g_autofree const char **names = NULL;

  *level = (Level){ schedule, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };

  if (!pierre_state_read (state, marks_fields, &marks, error))
    return FALSE;

  if (marks == NULL)
    return TRUE;

  if (!pierre_state_check (g_variant_n_children (marks) <= PIERRE_MAX_MARKS, PIERRE_MARKS_KEY,
                           error))
    return FALSE;

  names = g_variant_get_strv (marks, NULL);

  for (guint i = 0; names[i] != NULL; i++)
    if (!take_name (level, names[i], PIERRE_MARKS_KEY, error))
      return FALSE;

  return TRUE;
}

/* Fills in @match for the next entry of the list. */
static gboolean
match_entry (Path *path, GVariant *entry, PierreCheckFunc check, PierreMatch *match, GError **error)
{
  const char *name, *kind;
  guint depth;

  g_variant_get (entry, "(u&s&s@a{sv})", &depth, &name, &kind, &match->state);

  if (!pierre_state_check (depth < path->n_levels, PIERRE_LIST_KEY, error))
    {
      leave_levels (path, 1);
      return FALSE;
    }

  leave_levels (path, depth + 1);
  match->seat = find_seat (&path->levels[depth], name, error);

  if (match->seat == NULL || !check_kind (match->seat, kind, error))
    return FALSE;

  if (take_name (&path->levels[depth], name, PIERRE_LIST_KEY, error) &&
      (check == NULL || check (match->seat, match->state, error)) &&
      (match->seat->inner == NULL || enter_level (path, match->seat->inner, match->state, error)))
    return TRUE;

  leave_levels (path, depth + 1);
  g_prefix_error (error, _("In the member “%s”: "), name);

  return FALSE;
}

static void
clear_match (gpointer match)
{
  g_clear_pointer (&((PierreMatch *) match)->state, g_variant_unref);
}

GArray *
pierre_schedule_match_members (PierreSchedule *self,
                               GVariant *dict,
                               PierreCheckFunc check,
                               GError **error)
{
  g_autoptr (GArray) matches = g_array_new (FALSE, FALSE, sizeof (PierreMatch));
  g_autoptr (GVariant) list = NULL;
  Path path = { .n_levels = 0 };
  gboolean valid =
      enter_level (&path, self, dict, error) && pierre_state_read (dict, list_fields, &list, error);

  g_array_set_clear_func (matches, clear_match);

  for (gsize i = 0; valid && list != NULL && i < g_variant_n_children (list); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (list, i);
      PierreMatch match = { NULL };

      valid = match_entry (&path, entry, check, &match, error);
      g_array_append_val (matches, match);
    }

  /* An error also names the groups that it is in. */
  for (guint depth = path.n_levels - 1; !valid && depth > 0; depth--)
    g_prefix_error (error, _("In the member “%s”: "), path.levels[depth].schedule->owner->name);

  leave_levels (&path, 0);

  return valid ? g_steal_pointer (&matches) : NULL;
}
