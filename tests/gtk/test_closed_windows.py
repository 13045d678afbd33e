"""Opens and closes windows that each run a game, and watches the objects and the memory."""

import gc
import re
import unittest
import weakref
from pathlib import Path

import gi
import tap

gi.require_versions({"Gtk": "4.0", "PierreGtk": "1.0"})
from gi.repository import GLib, Gtk, PierreGtk  # noqa: E402

# What a window's game holds. A thousand that leak are then far more than the allocator's noise.
LEVEL_BYTES = 100_000

context = GLib.MainContext.default()


class Game:
    """The README's game, with handlers that refer to it."""

    def __init__(self):
        self.level, self.drops, self.emits = b"x" * LEVEL_BYTES, [], 0
        self.canvas = Gtk.DrawingArea(content_width=30, content_height=30)
        self.loop = PierreGtk.WidgetLoop.new(self.canvas, 1000 / 60)
        self.loop.connect("tick", self.step)
        self.wave = self.loop.get_timeline().every(400)
        self.wave.set_member_name("wave")
        self.wave.connect("emit", self.on_emit)
        self.loop.start()

        self.canvas.set_draw_func(self.draw)
        self.canvas.connect("unrealize", lambda canvas: canvas.set_draw_func(None))
        self.window = Gtk.Window(child=self.canvas)
        self.window.present()

    def step(self, *_):
        self.drops.clear()

    def on_emit(self, _):
        self.emits += 1

    def draw(self, canvas, cr, width, height):
        cr.rectangle(width / 2, self.loop.get_alpha() * height, 10, 10)
        cr.fill()


def drain():
    while context.pending():
        context.iteration(False)


def play_and_close(windows, after_closing=lambda game: None):
    """Returns how many of the games are still in memory."""
    games = weakref.WeakSet()
    for count in range(windows):
        games.add(game := Game())
        # Waiting for a step in every window would take a minute.
        while count % 50 == 0 and game.loop.get_tick_number() < 0:
            context.iteration(True)
        game.window.destroy()
        drain()
        after_closing(game)
        del game
        drain()
        if count % 50 == 49:
            # Each collection frees one link of the chain from a window to its handlers.
            while gc.collect():
                drain()
    return len(games)


def resident_after(windows):
    play_and_close(windows)
    return int(re.search(r"RssAnon:\s*(\d+) kB", Path("/proc/self/status").read_text())[1]) * 1024


class ClosedWindows(unittest.TestCase):
    def test_every_game_is_freed(self):
        self.assertEqual(play_and_close(100), 0)

    def test_a_save_after_closing_holds_the_game_and_keeps_nothing_alive(self):
        def save(game):
            self.assertIn("'wave'", game.loop.save_state().print_(True))

        self.assertEqual(play_and_close(50, save), 0)

    def test_a_late_callback_starts_nothing(self):
        def call_late(game):
            PierreGtk.get_timeline(game.canvas).every(1).connect("emit", game.on_emit)
            game.loop.get_timeline().every(1).connect("emit", game.on_emit)
            waited = []
            GLib.timeout_add(5, waited.append, True)
            while not waited:
                context.iteration(True)
            self.assertEqual(game.emits, 0)

        self.assertEqual(play_and_close(50, call_late), 0)

    def test_memory_stays_flat(self):
        before = resident_after(200)
        growth = resident_after(1000) - before
        print(f"# grew by {growth} bytes")
        self.assertLess(growth, 100 * LEVEL_BYTES)


tap.main()
