/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-part-private.h"

typedef enum
{
  PIERRE_CLIP_SET_CHECK_MOVING = 1 << 0, /* the app may have set the properties that are moving */
  PIERRE_CLIP_SET_CHECK_ALL = 1 << 1,    /* or any of them */
  PIERRE_CLIP_SET_RESTS_ONLY = 1 << 2,   /* set none that is changing */
} PierreClipSetFlags;

/* Whether it has a property that it has not lost. */
static inline gboolean
pierre_clip_set_has_work (const PierreClipSet *self)
{
  return self->n_lost < g_hash_table_size (self->parts);
}

/* pierre-clip-set.c */

void pierre_clip_set_init (PierreClipSet *self, PierrePlayer *player);
void pierre_clip_set_clear (PierreClipSet *self);

gboolean pierre_clip_set_add (PierreClipSet *self,
                              GObject *object,
                              GParamSpec *pspec,
                              PierreClip clip,
                              const char *function);
void pierre_clip_set_order (PierreClipSet *self);
void pierre_clip_set_claim (PierreClipSet *self, double position_ms);
double pierre_clip_set_get_next_take_ms (const PierreClipSet *self);
void pierre_clip_set_take_reached (PierreClipSet *self);
void pierre_clip_set_apply (PierreClipSet *self, double position_ms, PierreClipSetFlags flags);
gboolean pierre_clip_set_find_motion (PierreClipSet *self, double *until_ms);
void pierre_clip_set_stop_setting (PierreClipSet *self);

/* pierre-clip-set-state.c */

void pierre_clip_set_save (PierreClipSet *self, GVariantBuilder *builder);
gboolean pierre_clip_set_check (PierreClipSet *self, GVariant *state, GError **error);
void pierre_clip_set_restore (PierreClipSet *self, GVariant *state);
void pierre_clip_set_end_restore (PierreClipSet *self);
