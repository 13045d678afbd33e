/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib-object.h>

typedef struct _PierreTarget PierreTarget;

typedef struct
{
  /* Whether another playback may take the property over. NULL if it always may. */
  gboolean (*yields) (PierreTarget *self);
  /* It has just lost its object: to another playback, or as that is disposed. Runs no handler. */
  void (*lost) (PierreTarget *self, gboolean taken_over);
} PierreTargetFuncs;

/* A property of some object that a tween or a sequence sets. It holds the object weakly. */
struct _PierreTarget
{
  GObject *object; /* or NULL once it is lost */
  GParamSpec *pspec;
  double value; /* that the property is known to have */

  const PierreTargetFuncs *funcs;
  GList link; /* among the targets of the object; the data is the playback */
};

GParamSpec *pierre_property_find (GObject *object, const char *name, const char *function);
double pierre_property_read (GObject *object, GParamSpec *pspec);
void pierre_property_take_over (GObject *object, GParamSpec *pspec, gpointer playback);

PierreTarget *pierre_target_lookup (GObject *object, GParamSpec *pspec, gpointer playback);
void pierre_target_bind (PierreTarget *self,
                         GObject *object,
                         GParamSpec *pspec,
                         gpointer playback,
                         const PierreTargetFuncs *funcs);
void pierre_target_unbind (PierreTarget *self);
void pierre_target_set (PierreTarget *self, double value);
