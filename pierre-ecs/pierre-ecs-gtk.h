/* SPDX-License-Identifier: MIT */

#pragma once

#include <pierre-ecs/pierre-ecs.h>

#define PIERRE_INSIDE
#include <pierre-ecs/gtk/pierre-gtk-animation-frame-tick-source.h>
#include <pierre-ecs/gtk/pierre-gtk-cancel.h>
#include <pierre-ecs/gtk/pierre-gtk-timeline.h>
#include <pierre-ecs/gtk/pierre-gtk-widget-loop.h>
#undef PIERRE_INSIDE
