/* SPDX-License-Identifier: MIT */

#include "support.h"

#define N_ORDERS 50

static gboolean
is_settable (GParamSpec *pspec)
{
  return (pspec->flags & (G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY)) == G_PARAM_WRITABLE;
}

/* Returns a value that is not the default. @source serves for any object. */
static GValue
make_value (GParamSpec *pspec, PierreTickSource *source)
{
  GValue value = G_VALUE_INIT;

  g_value_init (&value, pspec->value_type);

  if (G_VALUE_HOLDS_BOOLEAN (&value))
    g_value_set_boolean (&value, !G_PARAM_SPEC_BOOLEAN (pspec)->default_value);
  else if (G_VALUE_HOLDS_ENUM (&value))
    g_value_set_enum (&value, 1);
  else if (G_VALUE_HOLDS_FLAGS (&value))
    g_value_set_flags (&value, 1);
  else if (G_VALUE_HOLDS_INT (&value))
    g_value_set_int (&value, 7);
  else if (G_VALUE_HOLDS_UINT (&value))
    g_value_set_uint (&value, 7);
  else if (G_VALUE_HOLDS_DOUBLE (&value))
    g_value_set_double (&value, 0.3);
  else if (G_VALUE_HOLDS_STRING (&value))
    g_value_set_string (&value, "name");
  else if (G_VALUE_HOLDS (&value, G_TYPE_DATE_TIME))
    g_value_take_boxed (&value, g_date_time_new_from_unix_utc (7));
  else if (G_VALUE_HOLDS (&value, G_TYPE_TIME_ZONE))
    g_value_take_boxed (&value, g_time_zone_new_utc ());
  else
    g_value_set_object (&value, source);

  g_param_value_validate (pspec, &value);

  return value;
}

static void
check_setter (GObject *object, GParamSpec *pspec)
{
  g_autofree char *signal = g_strconcat ("notify::", pspec->name, NULL);
  g_autoptr (PierreTickSource) source = test_source_new ();
  g_auto (GValue) value = make_value (pspec, source);
  g_auto (GValue) read_back = G_VALUE_INIT;

  if (is_refused_by_spring (object, pspec, &value))
    return;

  note_signal (object, signal, "notified");
  g_object_set_property (object, pspec->name, &value);
  g_object_set_property (object, pspec->name, &value);
  assert_notes ("notified");

  g_object_get_property (object, pspec->name, &read_back);
  g_assert_cmpint (g_param_values_cmp (pspec, &value, &read_back), ==, 0);
}

static void
check_type (gconstpointer data)
{
  GType type = GPOINTER_TO_SIZE (data);
  g_autoptr (GTypeClass) klass = g_type_class_ref (type);
  guint n_pspecs;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_CLASS (klass), &n_pspecs);

  for (guint i = 0; i < n_pspecs; i++)
    {
      GObject *object = g_object_new (type, NULL);
      GValue value = G_VALUE_INIT;

      /* These have no default that a GParamSpec can tell. */
      const char *const made[] = {
        "seed", "timeline", "run-after", "run-before", "next-due", NULL
      };

      /* An empty sequence has only one position, which is its end. */
      if (PIERRE_IS_TWEEN_SEQUENCE (object) && !g_str_equal (pspecs[i]->name, "duration-ms"))
        pierre_tween_sequence_append_pause (PIERRE_TWEEN_SEQUENCE (object), 1);

      g_object_get_property (object, pspecs[i]->name, &value);
      g_assert_true (g_strv_contains (made, pspecs[i]->name) ||
                     g_param_value_defaults (pspecs[i], &value));
      g_value_unset (&value);

      if (is_settable (pspecs[i]))
        check_setter (object, pspecs[i]);

      note_notifications (object);
      g_assert_finalize_object (object);
      assert_notes ("");
    }
}

/* The times are longer than the default duration, which would cut short a position or a remaining
 * time that is set ahead of its duration. */
static GValue
make_construct_value (GParamSpec *pspec, PierreTickSource *source)
{
  GValue value = make_value (pspec, source);

  if (G_VALUE_HOLDS_DOUBLE (&value) && g_str_has_suffix (pspec->name, "-ms"))
    g_value_set_double (&value, g_str_equal (pspec->name, "duration-ms") ? 9000 : 5000);

  return value;
}

/* Each of these takes a spring back to position 0. */
static gboolean
is_aim (GParamSpec *pspec)
{
  return pspec->owner_type == PIERRE_TYPE_SPRING && !g_str_equal (pspec->name, "duration-ms");
}

static void
check_order (GType type, GParamSpec **pspecs, guint n_pspecs)
{
  g_autoptr (PierreTickSource) source = test_source_new ();
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (GValue));
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GObject) object = NULL;

  g_array_set_clear_func (values, (GDestroyNotify) g_value_unset);

  for (guint i = 0; i < n_pspecs; i++)
    if (is_settable (pspecs[i]) && (type != PIERRE_TYPE_SPRING || is_aim (pspecs[i])))
      {
        GValue value = make_construct_value (pspecs[i], source);
        int place = g_test_rand_int_range (0, (int) names->len + 1);

        g_ptr_array_insert (names, place, (gpointer) pspecs[i]->name);
        g_array_insert_val (values, place, value);
      }

  object = g_object_new_with_properties (type, names->len, (const char **) names->pdata,
                                         (const GValue *) values->data);

  for (guint i = 0; i < names->len; i++)
    {
      GParamSpec *pspec =
          g_object_class_find_property (G_OBJECT_GET_CLASS (object), names->pdata[i]);
      g_auto (GValue) read_back = G_VALUE_INIT;

      g_object_get_property (object, pspec->name, &read_back);

      if (g_param_values_cmp (pspec, &g_array_index (values, GValue, i), &read_back) != 0)
        g_error ("%s did not keep its value", pspec->name);
    }
}

/* As GtkBuilder and the constructors of scripts do. */
static void
check_any_order (gconstpointer data)
{
  GType type = GPOINTER_TO_SIZE (data);
  g_autoptr (GTypeClass) klass = g_type_class_ref (type);
  guint n_pspecs;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_CLASS (klass), &n_pspecs);

  for (guint i = 0; i < N_ORDERS; i++)
    check_order (type, pspecs, n_pspecs);
}

int
main (int argc, char **argv)
{
  const GType types[] = {
    PIERRE_TYPE_MANUAL_TICK_SOURCE,
    PIERRE_TYPE_FIXED_INTERVAL_TICK_SOURCE,
    PIERRE_TYPE_FIXED_ACCUMULATOR_TICK_SOURCE,
    PIERRE_TYPE_SPAWNER,
    PIERRE_TYPE_TIMER,
    PIERRE_TYPE_TIMELINE,
    PIERRE_TYPE_SYSTEM,
    PIERRE_TYPE_TICK_RUNNER,
    PIERRE_TYPE_GAME_LOOP,
    PIERRE_TYPE_WALL_CLOCK_TICK_SOURCE,
    PIERRE_TYPE_REAL_TIME_LOOP,
    PIERRE_TYPE_TIMER_SET,
    PIERRE_TYPE_PLAYBACK,
    PIERRE_TYPE_TWEEN,
    PIERRE_TYPE_TWEEN_SEQUENCE,
    PIERRE_TYPE_SPRING,
    PIERRE_TYPE_CALENDAR_TICK_SOURCE,
  };

  g_test_init (&argc, &argv, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autofree char *path = g_strconcat ("/properties/", g_type_name (types[i]), NULL);
      g_autofree char *order_path = g_strconcat (path, "/in-any-order", NULL);

      g_test_add_data_func (path, GSIZE_TO_POINTER (types[i]), check_type);
      g_test_add_data_func (order_path, GSIZE_TO_POINTER (types[i]), check_any_order);
    }

  return g_test_run ();
}
