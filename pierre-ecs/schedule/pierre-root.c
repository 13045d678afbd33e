/* SPDX-License-Identifier: MIT */

/* The settings that a loop gives the root of its tree. */

#include "pierre-engine-private.h"

const PierreRoot pierre_blank_root = { 0 };

/* The driver holds @context. */
void
pierre_schedule_set_context (PierreSchedule *self, GMainContext *context)
{
  pierre_schedule_edit_root (self)->context = context;
}

void
pierre_schedule_set_slack (PierreSchedule *self, gint64 slack_us)
{
  pierre_schedule_edit_root (self)->slack_us = slack_us;
}

void
pierre_schedule_set_frame_date (PierreSchedule *self, gint64 boot_us)
{
  pierre_schedule_edit_root (self)->frame_us = boot_us;
}

void
pierre_schedule_set_animations_off (PierreSchedule *self, gboolean animations_off)
{
  pierre_schedule_edit_root (self)->animations_off = animations_off;
}

/* Whether a member of the tree has emitted since this was last asked. */
gboolean
pierre_schedule_take_emitted (PierreSchedule *self)
{
  gboolean emitted = self->as_root->emitted;

  pierre_schedule_edit_root (self)->emitted = FALSE;

  return emitted;
}
