/* SPDX-License-Identifier: MIT */

#include "support.h"

static void
check_setter (GObject *object, GParamSpec *pspec)
{
  g_autofree char *signal = g_strconcat ("notify::", pspec->name, NULL);
  g_autoptr (PierreTickSource) source = test_source_new ();
  g_auto (GValue) value = G_VALUE_INIT;
  g_auto (GValue) read_back = G_VALUE_INIT;

  g_value_init (&value, pspec->value_type);

  if (G_VALUE_HOLDS_BOOLEAN (&value))
    g_value_set_boolean (&value, !G_PARAM_SPEC_BOOLEAN (pspec)->default_value);
  else if (G_VALUE_HOLDS_ENUM (&value))
    g_value_set_enum (&value, 1);
  else if (G_VALUE_HOLDS_UINT (&value))
    g_value_set_uint (&value, 7);
  else if (G_VALUE_HOLDS_DOUBLE (&value))
    g_value_set_double (&value, 0.3);
  else
    g_value_set_object (&value, source);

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
      const char *const made[] = { "seed", "timeline", "run-after", "run-before", NULL };

      g_object_get_property (object, pspecs[i]->name, &value);
      g_assert_true (g_strv_contains (made, pspecs[i]->name) ||
                     g_param_value_defaults (pspecs[i], &value));
      g_value_unset (&value);

      if ((pspecs[i]->flags & (G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY)) == G_PARAM_WRITABLE)
        check_setter (object, pspecs[i]);

      note_notifications (object);
      g_assert_finalize_object (object);
      assert_notes ("");
    }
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
  };

  g_test_init (&argc, &argv, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autofree char *path = g_strconcat ("/properties/", g_type_name (types[i]), NULL);

      g_test_add_data_func (path, GSIZE_TO_POINTER (types[i]), check_type);
    }

  return g_test_run ();
}
