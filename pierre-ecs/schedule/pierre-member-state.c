/* SPDX-License-Identifier: MIT */

/* Saving and restoring a member, and with a timeline the named members of its tree. */

#include "base/pierre-i18n-private.h"
#include "base/pierre-state-private.h"
#include "pierre-engine-private.h"

/* The named members of a timeline and of its named groups, each group followed by its own: a depth,
 * a name, a kind and a state. The list is flat because GVariant refuses values that nest as deeply
 * as timelines may. */
#define LIST_KEY "members"
#define LIST_TYPE "a(ussa{sv})"

static const PierreField list_fields[] = {
  { .key = LIST_KEY, .kind = PIERRE_FIELD_NESTED, .optional = TRUE, .type_string = LIST_TYPE },
  { NULL },
};

static const PierreField pause_fields[] = {
  { .key = "paused", .kind = PIERRE_FIELD_BOOLEAN, .max = TRUE, .optional = TRUE },
  { NULL },
};

/* Where a reading of the list has come to: the schedule that each depth now stands for. */
typedef struct
{
  PierreSchedule *schedules[PIERRE_MAX_DEPTH + 1];
  guint n_schedules;
} Path;

/* These three are for a member's own state: its pause, and what its kind adds. */
static void
save_own (PierreSeat *seat, GVariantBuilder *builder)
{
  if (pierre_seat_get_class (seat)->kind != NULL)
    pierre_seat_get_class (seat)->save (pierre_seat_get_member (seat), builder);

  pierre_state_write (builder, pause_fields, &(gboolean){ seat->paused });
}

static gboolean
check_own (PierreSeat *seat, GVariant *state, GError **error)
{
  return pierre_state_open (state, error) &&
         pierre_state_read (state, pause_fields, &(gboolean){ FALSE }, error) &&
         (pierre_seat_get_class (seat)->kind == NULL ||
          pierre_seat_get_class (seat)->check (pierre_seat_get_member (seat), state, error));
}

static void
restore_own (PierreSeat *seat, GVariant *state)
{
  gboolean paused;

  pierre_state_read (state, pause_fields, &paused, NULL);
  pierre_member_change_pause (pierre_seat_get_member (seat), paused);

  if (pierre_seat_get_class (seat)->kind != NULL)
    pierre_seat_get_class (seat)->restore (pierre_seat_get_member (seat), state);
}

static void /* NOLINTNEXTLINE(misc-no-recursion): the depth of a tree is limited */
add_members (GVariantBuilder *list, PierreSchedule *schedule, guint depth)
{
  for (PierreSeat *seat = pierre_schedule_get_first (schedule); seat != NULL;
       seat = pierre_seat_get_next (seat))
    {
      const char *kind = pierre_seat_get_class (seat)->kind;
      g_autoptr (GVariant) state = NULL;
      GVariantBuilder builder;

      if (seat->name == NULL || kind == NULL)
        continue;

      pierre_state_begin (&builder);
      save_own (seat, &builder);
      state = pierre_state_end (&builder);

      /* One block of bytes takes a tenth of the memory of a tree of values. */
      g_variant_get_data (state);
      g_variant_builder_add (list, "(uss@a{sv})", depth, seat->name, kind, state);

      if (seat->inner != NULL)
        add_members (list, seat->inner, depth + 1);
    }
}

void
pierre_schedule_save_members (PierreSchedule *self, GVariantBuilder *builder)
{
  g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (LIST_TYPE));

  if (self->names == NULL || g_hash_table_size (self->names) == 0)
    return;

  add_members (&list, self, 0);
  g_variant_builder_add (builder, "{sv}", LIST_KEY, g_variant_builder_end (&list));
}

/* Finds the member that the next entry of the list is for. */
static PierreSeat *
find_seat (Path *path, GVariant *entry, GError **error)
{
  const char *name, *kind, *own_kind;
  PierreSeat *seat;
  guint depth;

  g_variant_get (entry, "(u&s&s@a{sv})", &depth, &name, &kind, NULL);

  if (!pierre_state_check (depth < path->n_schedules, LIST_KEY, error))
    return NULL;

  seat = pierre_schedule_find_seat (path->schedules[depth], name);
  own_kind = seat != NULL ? pierre_seat_get_class (seat)->kind : NULL;

  if (own_kind == NULL)
    {
      g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_MISSING_KEY,
                   _("The saved state has a member named “%s”, which the timeline lacks"), name);
      return NULL;
    }

  if (!g_str_equal (kind, own_kind))
    {
      g_set_error (error, PIERRE_STATE_ERROR, PIERRE_STATE_ERROR_WRONG_TYPE,
                   _("The member “%s” in the saved state has type “%s” instead of “%s”"), name,
                      kind, own_kind);
      return NULL;
    }

  path->n_schedules = depth + 1;

  if (seat->inner != NULL)
    path->schedules[path->n_schedules++] = seat->inner;

  return seat;
}

/* Adds to an error the names of the groups that @entry is in. */
static gboolean
fail_in (const Path *path, GVariant *entry, GError **error)
{
  guint depth;

  g_variant_get_child (entry, 0, "u", &depth);

  for (depth = depth < path->n_schedules ? depth : 0; depth > 0; depth--)
    g_prefix_error (error, _("In the member “%s”: "), path->schedules[depth]->owner->name);

  return FALSE;
}

gboolean
pierre_schedule_check_members (PierreSchedule *self, GVariant *dict, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GVariant) members = NULL;
  Path path = { { self }, 1 };

  if (!pierre_state_read (dict, list_fields, &members, error))
    return FALSE;

  for (gsize i = 0; members != NULL && i < g_variant_n_children (members); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (members, i);
      g_autoptr (GVariant) state = g_variant_get_child_value (entry, 3);
      PierreSeat *seat = find_seat (&path, entry, error);

      if (seat == NULL)
        return fail_in (&path, entry, error);

      if (!pierre_state_check (g_hash_table_add (seen, seat), LIST_KEY, error) ||
          !check_own (seat, state, error))
        {
          g_prefix_error (error, _("In the member “%s”: "), seat->name);
          return fail_in (&path, entry, error);
        }
    }

  return TRUE;
}

static void
thaw (gpointer seat)
{
  GObject *member = G_OBJECT (pierre_seat_get_member (seat));

  pierre_seat_tell (seat, PIERRE_NEWS_RESTORED);
  g_object_thaw_notify (member);
  g_object_unref (member);
}

static void
freeze (GPtrArray *frozen, PierreSeat *seat)
{
  g_object_freeze_notify (g_object_ref (G_OBJECT (pierre_seat_get_member (seat))));
  g_ptr_array_add (frozen, seat);
}

/* Begins a restore with an array of seats, of which @self is the first. The notifications of their
 * members are frozen until the array is freed, so that no handler sees a restore that is half done. */
GPtrArray *
pierre_member_freeze (PierreMember *self)
{
  GPtrArray *frozen = g_ptr_array_new_with_free_func (thaw);

  freeze (frozen, pierre_member_get_seat (self));

  return frozen;
}

/* For a state that has been checked. */
void
pierre_schedule_restore_members (PierreSchedule *self, GVariant *dict, GPtrArray *frozen)
{
  g_autoptr (GVariant) members = g_variant_lookup_value (dict, LIST_KEY, NULL);
  gsize n_members = members != NULL ? g_variant_n_children (members) : 0;
  Path path = { { self }, 1 };

  for (gsize i = 0; i < n_members; i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (members, i);
      g_autoptr (GVariant) state = g_variant_get_child_value (entry, 3);
      PierreSeat *seat = find_seat (&path, entry, NULL);

      freeze (frozen, seat);
      restore_own (seat, state);
    }

  /* They are the last of the frozen seats. */
  for (gsize i = 1; i <= n_members; i++)
    {
      PierreSeat *seat = g_ptr_array_index (frozen, frozen->len - i);

      pierre_schedule_move_to_front (seat->schedule, seat);
      pierre_seat_replan (seat);
    }
}

/* Adds to a state that has been begun. */
void
pierre_member_save (PierreMember *self, GVariantBuilder *builder)
{
  PierreSeat *seat = pierre_member_get_seat (self);

  save_own (seat, builder);

  if (seat->inner != NULL)
    pierre_schedule_save_members (seat->inner, builder);
}

gboolean
pierre_member_check (PierreMember *self, GVariant *state, GError **error)
{
  PierreSeat *seat = pierre_member_get_seat (self);

  return check_own (seat, state, error) &&
         (seat->inner == NULL || pierre_schedule_check_members (seat->inner, state, error));
}

/* For a state that has been checked. Returns the frozen seats of @self and of the members restored
 * with it. */
GPtrArray *
pierre_member_restore (PierreMember *self, GVariant *state)
{
  PierreSeat *seat = pierre_member_get_seat (self);
  GPtrArray *frozen = pierre_member_freeze (self);

  /* First, so that a timeline and all its members are restored at one time. */
  pierre_seat_note_change (seat);
  restore_own (seat, state);

  if (seat->inner != NULL)
    pierre_schedule_restore_members (seat->inner, state, frozen);

  pierre_seat_replan (seat);

  return frozen;
}

/**
 * pierre_member_save_state:
 * @self: a member
 *
 * Saves the settings and the progress of @self. Its handlers, its name and its owner are not part
 * of that. A handler may call it.
 *
 * The state of a timeline also holds that of each member with a [property@Member:member-name], and
 * their order. A group with no name is left out, along with everything in it.
 *
 * Returns: (transfer full): the state, of type `a{sv}`
 *
 * Since: 1.1
 */
GVariant *
pierre_member_save_state (PierreMember *self)
{
  GVariantBuilder builder;

  g_return_val_if_fail (PIERRE_IS_MEMBER (self), NULL);

  pierre_state_begin (&builder);
  pierre_member_save (self, &builder);

  return pierre_state_end (&builder);
}

/**
 * pierre_member_restore_state:
 * @self: a member
 * @state: what [method@Member.save_state] returned; it is consumed if it is floating
 * @error: return location for a [error@StateError]
 *
 * Makes @self go on exactly as the saved member would have. On failure nothing changes.
 *
 * To restore a timeline, first make its named members, with their handlers, in any order. Each gets
 * its saved state, and they take their saved order, ahead of any other members. A saved name that
 * no member has is a %PIERRE_STATE_ERROR_MISSING_KEY, and one that a member of another type has is
 * a %PIERRE_STATE_ERROR_WRONG_TYPE.
 *
 * Returns: whether @state was accepted
 *
 * Since: 1.1
 */
gboolean
pierre_member_restore_state (PierreMember *self, GVariant *state, GError **error)
{
  g_autoptr (GVariant) dict = NULL;

  g_return_val_if_fail (PIERRE_IS_MEMBER (self), FALSE);
  g_return_val_if_fail (state != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  dict = g_variant_ref_sink (state);

  if (!pierre_member_check (self, dict, error))
    return FALSE;

  g_ptr_array_unref (pierre_member_restore (self, dict));

  return TRUE;
}
