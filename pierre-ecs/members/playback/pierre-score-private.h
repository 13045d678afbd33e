/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-part-private.h"

typedef enum
{
  PIERRE_SCORE_CHECK_MOVING = 1 << 0, /* the app may have set the properties that are moving */
  PIERRE_SCORE_CHECK_ALL = 1 << 1,    /* or any of them */
  PIERRE_SCORE_RESTS_ONLY = 1 << 2,   /* set none that is changing */
} PierreScoreFlags;

/* Whether it has a property that it has not lost. */
static inline gboolean
pierre_score_has_work (const PierreScore *self)
{
  return self->n_lost < g_hash_table_size (self->parts);
}

/* pierre-score.c */

void pierre_score_init (PierreScore *self, PierrePlayer *player);
void pierre_score_clear (PierreScore *self);

gboolean pierre_score_add (PierreScore *self,
                           GObject *object,
                           GParamSpec *pspec,
                           PierreClip clip,
                           const char *function);
void pierre_score_order (PierreScore *self);
void pierre_score_claim (PierreScore *self, double position_ms);
double pierre_score_get_next_take_ms (const PierreScore *self);
void pierre_score_take_reached (PierreScore *self);
void pierre_score_set_properties (PierreScore *self, double position_ms, PierreScoreFlags flags);
gboolean pierre_score_survey (PierreScore *self, double *until_ms);
void pierre_score_stop_setting (PierreScore *self);

/* pierre-score-state.c */

void pierre_score_save (PierreScore *self, GVariantBuilder *builder);
gboolean pierre_score_check (PierreScore *self, GVariant *state, GError **error);
void pierre_score_restore (PierreScore *self, GVariant *state);
void pierre_score_end_restore (PierreScore *self);
