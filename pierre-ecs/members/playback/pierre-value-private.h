/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib-object.h>

#define PIERRE_MAX_COMPONENTS 4

/* The value of a property that can be moved, as plain numbers. */
typedef struct
{
  guint length; /* 1 for a number, or 0 if there is nothing to move from, as with NULL */
  double components[PIERRE_MAX_COMPONENTS];
} PierreValue;

#define PIERRE_NUMBER(number) ((PierreValue){ .length = 1, .components = { (number) } })

/* The two ends of a move whose own value is only its share of the way, from 0 to 1. */
typedef struct
{
  PierreValue from;
  PierreValue to;
  gboolean is_colour;
} PierreBlend;

/* These three give a critical in the name of @function if they fail. */
GParamSpec *pierre_value_find_property (GObject *object,
                                        const char *name,
                                        gboolean numbers_only,
                                        const char *function);
gboolean pierre_value_check (const PierreValue *self, const char *name, const char *function);
PierreBlend *pierre_blend_new (GParamSpec *pspec, const GValue *value_to, const char *function);

PierreValue pierre_blend_get_value (const PierreBlend *self, double share);

guint pierre_value_get_length (GParamSpec *pspec);
PierreValue pierre_value_read (GObject *object, GParamSpec *pspec);
double pierre_value_clamp (GParamSpec *pspec, double number);
void pierre_value_write_number (GObject *object, GParamSpec *pspec, double number, double *known);
void pierre_value_write_struct (GObject *object, GParamSpec *pspec, const PierreValue *value);

gboolean pierre_value_equal (const PierreValue *a, const PierreValue *b);
gboolean pierre_value_is_finite (const PierreValue *self);

GVariant *pierre_value_save (const PierreValue *self);
gboolean pierre_value_restore (PierreValue *self, GVariant *saved, guint length);
