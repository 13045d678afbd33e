"""A generator, driven from the callback of wait_async(), as a script that is exact."""

import gc
import unittest
import weakref

import gi
import tap
from main_loop import run_pending

gi.require_version("Pierre", "1.0")
from gi.repository import Gio, GLib, Pierre  # noqa: E402


def play(timeline, script, cancellable=None):
    """Runs a generator that yields how long to wait."""

    def resume(timeline, result):
        try:
            timeline.wait_finish(result)
        except GLib.Error:
            script.close()
        else:
            play(timeline, script, cancellable)

    if (ms := next(script, None)) is not None:
        timeline.wait_async(ms, cancellable, resume)


class Scripts(unittest.TestCase):
    def begin(self, cancellable=None):
        self.loop, self.log = Pierre.GameLoop.new(None, 1000 / 60), []
        self.group = self.loop.get_timeline().group()
        script = self.cutscene()
        # With this reference, only an explicit close() can run the script's finally.
        self.script = script
        play(self.group, script, cancellable)

    def cutscene(self):
        try:
            for line, ms in ("knock", 705), ("enter", 495), ("bow", 1000):
                yield ms
                self.log.append((line, self.loop.get_game_time_ms()))
        finally:
            self.log.append("curtain")

    def assert_cancelled_by(self, cancel, cancellable=None):
        self.begin(cancellable)
        self.loop.run_for(1000)
        cancel()
        self.assertEqual(self.log, [("knock", 705)])
        if self.loop is not None:
            self.loop.run_for(2000)
        run_pending()
        self.assertEqual(self.log, [("knock", 705), "curtain"])

    def test_is_exact_at_any_frame_rate(self):
        for rate in 9, 24, 144:
            self.begin()
            for _ in range(3 * rate):
                self.loop.advance(1000 / rate)
            self.assertEqual(self.log, [("knock", 705), ("enter", 1200), ("bow", 2200), "curtain"])

    def test_follows_the_scale_of_its_group(self):
        self.begin()
        self.group.set_time_scale(0.5)
        self.loop.run_for(3000)
        self.assertEqual(self.log, [("knock", 1410), ("enter", 2400)])

    def test_a_cancellable_runs_finally(self):
        cancellable = Gio.Cancellable()
        self.assert_cancelled_by(cancellable.cancel, cancellable)

    def test_cancelling_its_group_runs_finally(self):
        self.assert_cancelled_by(lambda: self.group.cancel())

    def test_cancelling_an_outer_group_runs_finally(self):
        self.assert_cancelled_by(lambda: self.loop.get_timeline().cancel())

    def test_dropping_the_timeline_runs_finally(self):
        def drop():
            self.loop = self.group = None
            gc.collect()

        self.assert_cancelled_by(drop)

    def test_a_wait_lets_go_of_its_callback(self):
        for end in (lambda: self.loop.run_for(3000)), (lambda: self.group.cancel()):
            self.begin()
            script, self.script = weakref.ref(self.script), None
            self.assertIsNotNone(script())
            end()
            run_pending()
            # PyGObject frees a spent callback during the next call that takes one.
            self.group.wait_async(0, None, lambda *_: None)
            gc.collect()
            self.assertIsNone(script())


tap.main()
