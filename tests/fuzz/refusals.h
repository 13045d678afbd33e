/* SPDX-License-Identifier: MIT */

#pragma once

#include "samples.h"

G_BEGIN_DECLS

/* Checks that the error with which an object of @type refused @state says something true of it. */
void assert_names_cause (const GError *error, GType type, GVariant *state);

G_END_DECLS
