/* SPDX-License-Identifier: MIT */

/* A seed gives the same game on every processor. The digests are of what 1.0 gives on x86-64. */

#include "support.h"

/* Digests the bits of the spawner's next 1,000 intervals. */
static void
assert_intervals (PierreSpawner *spawner, const char *expected)
{
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA1);
  guint emits = 0;

  count_signal (spawner, "emit", &emits);

  while (emits < 1000)
    {
      double interval_ms = pierre_spawner_get_remaining_ms (spawner);
      guint64 bits;

      memcpy (&bits, &interval_ms, sizeof bits);
      bits = GUINT64_TO_LE (bits);
      g_checksum_update (digest, (const guchar *) &bits, sizeof bits);
      pierre_spawner_tick (spawner, interval_ms);
    }

  g_assert_cmpstr (g_checksum_get_string (digest), ==, expected);
}

static void
test_jitter (void)
{
  g_autoptr (PierreSpawner) spawner =
      g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", 733.3, "jitter", 0.37, "seed", 42, NULL);

  assert_intervals (spawner, "7edb5d46c871acf9810831b8a2af17837c51ed2d");
}

static void
test_ramp (void)
{
  g_autoptr (PierreSpawner) spawner =
      g_object_new (PIERRE_TYPE_SPAWNER, "interval-ms", 733.3, "ramp-to-ms", 91.7,
                    "ramp-duration-ms", 400000.1, NULL);

  assert_intervals (spawner, "6b9c839588b7d4dab4a97d8c397a41664604fc78");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/same-numbers/jitter", test_jitter);
  g_test_add_func ("/same-numbers/ramp", test_ramp);

  return g_test_run ();
}
