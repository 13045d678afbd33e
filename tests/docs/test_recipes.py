"""Runs the recipes in a real main loop, through a stall. The argument is the fake clock."""

import re
import unittest
from unittest import mock

import gi
import tap
from fake_clock import HOUR, run_for, stall, suspend
from pages import ROOT, find_programs, read_table

gi.require_version("Pierre", "1.0")
from gi.repository import GLib, Pierre  # noqa: E402

RECIPES = dict(find_programs(ROOT / "docs/recipes.md"))


def tens_since(began_us):
    """Returns the time that has passed, to the 10 ms before."""
    return (GLib.get_monotonic_time() - began_us) // 10_000 * 10


class Recipes(unittest.TestCase):
    """The log has the first word of each line that is printed, and the time to the 10 ms before."""

    def run_recipe(self, title, stall_at_ms=0, stall_ms=0):
        self.began_us = GLib.get_monotonic_time()
        self.log = []
        self.program = {"print": self.note}
        GLib.timeout_add(stall_at_ms, stall, stall_ms)
        with mock.patch.object(Pierre.TestClock, "install", lambda _: mock.Mock(advance=run_for)):
            exec(RECIPES[title].source, self.program)
        self.addCleanup(self.program["timeline"].cancel)

    def note(self, text, *_):
        self.log.append(f"{str(text).split()[0]}@{tens_since(self.began_us)}")

    def assert_log(self, expected):
        self.assertEqual(" ".join(self.log), expected)
        self.log.clear()

    def test_a_pulse_and_key_repeat(self):
        self.run_recipe("A pulse and key repeat")
        self.assert_log("left@0 left@200 left@250 down@1400")

        self.program["key_down"]()
        stall(2000)
        run_for(120)
        self.assert_log("left@1470 left@3470 down@3470 left@3520 left@3570")

        self.program["game"].set_paused(True)
        self.program["key_up"]()
        self.program["key_down"]()
        run_for(1000)
        self.assert_log("")

    def test_a_stopwatch(self):
        self.run_recipe("A stopwatch")
        self.assert_log("1@1000 lap@1500 1@1500 2@11000")

        suspend(HOUR)
        run_for(1000)
        self.assert_log("3602@11100 3603@12000")

        self.program["watch"].restart()
        run_for(1010)
        self.assert_log("0@12100 1@13100")

    def test_polling_with_backoff(self):
        self.run_recipe("Polling with backoff", stall_at_ms=1050, stall_ms=500)
        self.assert_log("request@1000 request@3550 request@7650 request@8750")

        self.program["timeline"].cancel()
        self.program["on_answer"](True)
        run_for(5000)
        self.assert_log("")

    def test_a_burst(self):
        self.run_recipe("A burst", stall_at_ms=1010, stall_ms=500)
        self.assert_log("shot@1000 shot@1510 shot@1560")

        stall(5000)
        run_for(90)
        self.assert_log("shot@6900 shot@6980")

    def test_debounce_and_throttle(self):
        self.run_recipe("Debounce and throttle")
        self.assert_log("save@250 save@400 search@600")

        for stall_ms in (0, 900, 0, 0, 0):
            self.program["on_key"]()
            stall(stall_ms)
            run_for(20)
        run_for(1000)
        self.assert_log("save@2320 search@2320 save@2590 search@2680")

    def test_a_flush_saves_only_what_is_pending_even_after_the_window_has_gone(self):
        self.run_recipe("Debounce and throttle")
        self.log.clear()
        self.program["flush"]()
        self.assert_log("")

        self.program["on_key"]()
        stall(1000)
        self.program["timeline"].cancel()
        self.program["flush"]()
        self.program["flush"]()
        self.assert_log("save@2400")

    def test_a_countdown(self):
        self.run_recipe("A countdown", stall_at_ms=100, stall_ms=2400)
        self.assert_log("3@0 1@2500 0@3000 ring@3000")

    def test_a_custom_curve(self):
        self.run_recipe("A custom curve", stall_at_ms=20, stall_ms=330)
        run_for(330)
        self.assert_log("offset@0 offset@10 offset@350 offset@360 offset@380 offset@400")

    def test_a_level_script(self):
        self.run_recipe("A level script", stall_at_ms=100, stall_ms=4000)
        self.assert_log("wave@4100 boss@8500")

    def test_hit_stop(self):
        self.run_recipe("Hit-stop")
        self.assert_log("enemy@100 enemy@280")

        self.program["hit_stop"]()
        stall(1000)
        run_for(200)
        self.assert_log("enemy@1380 enemy@1480")

    def test_every_recipe_that_suits_the_real_clock_is_here(self):
        suited = [title for title, recipe in RECIPES.items() if "TestClock" in recipe.source]
        self.assertEqual(len(suited), 9)


class Advice(unittest.TestCase):
    def test_a_change_at_start_up_comes_after_the_rounds_that_were_missed(self):
        loop = Pierre.RealTimeLoop.new()
        timer = Pierre.Timer(member_name="round", mode=Pierre.TimerMode.REPEATING)
        rounds = []
        timer.connect("timeout", lambda _: rounds.append(timer.get_times_finished()))
        loop.get_timeline().add(timer)
        loop.start()
        self.addCleanup(loop.stop)
        state = loop.save_state()
        stall(2500)

        loop.restore_state(state)
        timer.restart()
        run_for(10)
        self.assertEqual(rounds, [])

        loop.restore_state(state)
        loop.get_timeline().after(0).connect("timeout", lambda _: timer.restart())
        run_for(10)
        self.assertEqual(rounds, [2])
        self.assertAlmostEqual(timer.get_remaining_ms(), 990, delta=2)


class MissedModes(unittest.TestCase):
    def list_times(self, subject, signal):
        """Of the stall that the table in stalls.md describes, and what follows up to 520 ms."""
        began_us, times = GLib.get_monotonic_time(), []
        subject.connect(signal, lambda *_: times.append(tens_since(began_us)))
        GLib.timeout_add(120, stall, 300)
        run_for(525)
        return times[2:]

    def test_the_table_is_true_of_a_source_and_of_a_spawner(self):
        rows = read_table("docs/stalls.md", "## Choosing")
        self.assertEqual(len(rows), 4)
        for _, name, text, *_ in (row.split("|") for row in rows):
            mode = getattr(Pierre.MissedMode, name.strip(" `"))
            first, *rest = map(int, re.findall(r"\d+", text))
            bursts = (3, 6) if "six emits of a spawner, or three ticks" in text else (1, 1)

            source = Pierre.FixedIntervalTickSource(interval_ms=50, missed_mode=mode)
            source.start()
            self.assertEqual(self.list_times(source, "tick"), [first] * bursts[0] + rest)
            source.stop()

            spawner = Pierre.real_time_group().every(50)
            spawner.set_missed_mode(mode)
            self.assertEqual(self.list_times(spawner, "emit"), [first] * bursts[1] + rest)
            spawner.cancel()


tap.main()
