/* SPDX-License-Identifier: MIT */

/* Preloaded, this lets a program in any language feign a suspend, by raising its own environment
 * variable SLEPT_S. The clocks that count a suspend are that many seconds ahead. */

#define _GNU_SOURCE /* NOLINT: it is reserved for this use */

#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>

int /* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
clock_gettime (clockid_t clock_id, struct timespec *tp)
{
  int result = ((__typeof__ (&clock_gettime)) dlsym (RTLD_NEXT, "clock_gettime")) (clock_id, tp);
  const char *slept_s = getenv ("SLEPT_S");

  if (slept_s != NULL && (clock_id == CLOCK_BOOTTIME || clock_id == CLOCK_REALTIME))
    tp->tv_sec += strtol (slept_s, NULL, 10);

  return result;
}
