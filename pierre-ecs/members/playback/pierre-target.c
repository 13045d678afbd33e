/* SPDX-License-Identifier: MIT */

#include "pierre-target-private.h"

#include <math.h>

#include "pierre-playback.h"
#include "schedule/pierre-member-private.h"

/* An object has a queue of its targets under this key, the newest first. */
static G_DEFINE_QUARK (PierreTargets, targets);

static inline PierreTarget *
target_of_link (GList *link)
{
  return G_STRUCT_MEMBER_P (link, -G_STRUCT_OFFSET (PierreTarget, link));
}

static gboolean
is_number (GParamSpec *pspec)
{
  return G_IS_PARAM_SPEC_DOUBLE (pspec) || G_IS_PARAM_SPEC_FLOAT (pspec) ||
         G_IS_PARAM_SPEC_CHAR (pspec) || G_IS_PARAM_SPEC_UCHAR (pspec) ||
         G_IS_PARAM_SPEC_INT (pspec) || G_IS_PARAM_SPEC_UINT (pspec) ||
         G_IS_PARAM_SPEC_LONG (pspec) || G_IS_PARAM_SPEC_ULONG (pspec) ||
         G_IS_PARAM_SPEC_INT64 (pspec) || G_IS_PARAM_SPEC_UINT64 (pspec);
}

/* Returns NULL, with a critical in the name of @function, unless the property can be moved. */
GParamSpec *
pierre_property_find (GObject *object, const char *name, const char *function)
{
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), name);

  if (pspec != NULL && is_number (pspec) &&
      (pspec->flags & (G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY)) == G_PARAM_READWRITE)
    return pspec;

  g_critical ("%s: %s has no property “%s” that is a readable and writable number", function,
              G_OBJECT_TYPE_NAME (object), name);

  return NULL;
}

double
pierre_property_read (GObject *object, GParamSpec *pspec)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_DOUBLE);
  g_object_get_property (object, pspec->name, &value);

  return g_value_get_double (&value);
}

/* Sets the nearest value that the property can have, unless it has that already. The limits are
 * compared as doubles but set as they are, since a double cannot hold the largest 64-bit numbers. A
 * handler of the property may free @self. */
void
pierre_target_set (PierreTarget *self, double value)
{
#define SET(Spec, ctype)                                               \
  G_STMT_START                                                         \
  {                                                                    \
    const Spec *spec = (const Spec *) self->pspec;                     \
    ctype nearest = value <= (double) spec->minimum   ? spec->minimum  \
                    : value >= (double) spec->maximum ? spec->maximum  \
                                                      : (ctype) value; \
                                                                       \
    if (self->value == (double) nearest)                               \
      return;                                                          \
                                                                       \
    self->value = (double) nearest;                                    \
    g_object_set (self->object, self->pspec->name, nearest, NULL);     \
    return;                                                            \
  }                                                                    \
  G_STMT_END

  if (G_LIKELY (self->pspec->value_type == G_TYPE_DOUBLE))
    SET (GParamSpecDouble, double);

  if (self->pspec->value_type == G_TYPE_FLOAT)
    SET (GParamSpecFloat, float);

  value = round (value);

  switch (self->pspec->value_type)
    {
    case G_TYPE_CHAR:
      SET (GParamSpecChar, gint8);
    case G_TYPE_UCHAR:
      SET (GParamSpecUChar, guint8);
    case G_TYPE_INT:
      SET (GParamSpecInt, int);
    case G_TYPE_UINT:
      SET (GParamSpecUInt, guint);
    case G_TYPE_LONG:
      SET (GParamSpecLong, long);
    case G_TYPE_ULONG:
      SET (GParamSpecULong, gulong);
    case G_TYPE_INT64:
      SET (GParamSpecInt64, gint64);
    default:
      SET (GParamSpecUInt64, guint64);
    }

#undef SET
}

static void
lose (PierreTarget *self, gboolean taken_over)
{
  pierre_target_unbind (self);
  self->funcs->lost (self, taken_over);
}

static void
on_object_disposed (gpointer data, GObject *object)
{
  GQueue *targets = data;

  while (targets->head != NULL)
    lose (target_of_link (targets->head), FALSE);

  g_object_set_qdata (object, targets_quark (), NULL);
  g_queue_free (targets);
}

/* The queue has the only weak reference. One for each target could not be taken back once the
 * object's dispose has begun, and that is when their tweens are cancelled. */
void
pierre_target_bind (PierreTarget *self,
                    GObject *object,
                    GParamSpec *pspec,
                    gpointer playback,
                    const PierreTargetFuncs *funcs)
{
  GQueue *targets = g_object_get_qdata (object, targets_quark ());

  if (targets == NULL)
    {
      targets = g_queue_new ();
      g_object_set_qdata (object, targets_quark (), targets);
      g_object_weak_ref (object, on_object_disposed, targets);
    }

  *self = (PierreTarget){ object, g_param_spec_ref (pspec), NAN, funcs, { .data = playback } };
  g_queue_push_head_link (targets, &self->link);
}

/* Lets go of the object, if it has one. */
void
pierre_target_unbind (PierreTarget *self)
{
  if (self->object == NULL)
    return;

  g_queue_unlink (g_object_get_qdata (g_steal_pointer (&self->object), targets_quark ()),
                  &self->link);
  g_clear_pointer (&self->pspec, g_param_spec_unref);
}

static GList *
get_links (GObject *object)
{
  GQueue *targets = g_object_get_qdata (object, targets_quark ());

  return targets != NULL ? targets->head : NULL;
}

/* Finds the target by which @playback sets that property, if it has one. */
PierreTarget *
pierre_target_lookup (GObject *object, GParamSpec *pspec, gpointer playback)
{
  for (GList *link = get_links (object); link != NULL; link = link->next)
    if (link->data == playback && target_of_link (link)->pspec == pspec)
      return target_of_link (link);

  return NULL;
}

static PierreTarget *
find_rival (GObject *object, GParamSpec *pspec, gpointer playback)
{
  for (GList *link = get_links (object); link != NULL; link = link->next)
    {
      PierreTarget *target = target_of_link (link);

      if (link->data != playback && target->pspec == pspec &&
          (target->funcs->yields == NULL || target->funcs->yields (target)))
        return target;
    }

  return NULL;
}

/* Takes the property from every playback but @playback that yields it. Each search starts afresh,
 * since freeing a playback frees the data of its handlers, which can do anything. */
void
pierre_property_take_over (GObject *object, GParamSpec *pspec, gpointer playback)
{
  PierreTarget *rival;

  g_object_ref (object);

  while ((rival = find_rival (object, pspec, playback)) != NULL)
    {
      if (!pierre_playback_get_finished (rival->link.data))
        pierre_debug_take_over (pierre_member_get_seat (playback),
                                pierre_member_get_seat (rival->link.data), object, pspec);

      lose (rival, TRUE);
    }

  g_object_unref (object);
}
