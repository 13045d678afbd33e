/* SPDX-License-Identifier: MIT */

#pragma once

#include <pierre-ecs/pierre-ecs-gtk.h>

PierreSpawner *waves_add (PierreGtkWidgetLoop *loop);
