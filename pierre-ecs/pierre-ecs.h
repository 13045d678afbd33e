/* SPDX-License-Identifier: MIT */

#pragma once

#define PIERRE_INSIDE
#include <pierre-ecs/base/pierre-state.h>
#include <pierre-ecs/loop/pierre-game-loop.h>
#include <pierre-ecs/loop/pierre-real-time-loop.h>
#include <pierre-ecs/members/playback/pierre-easing.h>
#include <pierre-ecs/members/playback/pierre-playback.h>
#include <pierre-ecs/members/playback/pierre-spring.h>
#include <pierre-ecs/members/playback/pierre-tween-sequence.h>
#include <pierre-ecs/members/playback/pierre-tween.h>
#include <pierre-ecs/members/spawner/pierre-spawner.h>
#include <pierre-ecs/members/timer-set/pierre-timer-set.h>
#include <pierre-ecs/members/timer/pierre-timer.h>
#include <pierre-ecs/pierre-version.h>
#include <pierre-ecs/schedule/pierre-member.h>
#include <pierre-ecs/systems/pierre-system.h>
#include <pierre-ecs/systems/pierre-tick-runner.h>
#include <pierre-ecs/tick/pierre-calendar-tick-source.h>
#include <pierre-ecs/tick/pierre-fixed-accumulator-tick-source.h>
#include <pierre-ecs/tick/pierre-fixed-interval-tick-source.h>
#include <pierre-ecs/tick/pierre-local-time.h>
#include <pierre-ecs/tick/pierre-manual-tick-source.h>
#include <pierre-ecs/tick/pierre-missed-mode.h>
#include <pierre-ecs/tick/pierre-test-clock.h>
#include <pierre-ecs/tick/pierre-tick-info.h>
#include <pierre-ecs/tick/pierre-tick-source.h>
#include <pierre-ecs/tick/pierre-wall-clock-tick-source.h>
#include <pierre-ecs/timeline/pierre-timeline.h>
#undef PIERRE_INSIDE
