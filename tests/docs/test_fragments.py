"""Runs the fragments of Python in the README, the guides and the API reference."""

import re
import unittest
from pathlib import Path
from unittest import mock

import gi
import tap
from pages import COMPLETE, PAGES, ROOT, read_blocks

gi.require_versions({"Gtk": "4.0", "Pierre": "1.0", "PierreGtk": "1.0"})
from gi.repository import GLib, GObject, Gtk, Pierre, PierreGtk  # noqa: E402


def find_fragments():
    """Yields the Python that is no whole program, from the pages and from the doc comments."""
    texts = [page.read_text() for page in PAGES]
    for path in (ROOT / "pierre-ecs").rglob("*.c"):
        texts.append(re.sub(r"^ \* ?", "", path.read_text(), flags=re.MULTILINE))
    for text in texts:
        for _, language, source in read_blocks(text):
            if language == "python" and not COMPLETE.search(source):
                yield source


class Piece(Gtk.DrawingArea):
    x = GObject.Property(type=float)
    y = GObject.Property(type=float)


def make_surroundings(fragment):
    """What the fragments take for granted. All that reaches the library is real."""
    loop = Pierre.RealTimeLoop.new() if "slept" in fragment else Pierre.GameLoop.new(None, 10)
    source = Pierre.FixedIntervalTickSource.new(1000)
    return dict(
        {name: Piece() for name in ("banner", "board", "canvas", "piece", "victim", "window")},
        GLib=GLib, Pierre=Pierre, PierreGtk=PierreGtk, loop=loop, timeline=loop.get_timeline(),
        source=source, frames=source, runner=Pierre.TickRunner.new(loop),
        move=Pierre.System(name="move"), collide=Pierre.System(name="collide"),
        GObject=GObject, app=Gtk.Application(), path=Path("no such save"),
        entry=Gtk.Entry(), slider=Gtk.Scale(), label=Gtk.Label(),
        progress_bar=Gtk.ProgressBar(), previous_x=0, current_x=0,
        self=mock.Mock(pulse=source), on_move_done=mock.Mock(), on_changed=mock.Mock(),
        print=mock.Mock(),
    )


class Fragments(unittest.TestCase):
    def test_the_fragments_run(self):
        """A wrong name raises, and a wrong argument is a fatal critical."""
        fragments = list(find_fragments())
        self.assertGreater(len(fragments), 25)
        for source in fragments:
            exec(source, make_surroundings(source))


tap.main()
