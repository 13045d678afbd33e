/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-state.h"

G_BEGIN_DECLS

typedef enum
{
  PIERRE_FIELD_BOOLEAN, /* gboolean */
  PIERRE_FIELD_UINT,    /* guint */
  PIERRE_FIELD_INT64,   /* gint64 */
  PIERRE_FIELD_UINT64,  /* guint64 */
  PIERRE_FIELD_DOUBLE,  /* double */
  PIERRE_FIELD_TIME,    /* PierreTime */
  PIERRE_FIELD_CHOICE,  /* guint, an index into the choices */
} PierreFieldKind;

/* One key of saved state, and its place in a plain struct. A table ends with a NULL key. */
typedef struct
{
  const char *key;
  PierreFieldKind kind;
  gsize offset;
  double min;
  double max;
  const char *const *choices; /* ends with NULL, and takes the place of the range */
} PierreField;

#define PIERRE_FIELD(key, kind, type, field, min, max)                      \
  {                                                                         \
    key, PIERRE_FIELD_##kind, G_STRUCT_OFFSET (type, field), min, max, NULL \
  }
#define PIERRE_FLAG_FIELD(key, type, field) PIERRE_FIELD (key, BOOLEAN, type, field, FALSE, TRUE)
#define PIERRE_CHOICE_FIELD(key, type, field, choices)                     \
  {                                                                        \
    key, PIERRE_FIELD_CHOICE, G_STRUCT_OFFSET (type, field), 0, 0, choices \
  }

GVariant *pierre_state_write (const PierreField *fields, gconstpointer record);
gboolean pierre_state_read (const PierreField *fields,
                            gpointer record,
                            GVariant *state,
                            GError **error);
gboolean pierre_state_check (gboolean in_range, const char *key, GError **error);

G_END_DECLS
