"""Runs a spawner on a timeout, with the core library alone."""

import gi

gi.require_version("Pierre", "1.0")
from gi.repository import GLib, Pierre  # noqa: E402

source = Pierre.FixedIntervalTickSource(interval_ms=10)
spawner = Pierre.Spawner(interval_ms=25, emit_limit=4)
source.connect("tick", lambda _, info: spawner.tick(info.get_delta_ms()))

source.start()
while not spawner.get_finished():
    GLib.MainContext.default().iteration(True)
source.stop()

print(f"{spawner.get_emit_count()} emits in {spawner.get_elapsed_ms():.0f} ms")
