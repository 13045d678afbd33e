"""Prints the local zone, waits for the tick of a change of zone, and prints it again."""

import gi

gi.require_version("Pierre", "1.0")
from gi.repository import GLib, Pierre  # noqa: E402

source = Pierre.WallClockTickSource(interval_ms=24 * 3_600_000)
source.start()
first = Pierre.now().get_timezone().get_identifier()
print(first, flush=True)

while source.get_tick_number() < 0 or Pierre.now().get_timezone().get_identifier() == first:
    GLib.MainContext.default().iteration(True)
source.stop()

print(Pierre.now().get_timezone().get_identifier())
