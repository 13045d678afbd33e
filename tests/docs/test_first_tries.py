"""Puts the manual's fragments into real windows, with every default left, as a new user would."""

import gc
import re
import sys
import textwrap
import time
import weakref
from pathlib import Path

import gi
import tap
from pages import ROOT, find_fragment, find_program

sys.path.append(str(ROOT / "tests/examples"))
from desktop import PATIENCE_S, DesktopTest, xdotool  # noqa: E402

gi.require_versions({"Gtk": "4.0", "Pierre": "1.0", "PierreGtk": "1.0"})
from gi.repository import GLib, GObject, Gtk, Pierre, PierreGtk  # noqa: E402

HOUR = 3_600_000

SHOOTER_START = """
from pathlib import Path
import gi
gi.require_versions({"Gdk": "4.0", "Pierre": "1.0"})
from gi.repository import Gdk, GLib, Pierre

path, held_keys = Path(GLib.get_user_data_dir(), "shooter"), set()
"""
SHOOTER_KEYS = """
print("began at", loop.get_game_time_ms(), "after", gun.get_emit_count())
loop.get_timeline().after(1000).connect("timeout", lambda _: print("a second on"))

keys = Gtk.EventControllerKey()
keys.connect("key-pressed", lambda _, key, *rest: held_keys.add(key))
keys.connect("key-released", lambda _, key, *rest: held_keys.discard(key))
app.connect("window-added", lambda app, window: window.add_controller(keys))
"""


def run_until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        if not GLib.MainContext.default().iteration(False):
            time.sleep(0.002)


def collect():
    """Each collection frees one link of the chain from a window to its handlers."""
    for _ in range(5):
        run_until(lambda: not GLib.MainContext.default().pending())
        gc.collect()


def show(child, **properties):
    window = Gtk.Window(child=child, **properties)
    window.present()
    run_until(child.get_mapped)
    return window


class FirstTries(DesktopTest):
    def setUp(self):
        super().setUp()
        self.printed = []

    def run_fragment(self, page, heading, /, **names):
        printed = self.printed
        names.update(GObject=GObject, Pierre=Pierre, PierreGtk=PierreGtk,
                     print=lambda *words: printed.append(" ".join(words)))
        exec(find_fragment(page, heading), names)
        return names

    def install_clock(self):
        clock = Pierre.TestClock.install(GLib.DateTime.new_utc(2027, 1, 4, 22, 0, 0))
        self.addCleanup(clock.uninstall)
        return clock

    def open_search_box(self, **properties):
        """The handlers lead back to the window, as those of a window's own class do."""
        window = show(Gtk.Entry(), **properties)
        self.run_fragment("README.md", "A search box", entry=window.get_child(), window=window)
        return window

    def type_into(self, window, clock, word):
        for letter in word:
            window.get_child().insert_text(letter, -1)
            clock.advance(200)

    def test_a_search_box_in_a_new_window_each_time(self):
        clock, entries = self.install_clock(), weakref.WeakSet()
        for word in "one", "two":
            window = self.open_search_box()
            entries.add(window.get_child())
            clock.advance(1000)
            self.type_into(window, clock, word)
            clock.advance(100)
            self.type_into(window, clock, " more")
            window.close()
            clock.advance(1000)
        self.assertEqual(self.printed, ["search for one", "search for two"])

        del window
        collect()
        self.assertEqual(list(entries), [])

    def test_a_search_box_in_a_window_that_hides_on_closing(self):
        clock, window = self.install_clock(), self.open_search_box(hide_on_close=True)
        self.addCleanup(window.destroy)
        for word in "re", "open":
            window.present()
            self.type_into(window, clock, word)
            clock.advance(100)
            window.close()
            clock.advance(1000)
        self.assertEqual(self.printed, ["search for re", "search for reopen"])

    def test_an_alarm(self):
        clock = self.install_clock()
        self.addCleanup(self.run_fragment("README.md", "An alarm")["alarm"].stop)
        clock.advance(9 * HOUR - 1)
        self.assertEqual(self.printed, [])
        clock.advance(1)
        self.assertEqual(self.printed, ["wake up"])
        clock.suspend(80 * HOUR)
        self.assertEqual(self.printed, ["wake up"] * 2)

    def test_a_shooter_that_is_closed_with_its_key_held(self):
        added = find_fragment("README.md", "Shooting and saving") + SHOOTER_KEYS
        game = find_program("README.md", "A game").source.replace(
            "    loop.start()\n", textwrap.indent(added + "loop.start()\n", "    "))
        path = Path(self.data_home, "game.py")
        path.write_text(SHOOTER_START + game)

        first = self.start(sys.executable, "-u", path)
        self.hold("space")
        first.wait_for(lambda: first.output().count("shot") >= 2, "two shots")
        first.close()
        xdotool("keyup", "space")

        second = self.start(sys.executable, "-u", path)
        second.wait_for(lambda: "a second on" in second.output(), "a second pass")
        second.close()
        time_ms, shots = re.fullmatch(
            r"began at (\S+) after (\d+)\na second on\n", second.output()).groups()
        self.assertGreaterEqual(float(time_ms), 250)
        self.assertEqual(int(shots), first.output().count("shot"))

    def test_a_chart_follows_a_slider(self):
        canvas, drawn = Gtk.DrawingArea(content_width=50, content_height=50), []
        slider = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1)
        bar = self.run_fragment("README.md", "A chart", canvas=canvas, slider=slider)["bar"]
        canvas.set_draw_func(lambda *_: drawn.append(bar.level))
        self.addCleanup(show(canvas).destroy)

        for value in range(10, 101, 10):
            slider.set_value(value)
            seen = bar.level
            run_until(lambda: drawn and drawn[-1] > seen)
        run_until(lambda: drawn[-1] == 100)
        self.assertEqual(drawn, sorted(drawn))

    def test_a_group_pauses_while_its_widget_is_hidden(self):
        clock, canvas = self.install_clock(), Gtk.DrawingArea()
        names = self.run_fragment("docs/playback.md", "Pausing while hidden", canvas=canvas)
        waits, goes_on = names["shown"].every(100), PierreGtk.get_timeline(canvas).every(100)
        clock.advance(100)
        self.addCleanup(show(canvas).destroy)
        for visible in True, False, True:
            canvas.set_visible(visible)
            clock.advance(100)
        self.assertEqual((waits.get_emit_count(), goes_on.get_emit_count()), (2, 4))

    def test_a_speed_slider_is_felt_at_once(self):
        timeline = Pierre.Timeline.new(None)
        slider = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 10, 1)
        self.run_fragment("docs/spawners-and-timers.md", "A speed slider",
                          timeline=timeline, slider=slider)
        timeline.advance(500)
        slider.set_value(10)
        timeline.advance(150)
        self.assertEqual(self.printed, ["enemy"] * 2)

    def is_leaked(self, undo):
        class Window(Gtk.Window):
            def on_changed(self, *_):
                pass

        canvas, entry, box = Gtk.DrawingArea(), Gtk.Entry(), Gtk.Box()
        window = Window(child=box)
        box.append(canvas)
        box.append(entry)
        canvas.set_draw_func(window.on_changed)
        if undo:
            self.run_fragment("docs/bindings.md", "Cycles through a widget", canvas=canvas,
                              entry=entry, window=window, on_changed=window.on_changed)
        window.present()
        window.destroy()

        reference = weakref.ref(window)
        del canvas, entry, box, window
        collect()
        return reference() is not None

    def test_the_cycles_through_a_widget_are_real_and_can_be_undone(self):
        self.assertEqual((self.is_leaked(undo=False), self.is_leaked(undo=True)), (True, False))


tap.main()
