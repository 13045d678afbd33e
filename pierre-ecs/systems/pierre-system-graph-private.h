/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-system.h"

/* The systems of a runner, and the order that their constraints give. */
typedef struct _PierreSystemGraph PierreSystemGraph;

PierreSystemGraph *pierre_system_graph_new (void);
void pierre_system_graph_free (PierreSystemGraph *self);

/* With check_names, the system's constraints may name no system that is yet to be added. */
gboolean pierre_system_graph_add (PierreSystemGraph *self,
                                  PierreSystem *system,
                                  gboolean check_names,
                                  GError **error);
gboolean pierre_system_graph_remove (PierreSystemGraph *self, const char *name);
gboolean pierre_system_graph_check_names (PierreSystemGraph *self, GError **error);

GPtrArray *pierre_system_graph_get_order (PierreSystemGraph *self);
