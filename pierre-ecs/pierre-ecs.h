/* SPDX-License-Identifier: MIT */

#pragma once

#define PIERRE_INSIDE
#include <pierre-ecs/cadence/pierre-spawner.h>
#include <pierre-ecs/cadence/pierre-state.h>
#include <pierre-ecs/cadence/pierre-timeline.h>
#include <pierre-ecs/cadence/pierre-timer.h>
#include <pierre-ecs/loop/pierre-game-loop.h>
#include <pierre-ecs/loop/pierre-system.h>
#include <pierre-ecs/loop/pierre-tick-runner.h>
#include <pierre-ecs/pierre-version.h>
#include <pierre-ecs/tick/pierre-fixed-accumulator-tick-source.h>
#include <pierre-ecs/tick/pierre-fixed-interval-tick-source.h>
#include <pierre-ecs/tick/pierre-manual-tick-source.h>
#include <pierre-ecs/tick/pierre-tick-info.h>
#include <pierre-ecs/tick/pierre-tick-source.h>
#undef PIERRE_INSIDE
