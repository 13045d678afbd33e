/* SPDX-License-Identifier: MIT */

#include "pierre-countdowns-private.h"

#include "base/pierre-state-private.h"

/* The saved state is a table, with an array for each column and a row for each countdown, in the
 * order started. What has fallen due in an unfinished tick has a row too: that of a countdown with
 * no period, which has been due once. Only then is there a column of the times due. */

#define IDS_KEY "ids"
#define REMAINING_KEY "remaining-ms"
#define PERIODS_KEY "periods-ms"
#define TIMES_DUE_KEY "times-due"

typedef struct
{
  GVariant *ids;
  GVariant *remaining;
  GVariant *periods;
  GVariant *times_due;
} Columns;

/* What pierre_time_split() gives. */
typedef struct
{
  double nearest;
  double rest;
} SavedTime;

static const PierreField fields[] = {
  PIERRE_FIELD_INIT (IDS_KEY, NESTED, Columns, ids, .type_string = "au"),
  PIERRE_FIELD_INIT (REMAINING_KEY, NESTED, Columns, remaining, .type_string = "a(dd)"),
  PIERRE_FIELD_INIT (PERIODS_KEY, NESTED, Columns, periods, .type_string = "ad"),
  PIERRE_NESTED_FIELD (TIMES_DUE_KEY, Columns, times_due, "aq"),
  { NULL },
};

static void
columns_clear (Columns *columns)
{
  g_clear_pointer (&columns->ids, g_variant_unref);
  g_clear_pointer (&columns->remaining, g_variant_unref);
  g_clear_pointer (&columns->periods, g_variant_unref);
  g_clear_pointer (&columns->times_due, g_variant_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Columns, columns_clear)

/* Saving */

/* Rows are numbered through the list of those due, and then through the queue. */
static PierreCountdown
get_row (const PierreCountdowns *self, gsize row)
{
  const PierreDue *due;

  if (row >= self->due.length)
    return self->queue.countdowns[row - self->due.length];

  due = &self->due.items[row];

  return (PierreCountdown){
    .deadline = due->deadline,
    .period_ms = PIERRE_NO_PERIOD,
    .order = due->order,
    .id = due->id,
    .tick = self->tick,
    .times_due = 1,
  };
}

/* Lists the numbers of the rows as ids. All have one deadline, so they sort by the order
 * started. */
static PierreDueList
list_rows (PierreCountdowns *self)
{
  PierreDueList rows = { 0 };

  pierre_countdowns_withdraw_stopped (self);

  for (guint32 row = 0; row < self->due.length + self->queue.length; row++)
    if (row < self->due.length ||
        pierre_countdown_queue_exists (&self->queue, row - self->due.length))
      pierre_due_list_add (&rows, PIERRE_TIME_ZERO, get_row (self, row).order, row);

  pierre_due_list_sort (&rows);

  return rows;
}

static GVariant *
new_column (const char *type, gconstpointer values, gsize length, gsize size)
{
  return g_variant_ref_sink (
      g_variant_new_fixed_array (G_VARIANT_TYPE (type), values, length, size));
}

void
pierre_countdowns_save (PierreCountdowns *self, GVariantBuilder *builder)
{
  PierreDueList rows = list_rows (self);
  g_autofree guint32 *ids = g_new (guint32, rows.length);
  g_autofree SavedTime *remaining = g_new (SavedTime, rows.length);
  g_autofree double *periods = g_new (double, rows.length);
  g_autofree guint16 *times_due = g_new (guint16, rows.length);
  g_auto (Columns) columns = { NULL };

  for (gsize i = 0; i < rows.length; i++)
    {
      PierreCountdown row = get_row (self, rows.items[i].id);

      ids[i] = row.id;
      remaining[i].nearest = pierre_time_split (
          pierre_time_limit (pierre_time_subtract (row.deadline, self->now)), &remaining[i].rest);
      times_due[i] = pierre_countdowns_get_times_due (self, &row);

      /* This is the period after rounding to a time, so it is never a subnormal number, which
       * GVariant cannot parse. */
      periods[i] = pierre_time_to_ms (pierre_time_from_ms (row.period_ms));
    }

  columns.ids = new_column ("u", ids, rows.length, sizeof *ids);
  columns.remaining = new_column ("(dd)", remaining, rows.length, sizeof *remaining);
  columns.periods = new_column ("d", periods, rows.length, sizeof *periods);

  if (self->due.length > 0)
    columns.times_due = new_column ("q", times_due, rows.length, sizeof *times_due);

  pierre_state_write (builder, fields, &columns);
  pierre_due_list_clear (&rows);
}

/* Loading */

static inline gboolean
has_fallen_due (const PierreCountdown *row)
{
  return row->period_ms == PIERRE_NO_PERIOD && row->times_due > 0;
}

/* Sets the deadline of @row, and returns whether it can have that one. */
static gboolean
load_deadline (PierreCountdown *row, SavedTime saved, PierreTime now)
{
  PierreTime remaining;

  if (!(ABS (saved.nearest) <= PIERRE_MAX_DURATION_MS &&
        ABS (saved.rest) <= PIERRE_MAX_DURATION_MS))
    return FALSE;

  remaining =
      pierre_time_add (pierre_time_from_ms (saved.nearest), pierre_time_from_ms (saved.rest));
  row->deadline = pierre_time_add (now, remaining);

  if (!pierre_time_equal (remaining, pierre_time_limit (remaining)))
    return FALSE;

  if (row->period_ms != PIERRE_NO_PERIOD)
    return pierre_time_is_reached_by (remaining, pierre_time_from_ms (row->period_ms));

  return !has_fallen_due (row) || pierre_time_is_reached (remaining);
}

static gboolean
load_row (PierreCountdowns *self, PierreCountdown *row, SavedTime remaining, GError **error)
{
  gboolean is_period = row->period_ms >= 0 && row->period_ms <= PIERRE_MAX_DURATION_MS;

  if (!pierre_state_check (is_period || row->period_ms == PIERRE_NO_PERIOD, PERIODS_KEY, error) ||
      !pierre_state_check (row->times_due <= pierre_countdown_get_max_times_due (row),
                           TIMES_DUE_KEY, error) ||
      !pierre_state_check (load_deadline (row, remaining, self->now), REMAINING_KEY, error) ||
      !pierre_state_check (has_fallen_due (row) || pierre_countdowns_lookup (self, row->id) == NULL,
                           IDS_KEY, error))
    return FALSE;

  if (has_fallen_due (row))
    pierre_due_list_add (&self->due, row->deadline, row->order, row->id);
  else
    pierre_countdowns_add (self, row);

  return TRUE;
}

static gboolean
check_length (GVariant *column, gsize length, const char *key, GError **error)
{
  return pierre_state_check (column == NULL || g_variant_n_children (column) == length, key, error);
}

static gconstpointer
get_values (GVariant *column, gsize size)
{
  gsize length;

  return column != NULL ? g_variant_get_fixed_array (column, &length, size) : NULL;
}

static gboolean
load_rows (PierreCountdowns *self, const Columns *columns, gsize length, GError **error)
{
  const guint32 *ids = get_values (columns->ids, sizeof *ids);
  const SavedTime *remaining = get_values (columns->remaining, sizeof *remaining);
  const double *periods = get_values (columns->periods, sizeof *periods);
  const guint16 *times_due = get_values (columns->times_due, sizeof *times_due);
  guint64 n_periods = 0, n_repeats = 0;

  for (gsize i = 0; i < length; i++)
    {
      PierreCountdown row = {
        .period_ms = periods[i],
        .order = self->n_started++,
        .id = ids[i],
        .tick = self->tick,
        .times_due = times_due != NULL ? times_due[i] : 0,
      };

      if (!load_row (self, &row, remaining[i], error))
        return FALSE;

      n_periods += has_fallen_due (&row) ? 0 : row.times_due;
      n_repeats += MAX (row.times_due, 1) - 1;
    }

  self->n_repeats = MIN (n_repeats, PIERRE_MAX_REPEATS);

  /* Each time that a repeating countdown has been due has a row of its own. */
  return pierre_state_check (n_periods <= self->due.length, TIMES_DUE_KEY, error);
}

/* Fills @self, which is empty, from a state that has been opened. On failure it is partly
 * filled. */
gboolean
pierre_countdowns_load (PierreCountdowns *self, GVariant *state, GError **error)
{
  g_auto (Columns) columns = { NULL };
  gsize length;

  if (!pierre_state_read (state, fields, &columns, error))
    return FALSE;

  length = g_variant_n_children (columns.ids);

  return check_length (columns.remaining, length, REMAINING_KEY, error) &&
         check_length (columns.periods, length, PERIODS_KEY, error) &&
         check_length (columns.times_due, length, TIMES_DUE_KEY, error) &&
         load_rows (self, &columns, length, error);
}
