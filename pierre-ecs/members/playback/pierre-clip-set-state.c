/* SPDX-License-Identifier: MIT */

/* What is saved of the parts of a sequence: the start value of each, and how it stands. */

#include "base/pierre-state-private.h"
#include "pierre-clip-set-private.h"

#define KEY "properties"
#define ROW_TYPE "(usbmad)"

/* A start value that a restore is to write back to its property, because the saved sequence had not
 * reached that property yet. */
typedef struct
{
  GObject *object;
  PierreProperty *property;
  PierreValue value;
} Undo;

typedef struct
{
  PierreRank rank;
  gboolean sets;
  gboolean has_start;
  PierreValue start;
} Row;

static const char *const ranks[] = { "pending", "newest", "older" };

static const PierreField fields[] = {
  { KEY, PIERRE_FIELD_NESTED, .optional = TRUE, .type_string = "a" ROW_TYPE },
  { NULL },
};

static int
compare_serials (gconstpointer a, gconstpointer b)
{
  return pierre_part_compare (&a, &b);
}

/* In the order in which the sequence was given their properties. */
static GList *
list_parts (PierreClipSet *self)
{
  return g_list_sort (g_hash_table_get_values (self->parts), compare_serials);
}

void
pierre_clip_set_save (PierreClipSet *self, GVariantBuilder *builder)
{
  g_autoptr (GList) parts = list_parts (self);
  GVariantBuilder rows;

  if (parts == NULL)
    return;

  g_variant_builder_init (&rows, G_VARIANT_TYPE ("a" ROW_TYPE));

  for (GList *link = parts; link != NULL; link = link->next)
    {
      const PierrePart *part = link->data;

      g_variant_builder_add (&rows, "(usbm@ad)", part->serial, ranks[part->rank], part->sets,
                             part->track.has_start ? pierre_value_save (&part->track.start) : NULL);
    }

  g_variant_builder_add (builder, "{sv}", KEY, g_variant_builder_end (&rows));
}

static guint
get_serial (GVariant *rows, gsize index)
{
  guint serial;

  g_variant_get_child (rows, index, ROW_TYPE, &serial, NULL, NULL, NULL);

  return serial;
}

static gboolean
read_row (GVariant *rows, gsize index, const PierrePart *part, Row *row)
{
  g_autoptr (GVariant) start = NULL;
  const char *rank;

  g_variant_get_child (rows, index, "(u&sbm@ad)", NULL, &rank, &row->sets, &start);
  row->has_start = start != NULL;

  for (row->rank = 0; row->rank < PIERRE_N_RANKS && !g_str_equal (ranks[row->rank], rank);)
    row->rank++;

  return row->rank < PIERRE_N_RANKS &&
         (start == NULL ||
          pierre_value_restore (&row->start, start, pierre_value_get_length (part->target.pspec)));
}

static void
clear_undo (gpointer undo)
{
  g_object_unref (((Undo *) undo)->object);
}

static void
add_undo (PierreClipSet *self, const PierrePart *part)
{
  Undo undo = { g_object_ref (part->target.object), part->target.property, part->track.start };

  if (self->undos == NULL)
    {
      self->undos = g_array_new (FALSE, FALSE, sizeof undo);
      g_array_set_clear_func (self->undos, clear_undo);
    }

  g_array_append_val (self->undos, undo);
}

/* A part that is to set its property takes it in the round that ends the restore. */
static void
restore_part (PierrePart *part, const Row *row)
{
  if (part->target.holds && !row->sets && row->rank != PIERRE_RANK_OLDER)
    add_undo (part->clip_set, part);

  if (!row->sets)
    pierre_target_let_go (&part->target);

  (row->rank == PIERRE_RANK_NEWEST ? pierre_target_order : pierre_target_withdraw) (&part->target);
  pierre_track_set_start (&part->track, row->has_start ? &row->start : &part->track.start);
  part->track.has_start = row->has_start;
  pierre_part_set_standing (part, row->rank, row->sets);
}

/* Each row has the number of its property, in the order that the sequence was given them. Objects
 * that were gone by the save have left gaps in the numbers. An app may make all of the objects
 * again, or only the others, so both numberings are tried. */
static gboolean
match_rows (PierreClipSet *self, GVariant *rows, void (*func) (PierrePart *part, const Row *row))
{
  g_autoptr (GList) parts = list_parts (self);
  gsize count = g_variant_n_children (rows);
  GList *link = parts;

  for (gsize i = 0; i < count; i++)
    {
      gsize serial = count == self->n_made ? i : get_serial (rows, i);
      Row row;

      if (i > 0 && get_serial (rows, i) <= get_serial (rows, i - 1))
        return FALSE;

      while (link != NULL && ((PierrePart *) link->data)->serial < serial)
        link = link->next;

      if (link == NULL || ((PierrePart *) link->data)->serial != serial)
        continue;

      if (!read_row (rows, i, link->data, &row))
        return FALSE;

      if (func != NULL)
        func (link->data, &row);
    }

  return TRUE;
}

gboolean
pierre_clip_set_check (PierreClipSet *self, GVariant *state, GError **error)
{
  g_autoptr (GVariant) rows = NULL;

  return pierre_state_read (state, fields, &rows, error) &&
         pierre_state_check (rows == NULL || match_rows (self, rows, NULL), KEY, error);
}

/* A state with no rows means that the sequence had lost no property, and that each starts from the
 * value that it had when its first clip was added. */
static void
restore_default (PierrePart *self)
{
  const PierrePlayer *player = self->clip_set->player;
  Row row = { PIERRE_RANK_PENDING, FALSE, TRUE, self->track.start };

  if (pierre_player_has_begun (player))
    {
      row.rank = PIERRE_RANK_NEWEST;
      row.sets = pierre_track_is_reached (&self->track, pierre_player_get_position_ms (player));
    }

  restore_part (self, &row);
}

/* For a playhead that has been restored. */
void
pierre_clip_set_restore (PierreClipSet *self, GVariant *state)
{
  g_autoptr (GVariant) rows = NULL;
  g_autoptr (GList) parts = NULL;

  pierre_state_read (state, fields, &rows, NULL);

  if (rows != NULL)
    {
      match_rows (self, rows, restore_part);
      return;
    }

  parts = list_parts (self);

  for (GList *link = parts; link != NULL; link = link->next)
    restore_default (link->data);
}

/* Gives the start values back, unless the app has restored those properties itself. */
void
pierre_clip_set_end_restore (PierreClipSet *self)
{
  g_autoptr (GArray) undos = g_steal_pointer (&self->undos);

  for (guint i = 0; undos != NULL && i < undos->len; i++)
    {
      const Undo *undo = &g_array_index (undos, Undo, i);

      if (undo->property->holder == NULL && !pierre_property_reread (undo->property))
        pierre_property_write (undo->property, &undo->value);
    }
}
