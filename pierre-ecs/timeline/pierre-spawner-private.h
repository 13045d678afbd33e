/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-spawner.h"

G_BEGIN_DECLS

PierreSpawner *pierre_spawner_new_with_unset_mode (double interval_ms);

G_END_DECLS
