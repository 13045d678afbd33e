/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-state.h"

typedef enum
{
  PIERRE_FIELD_BOOLEAN, /* gboolean */
  PIERRE_FIELD_UINT,    /* guint */
  PIERRE_FIELD_INT64,   /* gint64 */
  PIERRE_FIELD_UINT64,  /* guint64 */
  PIERRE_FIELD_DOUBLE,  /* double */
  PIERRE_FIELD_TIME,    /* PierreTime */
  PIERRE_FIELD_CHOICE,  /* guint, an index into the choices */
  PIERRE_FIELD_NESTED,  /* GVariant *, or NULL to leave it out */
} PierreFieldKind;

/* One key of saved state, and its place in a plain struct. A table ends with a NULL key. */
typedef struct
{
  const char *key;
  PierreFieldKind kind;

  /* An optional key is left out while it has the default value. A key that is added to a released
   * type is optional, or else the migration gives it to older saves. */
  gboolean optional;
  double default_value;

  gsize offset;
  double min;
  double max;
  const char *const *choices; /* ends with NULL, and takes the place of the range */
  const char *type_string;    /* of a nested value */
} PierreField;

#define PIERRE_FIELD_INIT(key_, kind_, type, field, ...)                                  \
  {                                                                                       \
    .key = (key_), .kind = PIERRE_FIELD_##kind_, .offset = G_STRUCT_OFFSET (type, field), \
    __VA_ARGS__                                                                           \
  }

#define PIERRE_FIELD(key, kind, type, field, low, high) \
  PIERRE_FIELD_INIT (key, kind, type, field, .min = (low), .max = (high))
#define PIERRE_FLAG_FIELD(key, type, field) PIERRE_FIELD (key, BOOLEAN, type, field, FALSE, TRUE)
#define PIERRE_CHOICE_FIELD(key, type, field, words) \
  PIERRE_FIELD_INIT (key, CHOICE, type, field, .choices = (words))

/* An optional flag is false by default, and an optional choice the first. */
#define PIERRE_OPTIONAL_FIELD(key, kind, type, field, low, high, fallback)                  \
  PIERRE_FIELD_INIT (key, kind, type, field, .min = (low), .max = (high), .optional = TRUE, \
                     .default_value = (fallback))
#define PIERRE_OPTIONAL_FLAG_FIELD(key, type, field) \
  PIERRE_OPTIONAL_FIELD (key, BOOLEAN, type, field, FALSE, TRUE, FALSE)
#define PIERRE_OPTIONAL_CHOICE_FIELD(key, type, field, words) \
  PIERRE_FIELD_INIT (key, CHOICE, type, field, .choices = (words), .optional = TRUE)
#define PIERRE_NESTED_FIELD(key, type, field, variant_type) \
  PIERRE_FIELD_INIT (key, NESTED, type, field, .type_string = (variant_type), .optional = TRUE)

/* To save: begin, write any number of tables, and end. */
void pierre_state_begin (GVariantBuilder *builder);
void pierre_state_write (GVariantBuilder *builder, const PierreField *fields, gconstpointer record);
GVariant *pierre_state_end (GVariantBuilder *builder);

/* For a double inside a nested value. It is floating. */
GVariant *pierre_state_new_double (double value);

/* To restore: open, and read the same tables. */
gboolean pierre_state_open (GVariant *state, GError **error);
gboolean pierre_state_read (GVariant *state,
                            const PierreField *fields,
                            gpointer record,
                            GError **error);
gboolean pierre_state_check (gboolean in_range, const char *key, GError **error);

/* pierre-state-migration.c */
GVariant *pierre_state_migrate_spawner (GVariant *state, gboolean catches_up, GError **error);
