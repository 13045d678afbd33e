/* SPDX-License-Identifier: MIT */

/* Takes the place of <malloc.h> where the C library is not glibc 2.33 or later. A test that
 * measures the heap still runs, and is reported as skipped. */

#pragma once

#include <glib.h>

struct mallinfo2
{
  size_t uordblks;
  size_t hblkhd;
};

static inline struct mallinfo2
mallinfo2 (void)
{
  g_test_skip ("lacks mallinfo2()");

  return (struct mallinfo2){ 0 };
}
