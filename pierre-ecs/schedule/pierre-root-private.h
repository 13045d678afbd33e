/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-driver-private.h"

typedef struct _PierreChain PierreChain;

/* What only the schedule at the top of a tree uses. Any group can become a root by leaving its
 * timeline, but few do, so a schedule gets one of these only when something is first written to it. */
typedef struct
{
  /* The loop that advances the tree, if any. */
  const PierreDriver *driver;
  gpointer loop;

  /* The advance that is under way, or else the last. */
  PierreTime end;
  PierreTime outer_end;
  PierreChain *chain; /* of the current visit */
  gboolean linked;    /* the current visit has extended its chain */

  /* For a real-time loop. */
  GMainContext *context;   /* whose clocks it last ran on, or NULL */
  gint64 boot_origin_us;   /* the boot clock when its real time was 0 */
  gint64 slack_us;         /* or 0 */
  gint64 applied_slack_us; /* to the wake-up of the advance */
  gboolean by_real_time;   /* the advance follows the clock, and is not made by hand */
  int main_depth;          /* g_main_depth() in the handlers of the advance */

  /* For one that a display shows. */
  gboolean emitted;        /* see pierre_schedule_take_emitted() */
  gboolean animations_off; /* so members that can be skipped are not shown on their way */
  gint64 frame_us;         /* the boot clock's date of the frame under way, or 0 */
} PierreRoot;

/* All zeroes. It stands in for the one that a schedule lacks, so that reading needs no test. */
extern const PierreRoot pierre_blank_root;
