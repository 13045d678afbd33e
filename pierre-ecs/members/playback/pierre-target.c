/* SPDX-License-Identifier: MIT */

/* Who moves a property. It has one newest order and one holder, so no call looks through the other
 * playbacks that have moved it or may yet. */

#include "pierre-target-private.h"

#include <math.h>

#include "pierre-player-private.h"

/* If a property does not have the value that its holder last set, then the app has set it. But a
 * setter may round what it is given, as that of a widget's opacity does. So the property is read
 * back after the first few times that it is set, and from then on too if it ever differed. */
#define FEW_READ_BACKS 3
#define MANY_READ_BACKS G_MAXUINT16

/* An object has the first of its properties under this key. */
static G_DEFINE_QUARK (PierreProperties, properties);

static void
free_properties (gpointer first)
{
  for (PierreProperty *self = first, *next; self != NULL; self = next)
    {
      next = self->next;
      g_param_spec_unref (self->pspec);
      g_free (self);
    }
}

PierreProperty *
pierre_property_get (GObject *object, GParamSpec *pspec)
{
  PierreProperty *self = g_object_get_qdata (object, properties_quark ());
  PierreProperty *last = NULL;

  for (; self != NULL; last = self, self = self->next)
    if (self->pspec == pspec)
      return self;

  self = g_new0 (PierreProperty, 1);
  self->object = object;
  self->pspec = g_param_spec_ref (pspec);

  if (last != NULL)
    last->next = self;
  else
    g_object_set_qdata_full (object, properties_quark (), self, free_properties);

  return self;
}

static void
on_object_disposed (gpointer data, GObject *object)
{
  PierreProperty *self = data;

  while (self->targets.head != NULL)
    {
      PierreTarget *target =
          G_STRUCT_MEMBER_P (self->targets.head, -G_STRUCT_OFFSET (PierreTarget, link));

      pierre_target_unbind (target);
      target->funcs->lost (target, FALSE);
    }

  self->watched = FALSE;
}

/* One weak reference to the object serves all the targets of a property. If each had its own, it
 * could not remove that once the object's dispose had begun, which is just when tweens are
 * cancelled. */
void
pierre_target_bind (PierreTarget *self,
                    PierreProperty *property,
                    PierrePlayer *player,
                    const PierreTargetFuncs *funcs)
{
  if (!property->watched)
    g_object_weak_ref (property->object, on_object_disposed, property);

  property->watched = TRUE;
  *self = (PierreTarget){ property->object,
                          property->pspec,
                          property->reading.components[0],
                          .read_backs = FEW_READ_BACKS,
                          .property = property,
                          .funcs = funcs,
                          .link.data = player };
  g_queue_push_head_link (&property->targets, &self->link);
}

/* Lets go of the object, if it has one. */
void
pierre_target_unbind (PierreTarget *self)
{
  if (self->object == NULL)
    return;

  pierre_target_withdraw (self);
  pierre_target_let_go (self);
  g_queue_unlink (&self->property->targets, &self->link);
  self->object = NULL;
}

/* Orders and holds */

static inline PierreSeat *
get_seat (const PierreTarget *self)
{
  return pierre_target_get_player (self)->seat;
}

static gboolean
has_ended (const PierreTarget *self)
{
  return pierre_player_is_finished (pierre_target_get_player (self)) ||
         pierre_seat_is_cut_off (get_seat (self));
}

/* Whether another playback holds the property, and may yet move it. */
gboolean
pierre_target_has_rival (const PierreTarget *self)
{
  const PierreTarget *holder = self->property->holder;

  return holder != NULL && holder != self && !has_ended (holder);
}

static void
log_take_over (const PierreTarget *winner, const PierreTarget *loser)
{
  if (winner != NULL && !has_ended (loser))
    pierre_debug_take_over (get_seat (winner), get_seat (loser), loser->object, loser->pspec);
}

static void
set_newest (PierreProperty *self, PierreTarget *target)
{
  PierreTarget *before = self->newest;

  self->newest = target;

  if (before == NULL || before == target)
    return;

  /* A sequence that had yet to reach this property will now not take it. */
  if (!before->holds)
    log_take_over (target, before);

  if (before->funcs->outranked != NULL)
    before->funcs->outranked (before);
}

void
pierre_target_order (PierreTarget *self)
{
  set_newest (self->property, self);
}

void
pierre_target_withdraw (PierreTarget *self)
{
  if (self->property->newest == self)
    self->property->newest = NULL;
}

void
pierre_target_let_go (PierreTarget *self)
{
  if (!self->holds)
    return;

  if (self->read_backs == 0)
    self->property->reading = PIERRE_NUMBER (self->value);

  self->property->holder = NULL;
  self->holds = FALSE;
  self->read_backs = MAX (self->read_backs, 1);
}

static void
set_holder (PierreProperty *self, PierreTarget *target)
{
  PierreTarget *loser = self->holder;

  if (loser == target)
    return;

  if (loser != NULL)
    {
      log_take_over (target, loser);
      pierre_target_withdraw (loser);
      pierre_target_let_go (loser);
      loser->value = NAN;
    }

  self->holder = target;

  if (target != NULL)
    target->holds = TRUE;

  if (loser != NULL)
    loser->funcs->lost (loser, TRUE);
}

void
pierre_target_take (PierreTarget *self)
{
  set_holder (self->property, self);
}

/* A sequence may have reached a clip of the property without having had its visit yet. Call this
 * before a new order, so that the order finds the property as it is at that instant. */
void
pierre_property_catch_up (PierreProperty *self)
{
  if (self->newest != NULL && !self->newest->holds && self->newest->funcs->catch_up != NULL)
    self->newest->funcs->catch_up (self->newest);
}

/* Values */

/* Reads it, and returns whether anything but its holder has set it since it was last read or set.
 * The caller holds the object. */
gboolean
pierre_property_reread (PierreProperty *self)
{
  PierreValue reading = pierre_value_read (self->object, self->pspec);
  PierreTarget *holder = self->holder;
  gboolean touched = holder != NULL && holder->read_backs == 0
                         ? reading.components[0] != holder->value
                         : !pierre_value_equal (&reading, &self->reading);

  self->reading = reading;

  if (holder != NULL)
    holder->value = reading.components[0];

  return touched;
}

/* Where the property is at this instant. Its holder sets it only once a frame, so the holder is
 * asked, unless the app has set the property since. The caller holds the object. */
PierreMotion
pierre_property_get_motion (PierreProperty *self)
{
  gboolean touched = pierre_property_reread (self);
  PierreMotion motion = { 0 };
  double number;

  if (self->holder == NULL || !self->holder->funcs->get_motion (self->holder, &motion) || touched)
    {
      motion.value = self->reading;
      return motion;
    }

  number = pierre_value_clamp (self->pspec, motion.value.components[0]);

  return number == motion.value.components[0] ? motion : (PierreMotion){ PIERRE_NUMBER (number) };
}

static void
write_value (PierreProperty *self, const PierreValue *value, double *known)
{
  if (!G_TYPE_IS_BOXED (self->pspec->value_type))
    {
      if (value->length > 0)
        pierre_value_write_number (self->object, self->pspec, value->components[0], known);
    }
  else if (isnan (*known) || !pierre_value_equal (value, &self->reading))
    {
      *known = 0;
      pierre_value_write_struct (self->object, self->pspec, value);
    }
}

/* Sets a property that no playback holds, unless it was last read as having that value. */
void
pierre_property_write (PierreProperty *self, const PierreValue *value)
{
  write_value (self, value, &(double){ self->reading.components[0] });
}

/* For the holder. A struct is always read back. */
void
pierre_target_set (PierreTarget *self, const PierreValue *value)
{
  G_GNUC_UNUSED g_autoptr (GObject) object = g_object_ref (self->object);
  PierreProperty *property = self->property;
  gboolean is_struct = G_TYPE_IS_BOXED (self->pspec->value_type);
  double before = self->value;

  write_value (property, value, &self->value);

  /* A handler may have freed @self, and so may the getter. */
  if (property->holder != self || (!is_struct && self->value == before))
    return;

  property->reading = pierre_value_read (property->object, property->pspec);

  if (property->holder != self)
    return;

  if (is_struct || property->reading.components[0] != self->value)
    self->read_backs = MANY_READ_BACKS;
  else if (self->read_backs > 0)
    self->read_backs--;
}

static void
stop (PierreProperty *self)
{
  PierreMotion motion;

  pierre_property_catch_up (self);
  set_newest (self, NULL);

  if (self->holder == NULL)
    return;

  motion = pierre_property_get_motion (self);

  /* The value is new, so a widget's timeline has to draw it. */
  if (self->holder != NULL)
    pierre_seat_note_emit (get_seat (self->holder));

  set_holder (self, NULL);
  pierre_property_write (self, &motion.value);
}

/* Leaves a property, or all of them if @pspec is NULL, where it is at this instant. */
void
pierre_property_stop (GObject *object, GParamSpec *pspec)
{
  g_object_ref (object);

  for (PierreProperty *self = g_object_get_qdata (object, properties_quark ()); self != NULL;
       self = self->next)
    if (pspec == NULL || self->pspec == pspec)
      stop (self);

  g_object_unref (object);
}
