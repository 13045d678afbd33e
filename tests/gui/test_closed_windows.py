"""Opens and closes a thousand windows that each run a loop, and watches the memory."""

import gc
import re
import unittest
from pathlib import Path

import gi
import tap

gi.require_versions({"Gtk": "4.0", "PierreGtk": "1.0"})
from gi.repository import GLib, Gtk, PierreGtk  # noqa: E402

# What a window's game holds. A thousand that leak are then far more than the allocator's noise.
LEVEL_BYTES = 100_000


def draw(canvas, cr, width, height, loop):
    cr.rectangle(width / 2, loop.get_alpha() * height, 10, 10)
    cr.fill()


def open_window():
    level = b"x" * LEVEL_BYTES
    drops = []

    canvas = Gtk.DrawingArea(content_width=30, content_height=30)
    loop = PierreGtk.WidgetLoop.new(canvas, 1000 / 60)
    PierreGtk.cancel_with_widget(loop.get_timeline(), canvas)
    loop.connect("tick", lambda *_: drops.clear())
    loop.get_timeline().every(400).connect(
        "emit", lambda _: drops.append(level[canvas.get_width()])
    )
    loop.start()

    canvas.set_draw_func(draw, loop)
    window = Gtk.Window(child=canvas)
    window.present()
    return window, loop


def resident_after(windows):
    context = GLib.MainContext.default()
    for count in range(windows):
        window, loop = open_window()
        # Waiting for a step in every window would take a minute.
        while count % 50 == 0 and loop.get_tick_number() < 0:
            context.iteration(True)
        window.destroy()
        while context.pending():
            context.iteration(False)
        if count % 50 == 49:
            gc.collect()
    return int(re.search(r"RssAnon:\s*(\d+) kB", Path("/proc/self/status").read_text())[1]) * 1024


class ClosedWindows(unittest.TestCase):
    def test_memory_stays_flat(self):
        before = resident_after(200)
        growth = resident_after(1000) - before
        print(f"# grew by {growth} bytes")
        self.assertLess(growth, 100 * LEVEL_BYTES)


tap.main()
