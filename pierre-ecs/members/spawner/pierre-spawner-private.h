/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-spawner.h"

PierreSpawner *pierre_spawner_new_with_unset_mode (double interval_ms);
