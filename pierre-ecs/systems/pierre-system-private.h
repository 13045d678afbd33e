/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-system.h"

G_BEGIN_DECLS

void pierre_system_run_if_enabled (PierreSystem *self, PierreTickInfo *info);

G_END_DECLS
