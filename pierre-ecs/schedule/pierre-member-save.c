/* SPDX-License-Identifier: MIT */

/* Saving a member, and with a timeline the named members of its tree. */

/* NOLINTBEGIN(misc-no-recursion): the depth of a tree is limited */

#include "pierre-member-state-private.h"

/* How many members have each name, in a timeline and its unnamed groups. */
typedef GHashTable Counts;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Counts, g_hash_table_unref)

/* Stands for the count of a name that has been warned of. */
#define WARNED G_MAXUINT

/* For the entries of one timeline. */
typedef struct
{
  GVariantBuilder *list;
  guint depth;
  Counts *counts;
} Writer;

static guint
get_count (Counts *counts, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (counts, name));
}

static void
count_name (PierreSeat *seat, gpointer counts)
{
  g_hash_table_insert (counts, seat->name, GUINT_TO_POINTER (get_count (counts, seat->name) + 1));
}

static Counts *
count_names (PierreSchedule *schedule)
{
  Counts *counts = g_hash_table_new (g_str_hash, g_str_equal);

  pierre_schedule_foreach_named (schedule, count_name, counts);

  return counts;
}

/* Here and in add_members(), a former member is left out if a present one has its name. That can be
 * so if the two were in different unnamed groups. */
static void
save_marks (PierreSchedule *schedule, GVariantBuilder *builder)
{
  g_autoptr (GPtrArray) marks = pierre_schedule_list_former_members (schedule, TRUE);
  g_autoptr (Counts) counts = marks->len > 0 ? count_names (schedule) : NULL;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < marks->len; i++)
    {
      const PierreFormerMember *mark = marks->pdata[i];

      if (!g_hash_table_contains (counts, mark->name))
        g_ptr_array_add (names, mark->name);
    }

  if (names->len > 0)
    g_variant_builder_add (builder, "{sv}", PIERRE_MARKS_KEY,
                           g_variant_new_strv ((const char **) names->pdata, names->len));
}

/* A member's own state is its pause, and what its kind adds. */
static void
save_own (PierreSeat *seat, GVariantBuilder *builder)
{
  if (pierre_seat_get_class (seat)->kind != NULL)
    pierre_seat_get_class (seat)->save (pierre_seat_get_member (seat), builder);

  pierre_state_write (builder, pause_fields, &(gboolean){ seat->paused });
}

static GVariant *
save_for_list (PierreSeat *seat)
{
  GVariantBuilder builder;
  GVariant *state;

  pierre_state_begin (&builder);
  save_own (seat, &builder);

  if (seat->inner != NULL)
    save_marks (seat->inner, &builder);

  state = pierre_state_end (&builder);

  /* One block of bytes takes a tenth of the memory of a tree of values. */
  g_variant_get_data (state);

  return state;
}

static void
warn_of_shared_name (const char *name)
{
  g_warning ("Two members are named “%s”, so neither is saved. Rename one, or name its group.",
             name);
}

static void
add_absent (GVariantBuilder *list, const PierreFormerMember *former, guint depth)
{
  if (former->state == NULL)
    {
      warn_of_shared_name (former->name);
      return;
    }

  g_variant_builder_add (list, "(uss@a{sv})", depth, former->name, former->kind, former->state);

  for (guint i = 0; former->former_members != NULL && i < former->former_members->len; i++)
    add_absent (list, former->former_members->pdata[i], depth + 1);
}

static void add_members (GVariantBuilder *list, PierreSchedule *schedule, guint depth);

static void
add_present (PierreSeat *seat, gpointer data)
{
  const Writer *writer = data;
  guint count = get_count (writer->counts, seat->name);
  g_autoptr (GVariant) state = NULL;

  if (count > 1)
    {
      if (count != WARNED)
        warn_of_shared_name (seat->name);

      g_hash_table_insert (writer->counts, seat->name, GUINT_TO_POINTER (WARNED));
      return;
    }

  state = save_for_list (seat);
  g_variant_builder_add (writer->list, "(uss@a{sv})", writer->depth, seat->name,
                         pierre_seat_get_class (seat)->kind, state);

  if (seat->inner != NULL)
    add_members (writer->list, seat->inner, writer->depth + 1);
}

/* The members that ended with a widget come in the places that they had. */
static void
add_members (GVariantBuilder *list, PierreSchedule *schedule, guint depth)
{
  g_autoptr (GPtrArray) former_members = pierre_schedule_list_former_members (schedule, FALSE);
  g_autoptr (Counts) counts = count_names (schedule);
  PierreSeat *seat = pierre_schedule_get_first (schedule);
  Writer writer = { list, depth, counts };

  for (guint i = 0; i <= former_members->len; i++)
    {
      const PierreFormerMember *former = i < former_members->len ? former_members->pdata[i] : NULL;

      for (; seat != NULL && (former == NULL || pierre_seat_get_order (seat) <= former->order);
           seat = pierre_seat_get_next (seat))
        pierre_seat_foreach_named (seat, add_present, &writer);

      if (former != NULL && !g_hash_table_contains (counts, former->name))
        add_absent (list, former, depth);
    }
}

void
pierre_schedule_save_members (PierreSchedule *self, GVariantBuilder *builder)
{
  g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (PIERRE_LIST_TYPE));
  g_autoptr (GVariant) members = NULL;

  pierre_debug_save (self);
  add_members (&list, self, 0);
  members = g_variant_ref_sink (g_variant_builder_end (&list));

  if (g_variant_n_children (members) > 0)
    g_variant_builder_add (builder, "{sv}", PIERRE_LIST_KEY, members);

  save_marks (self, builder);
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

/* A group comes after its members, since its last state includes theirs. */
static void
keep_last_states (PierreSeat *seat)
{
  for (PierreSeat *member = seat->inner != NULL ? pierre_schedule_get_first (seat->inner) : NULL;
       member != NULL; member = pierre_seat_get_next (member))
    keep_last_states (member);

  if (seat->name != NULL && seat->schedule != NULL)
    pierre_seat_keep_last_state (seat, save_for_list (seat));
}

/* NOLINTEND(misc-no-recursion) */

void
pierre_member_end_with_widget (PierreMember *self, gboolean quietly)
{
  pierre_debug_end_with_widget (pierre_member_get_seat (self));
  keep_last_states (pierre_member_get_seat (self));
  pierre_seat_cancel (pierre_member_get_seat (self), quietly);
}

/**
 * pierre_member_save_state:
 * @self: a member
 *
 * Saves the settings and the progress of @self. Its handlers, its name and its owner are not part
 * of that. A handler may call it.
 *
 * The state of a timeline also holds that of each member with a [property@Member:member-name], their
 * order, and the names of those that you have cancelled. A group with no name is not saved itself, but
 * its named members are, as if they were on the nearest named timeline above it. If two members then
 * share a name, this warns, and saves neither.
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
