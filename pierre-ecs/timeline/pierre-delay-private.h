/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/pierre-wait-private.h"
#include "schedule/pierre-member.h"

#define PIERRE_TYPE_DELAY (pierre_delay_get_type ())

/* The holder of a timeline's wait: a member that no list shows. */
G_DECLARE_FINAL_TYPE (PierreDelay, pierre_delay, PIERRE, DELAY, PierreMember)

PierreDelay *pierre_delay_new (double ms, PierreWait *wait);
void pierre_delay_begin (PierreDelay *self);
