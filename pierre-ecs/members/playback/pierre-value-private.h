/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib-object.h>

#define PIERRE_MAX_COMPONENTS 4

/* The value of a property that can be moved, as plain numbers. */
typedef struct
{
  guint length; /* 1 for a number, or 0 if the property has no value to move from */
  double components[PIERRE_MAX_COMPONENTS];
} PierreValue;

#define PIERRE_NUMBER(number) ((PierreValue){ .length = 1, .components = { (number) } })

GParamSpec *pierre_value_find_property (GObject *object, const char *name, const char *function);
guint pierre_value_get_length (GParamSpec *pspec);

PierreValue pierre_value_read (GObject *object, GParamSpec *pspec);
double pierre_value_clamp (GParamSpec *pspec, double number);
void pierre_value_write_number (GObject *object, GParamSpec *pspec, double number, double *known);

gboolean pierre_value_equal (const PierreValue *a, const PierreValue *b);
gboolean pierre_value_is_finite (const PierreValue *self);

GVariant *pierre_value_save (const PierreValue *self);
gboolean pierre_value_restore (PierreValue *self, GVariant *saved, guint length);
