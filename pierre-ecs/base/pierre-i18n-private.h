/* SPDX-License-Identifier: MIT */

#pragma once

#include <glib.h>

#define _(message) pierre_gettext (message)

const char *pierre_gettext (const char *message) G_GNUC_FORMAT (1);
