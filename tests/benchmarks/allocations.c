/* SPDX-License-Identifier: MIT */

/* GLib's calls resolve to these definitions before the C library's. */

#include "bench.h"

guint64 allocations;

/* NOLINTBEGIN: libc's names are reserved */

void *__libc_malloc (size_t size);
void *__libc_calloc (size_t count, size_t size);
void *__libc_realloc (void *block, size_t size);

void *
malloc (size_t size)
{
  allocations++;

  return __libc_malloc (size);
}

void *
calloc (size_t count, size_t size)
{
  allocations++;

  return __libc_calloc (count, size);
}

void *
realloc (void *block, size_t size)
{
  allocations++;

  return __libc_realloc (block, size);
}

/* NOLINTEND */
