/* SPDX-License-Identifier: MIT */

#include "dot.h"

enum
{
  PROP_X = 1,
  PROP_Y,
  PROP_LEVEL,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (TestDot, test_dot, G_TYPE_OBJECT)

static void
test_dot_get_property (GObject *object, guint prop_id, GValue *value, GParamSpec *pspec)
{
  TestDot *self = (TestDot *) object;

  if (prop_id == PROP_LEVEL)
    g_value_set_int (value, self->level);
  else
    g_value_set_double (value, prop_id == PROP_X ? self->x : self->y);
}

static void
test_dot_set_property (GObject *object, guint prop_id, const GValue *value, GParamSpec *pspec)
{
  TestDot *self = (TestDot *) object;

  self->sets++;

  if (prop_id == PROP_LEVEL)
    self->level = g_value_get_int (value);
  else
    *(prop_id == PROP_X ? &self->x : &self->y) = g_value_get_double (value);
}

static void
test_dot_class_init (TestDotClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = test_dot_get_property;
  object_class->set_property = test_dot_set_property;

  props[PROP_X] = g_param_spec_double ("x", NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags);
  props[PROP_Y] = g_param_spec_double ("y", NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags);
  props[PROP_LEVEL] = g_param_spec_int ("level", NULL, NULL, 0, 10, 0, flags);
  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
test_dot_init (TestDot *self)
{
}

TestDot *
test_dot_new (void)
{
  return g_object_new (TEST_TYPE_DOT, NULL);
}

GPtrArray *
test_dot_new_many (guint count)
{
  GPtrArray *dots = g_ptr_array_new_with_free_func (g_object_unref);

  while (dots->len < count)
    g_ptr_array_add (dots, test_dot_new ());

  return dots;
}
