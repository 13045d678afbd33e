/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-check-private.h"

/* The format of a time in milliseconds. */
#define PIERRE_MS "%.10g ms"

/* What pierre_member_describe() collects of one member. Either text is NULL if it is not wanted. */
typedef struct _PierreDescription
{
  GString *facts;      /* about its state */
  GString *causes;     /* of why no time reaches it */
  const char *subject; /* what a cause calls it */
  double due_ms;       /* until it next emits, in its own time; infinite for never */
} PierreDescription;

void pierre_description_add_fact (PierreDescription *self, const char *format, ...)
    G_GNUC_PRINTF (2, 3);

/* @format is what follows the subject, such as "is paused". */
PIERRE_INTERNAL
void pierre_description_add_cause (PierreDescription *self, const char *format, ...)
    G_GNUC_PRINTF (2, 3);
