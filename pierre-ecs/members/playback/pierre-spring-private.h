/* SPDX-License-Identifier: MIT */

#pragma once

#include "pierre-spring.h"

PierreSpring *pierre_spring_aim_property (PierreTimeline *timeline,
                                          GObject *object,
                                          const char *property,
                                          double value_to,
                                          gboolean *is_new,
                                          const char *function);
