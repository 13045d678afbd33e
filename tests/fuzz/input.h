/* SPDX-License-Identifier: MIT */

#pragma once

#include "samples.h"

G_BEGIN_DECLS

/* An input is one byte that names a sample, and then a serialized variant. It is restored into an
 * object of the sample's type, which has the sample's members. */
GVariant *input_read_state (const guint8 *data, gsize size, const GVariantType *type);
GByteArray *input_new (Sample kind, GVariant *state);

G_END_DECLS
