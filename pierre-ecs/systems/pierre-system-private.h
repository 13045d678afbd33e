/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-system.h"

void pierre_system_run_if_enabled (PierreSystem *self, PierreTickInfo *info);
