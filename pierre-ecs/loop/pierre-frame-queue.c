/* SPDX-License-Identifier: MIT */

#include "pierre-frame-queue-private.h"

#include "base/pierre-state-private.h"
#include "base/pierre-time.h"

static const char *const cause_words[] = {
  [PIERRE_FRAME_FROM_SOURCE] = "source",
  [PIERRE_FRAME_ADVANCE] = "advance",
  [PIERRE_FRAME_RUN_FOR] = "run-for",
  [PIERRE_FRAME_STEP_ONCE] = "step-once",
};

static PierreFrameRequest
get_request (const PierreFrameQueue *self, guint index)
{
  return g_array_index (self->requests, PierreFrameRequest, self->first + index);
}

void
pierre_frame_queue_init (PierreFrameQueue *self)
{
  *self = (PierreFrameQueue){ g_array_new (FALSE, FALSE, sizeof (PierreFrameRequest)) };
}

void
pierre_frame_queue_clear (PierreFrameQueue *self)
{
  g_clear_pointer (&self->requests, g_array_unref);
}

void
pierre_frame_queue_push (PierreFrameQueue *self, PierreFrameRequest request)
{
  g_array_append_val (self->requests, request);
}

void
pierre_frame_queue_push_all (PierreFrameQueue *self, const PierreFrameQueue *other)
{
  for (guint i = 0; i < pierre_frame_queue_get_length (other); i++)
    pierre_frame_queue_push (self, get_request (other, i));
}

void
pierre_frame_queue_remove_all (PierreFrameQueue *self)
{
  g_array_set_size (self->requests, 0);
  self->first = 0;
}

PierreFrameRequest
pierre_frame_queue_pop_oldest (PierreFrameQueue *self)
{
  PierreFrameRequest request = get_request (self, 0);

  if (++self->first == self->requests->len)
    pierre_frame_queue_remove_all (self);

  return request;
}

PierreFrameRequest
pierre_frame_queue_pop_newest (PierreFrameQueue *self)
{
  PierreFrameRequest request = get_request (self, pierre_frame_queue_get_length (self) - 1);

  g_array_set_size (self->requests, self->requests->len - 1);

  return request;
}

GVariant *
pierre_frame_queue_write (const PierreFrameQueue *self)
{
  GVariantBuilder builder;

  if (pierre_frame_queue_get_length (self) == 0)
    return NULL;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a(sd)"));

  for (guint i = 0; i < pierre_frame_queue_get_length (self); i++)
    g_variant_builder_add (&builder, "(s@d)", cause_words[get_request (self, i).cause],
                           pierre_state_new_double (get_request (self, i).ms));

  return g_variant_builder_end (&builder);
}

static gboolean
read_request (PierreFrameQueue *self, GVariant *list, gsize index)
{
  g_autofree char *word = NULL;
  double ms;

  g_variant_get_child (list, index, "(sd)", &word, &ms);

  for (guint cause = 0; cause < G_N_ELEMENTS (cause_words); cause++)
    if (g_str_equal (word, cause_words[cause]) && ms >= 0 && ms <= PIERRE_MAX_DURATION_MS)
      {
        pierre_frame_queue_push (self, (PierreFrameRequest){ cause, ms });
        return TRUE;
      }

  return FALSE;
}

/* Returns whether all of @list is valid. */
gboolean
pierre_frame_queue_read (PierreFrameQueue *self, GVariant *list)
{
  gsize length = list != NULL ? g_variant_n_children (list) : 0;

  for (gsize i = 0; i < length; i++)
    if (!read_request (self, list, i))
      return FALSE;

  return TRUE;
}
