"""Holds the manual's warnings to be true, and its remedies to work."""

import os
import re
import subprocess
import sys
import time
import unittest

import gi
import tap
from pages import ROOT, read_blocks, read_table

os.environ["G_MESSAGES_DEBUG"] = "Pierre"
gi.require_version("Pierre", "1.0")
from gi.repository import GLib, GObject, Pierre  # noqa: E402

SAYINGS = {
    re.search('"(.*)"', row)[1]: "Log:" in row for row in read_table("docs/why-nothing-happens.md")
}


class Piece(GObject.Object):
    x = GObject.Property(type=float)


class Advice(unittest.TestCase):
    def setUp(self):
        self.timeline = Pierre.Timeline.new(None)
        self.heard = []
        self.log = []
        handler = GLib.log_set_handler(
            "Pierre", GLib.LogLevelFlags.LEVEL_DEBUG, lambda *args: self.log.append(args[2]))
        self.addCleanup(GLib.log_remove_handler, "Pierre", handler)

    def assert_says(self, words, member=None):
        """The words are those of a row of the page, which tells whether they are in the log."""
        self.assertIn(words, "".join(self.log) if SAYINGS[words] else member.describe())

    def listen(self, member, signal):
        member.connect(signal, lambda *_: self.heard.append(signal))
        return member

    def assert_heard(self, *signals):
        self.timeline.advance(100)
        self.assertEqual(self.heard, list(signals))

    def test_a_loop_that_was_never_started(self):
        frames = Pierre.ManualTickSource.new()
        loop = Pierre.GameLoop.new(frames, 10)
        timer = self.listen(loop.get_timeline().after(10), "timeout")
        frames.emit_tick(Pierre.TickKind.VARIABLE, 20)
        self.assert_heard()
        self.assert_says("was never started", timer)
        loop.start()
        frames.emit_tick(Pierre.TickKind.VARIABLE, 20)
        loop.stop()
        self.assert_heard("timeout")

    def test_restarting_a_cancelled_timer(self):
        timer = self.listen(self.timeline.after(10), "timeout")
        timer.cancel()
        timer.restart()
        self.assert_heard()
        self.assert_says("is restarted, but")
        self.timeline.add(timer)
        self.assert_heard("timeout")

    def test_adding_to_a_cancelled_group(self):
        cancelled, cleared = self.timeline.group(), self.timeline.group()
        cancelled.cancel()
        self.listen(cancelled.after(10), "timeout")
        self.assert_heard()
        self.assert_says("is added to a group that was cancelled")
        cleared.clear()
        self.listen(cleared.after(10), "timeout")
        self.assert_heard("timeout")

    def test_a_member_that_a_restore_cancelled(self):
        timer = self.listen(self.timeline.after(10), "timeout")
        timer.set_member_name("fuse")
        timer.cancel()
        state = self.timeline.save_state()
        self.timeline.add(timer)
        self.timeline.restore_state(state)
        self.assert_heard()
        self.assert_says("was cancelled by a restore", timer)
        self.timeline.add(timer)
        self.assert_heard("timeout")

    def test_a_marker_beyond_the_duration(self):
        playback = self.listen(Pierre.Playback(duration_ms=10), "marker")
        playback.add_marker("late", 20)
        self.timeline.add(playback)
        self.assert_heard()
        self.assert_says("is beyond its duration", playback)
        playback.set_duration_ms(30)
        playback.restart()
        self.assert_heard("marker")

    def test_a_second_animate(self):
        piece = Piece()
        self.listen(self.timeline.animate(piece, "x", 1, 10), "ended")
        self.timeline.animate(piece, "x", 2, 10)
        self.assert_heard()
        self.assertEqual(piece.x, 2)
        self.assert_says("takes over the property")

    def test_a_sequence_that_lost_its_property(self):
        piece = Piece()
        sequence = self.timeline.sequence()
        sequence.append(piece, "x", 100, 100, Pierre.Easing.LINEAR)
        self.timeline.animate(piece, "x", 2, 0)
        self.timeline.advance(50)
        self.assertEqual(piece.x, 2)
        self.assert_says("takes over the property")
        sequence.set_position_ms(75)
        self.assertEqual(piece.x, 75)

    def test_a_main_loop_that_does_not_run(self):
        timer = self.listen(Pierre.real_time_group().after(0), "timeout")
        time.sleep(0.002)
        self.assert_says("overdue by", timer)
        while not self.heard:
            GLib.MainContext.default().iteration(True)
        self.assert_heard("timeout")

    def test_a_spawner_that_was_never_added(self):
        spawner = self.listen(Pierre.Spawner(interval_ms=100), "emit")
        self.assert_says("is on no timeline", spawner)
        self.timeline.add(spawner)
        self.assert_heard("emit")

    def test_a_member_with_no_name_is_not_saved(self):
        timer = self.timeline.after(10)
        self.assertNotIn("members", self.timeline.save_state().unpack())
        self.assert_says("A save leaves out")
        timer.set_member_name("fuse")
        self.assertIn("members", self.timeline.save_state().unpack())

    def test_an_attribute_in_place_of_a_property(self):
        timer = self.listen(self.timeline.after(10), "timeout")
        timer.set_paused(True)
        timer.paused = False
        self.assert_heard()
        self.assert_says("it is paused", timer)
        timer.set_paused(False)
        self.assert_heard("timeout")

    def test_a_test_clock_that_is_left_installed(self):
        clock = Pierre.TestClock.install(Pierre.now())
        self.addCleanup(clock.uninstall)
        timer = Pierre.real_time_group().after(10)
        self.addCleanup(timer.cancel)
        self.assert_says("is on a test clock", timer)

    def test_every_saying_has_a_test(self):
        """Those that need a display are in C."""
        tests = (ROOT / "tests/docs/test_advice.py", ROOT / "tests/gtk/test-silent-widgets.c")
        source = "".join(path.read_text() for path in tests)
        self.assertEqual([words for words in SAYINGS if words not in source], [])

    def test_the_log_is_silent_unless_it_is_asked_for(self):
        program = (
            "import gi; gi.require_version('Pierre', '1.0'); from gi.repository import Pierre;"
            "timeline = Pierre.Timeline(); timeline.after(1); timeline.save_state()"
        )
        for domains, n_lines in ("Pierre", 1), ("all", 1), ("Gtk", 0), ("", 0):
            output = subprocess.check_output(
                [sys.executable, "-c", program], env=dict(os.environ, G_MESSAGES_DEBUG=domains),
                stderr=subprocess.STDOUT, text=True)
            self.assertEqual(output.count("Pierre-DEBUG"), n_lines, domains)

    def test_saved_state_can_be_wrapped_but_not_packed_anew(self):
        state = Pierre.Timer().save_state()
        wrapped = GLib.Variant("(uv)", (3, state))
        self.assertTrue(Pierre.Timer().restore_state(wrapped.get_child_value(1).get_variant()))
        with self.assertRaisesRegex(GLib.Error, "version"):
            Pierre.Timer().restore_state(
                GLib.Variant("a{sv}", {"version": GLib.Variant("i", state["version"])}))

    def test_a_paused_source_is_running(self):
        source = Pierre.FixedIntervalTickSource(paused=True)
        source.start()
        self.addCleanup(source.stop)
        self.assertTrue(source.get_running())

    def test_timers_in_game_time_survive_a_stop_but_not_a_reset(self):
        loop = Pierre.GameLoop.new(None, 10)
        bonus = loop.get_timeline().after(100)
        loop.start()
        loop.advance(30)
        loop.stop()
        self.assertEqual((loop.get_timeline().list_members(), bonus.get_remaining_ms()),
                         ([bonus], 70))
        loop.reset()
        self.assertEqual(loop.get_timeline().list_members(), [])

    def test_full_speed_needs_a_higher_cap_for_short_steps(self):
        loop = Pierre.GameLoop(fixed_dt_ms=1, time_scale=1000)
        self.assertEqual(loop.advance(16), 8000)
        loop.set_max_steps_per_frame(16)
        self.assertEqual(loop.advance(16), 16_000)

    def test_the_teardown_ends_a_script_that_waits_again(self):
        blocks = read_blocks((ROOT / "docs/bindings.md").read_text())
        [source] = [block.source for block in blocks if "loop.stop()" in block.source]
        set_up, tear_down = source.split("...")
        names = {"loop": Pierre.GameLoop.new(None, 10)}
        exec(set_up, names)

        def end_the_game(game, result):
            exec(tear_down, names)
            game.wait_async(10, None, clean_up)

        def clean_up(game, result):
            try:
                game.wait_finish(result)
            except GLib.Error as error:
                self.heard.append(error.domain)

        names["game"].wait_async(10, None, end_the_game)
        names["loop"].run_for(10)
        main_loop = GLib.MainLoop()
        GLib.idle_add(main_loop.quit)
        main_loop.run()
        self.assert_heard("g-io-error-quark")


tap.main()
