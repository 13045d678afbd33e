/* SPDX-License-Identifier: MIT */

#pragma once

#include "support.h"

G_BEGIN_DECLS

/* Prints a row of the Markdown table. The format is of its first three cells, with bars between. */
void report (const char *target, gboolean met, const char *format, ...) G_GNUC_PRINTF (3, 4);

double get_cpu_ns (void);
double get_median (GArray *doubles);

/* One side of a comparison. Each run returns how many emits its handlers have seen in all. */
typedef struct
{
  guint64 (*run) (gpointer data);
  gpointer data;
} Side;

typedef struct
{
  double ours_ns;
  double baseline_ns;
  double ratio;
} Comparison;

Comparison compare (Side ours, Side baseline, guint rounds);

/* A GObject with nothing but the signals "emit" and "tick", shaped like ours. */
extern guint bare_emit_signal;
extern guint bare_tick_signal;

GObject *bare_new (void);
void count_emits (gpointer object, const char *signal, guint64 *count);

G_END_DECLS
