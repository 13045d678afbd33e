/* SPDX-License-Identifier: MIT */

#pragma once

#include "support.h"

G_BEGIN_DECLS

/* Prints a row of the Markdown table. The format is of its first three cells, with bars between.
 * A row that is only there to inform has a NULL target. */
void report (const char *target, gboolean met, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Writes a power of ten, from 1,000 to 1,000,000, with its commas. */
const char *spell (guint size);

/* The id of timer number @index. Ids are all different, and scattered over all 32 bits. */
static inline guint32
get_sparse_id (guint index)
{
  return index * 2654435761U;
}

/* From 0.5 to 5 seconds, which is what timers last unless a benchmark says otherwise. */
double draw_interval_ms (GRand *rand);

/* For a program that links allocations.c: its calls of malloc(), calloc() and realloc(). */
extern guint64 allocations;

double get_heap_bytes (void);
double measure_in_new_process (double (*measure) (guint size), guint size);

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

/* Returns the processor time that it measures. */
typedef double (*Measure) (guint size);

/* Runs the two in turn, five times, and gives the medians. */
Comparison compare_measures (Measure ours, guint our_size, Measure baseline, guint baseline_size);

/* A GObject with nothing but the signals "emit" and "tick", shaped like ours. */
extern guint bare_emit_signal;
extern guint bare_tick_signal;

GObject *bare_new (void);
void count_emits (gpointer object, const char *signal, guint64 *count);

/* The plain function that a program calls for a timer that is due. */
void count_due (guint64 *count, guint32 id);

/* A timer set whose handler calls count_due() for each id. */
PierreTimerSet *counted_set_new (guint64 *count);

G_END_DECLS
