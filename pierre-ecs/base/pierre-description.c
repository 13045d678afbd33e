/* SPDX-License-Identifier: MIT */

#include "pierre-description-private.h"

void
pierre_description_add_fact (PierreDescription *self, const char *format, ...)
{
  va_list args;

  if (self->facts == NULL)
    return;

  va_start (args, format);
  g_string_append (self->facts, self->facts->len > 0 ? ", " : "");
  g_string_append_vprintf (self->facts, format, args);
  va_end (args);
}

void
pierre_description_add_cause (PierreDescription *self, const char *format, ...)
{
  va_list args;

  if (self->causes == NULL)
    return;

  va_start (args, format);
  g_string_append_printf (self->causes, "\nNo time reaches it: %s ", self->subject);
  g_string_append_vprintf (self->causes, format, args);
  va_end (args);
}
