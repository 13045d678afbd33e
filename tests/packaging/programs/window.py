"""Runs a spawner on the frame clock of a window."""

import gi

gi.require_versions({"Gtk": "4.0", "PierreGtk": "1.0"})
from gi.repository import GLib, Gtk, PierreGtk  # noqa: E402

window = Gtk.Window(child=Gtk.DrawingArea())
loop = PierreGtk.WidgetLoop.new(window.get_child(), 10)
spawner = loop.get_timeline().every(25)
spawner.set_emit_limit(4)
spawner.connect("exhausted", lambda _: window.destroy())

window.present()
loop.start()
while loop.get_running():
    GLib.MainContext.default().iteration(True)

print(f"{spawner.get_emit_count()} emits in {spawner.get_elapsed_ms():.0f} ms")
