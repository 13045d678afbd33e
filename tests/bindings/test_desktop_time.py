"""The real-time loop's slack, suspends and saves, countdowns, groups and the present."""

import gc
import os
import unittest

import gi
import tap
from main_loop import run_until

gi.require_version("Pierre", "1.0")
from gi.repository import GLib, Pierre  # noqa: E402

HOUR_MS = 3_600_000


def suspend_for_an_hour():
    os.environ["SLEPT_S"] = str(int(os.environ["SLEPT_S"]) + 3600)


class DesktopTime(unittest.TestCase):
    def make_loop(self, **properties):
        loop = Pierre.RealTimeLoop(**properties)
        loop.get_timeline().after(3 * HOUR_MS).set_member_name("tea")
        self.addCleanup(loop.stop)
        return loop

    def test_a_group_that_nothing_holds_runs_and_then_goes(self):
        log = []
        group = Pierre.real_time_group()
        group.after(10).connect("timeout", lambda _: log.append("timeout"))
        watch = group.weak_ref(lambda: log.append("gone"))
        del group
        gc.collect()

        run_until(lambda: watch() is None)
        self.assertEqual(log, ["timeout", "gone"])

    def test_an_inner_group_that_is_held_works_and_then_goes(self):
        log = []
        inner = Pierre.real_time_group().group()
        watch = inner.get_parent_timeline().weak_ref()
        gc.collect()
        inner.after(30).connect("timeout", lambda _: log.append("timeout"))
        run_until(lambda: log)

        del inner
        self.assertIsNone(watch())

    def test_a_named_timer_in_a_cycle_lets_its_group_go(self):
        def start():
            timer = Pierre.real_time_group().after(1)
            timer.set_member_name("debounce")
            timer.connect("timeout", lambda _: log.append(timer.get_member_name()))
            run_until(lambda: log)
            timer.restart()
            return timer.get_parent_timeline().weak_ref()

        log = []
        watch = start()
        run_until(lambda: len(log) == 2)
        gc.collect()
        self.assertIsNone(watch())

    def test_a_group_that_was_garbage_calls_no_collected_handler(self):
        def make_inner():
            group = Pierre.real_time_group()
            group.connect("notify::paused", lambda *_: log.append(group))
            return group.group()

        log = []
        inner = make_inner()
        gc.collect()
        inner.get_parent_timeline().set_paused(True)
        self.assertEqual(log, [])

    def test_its_own_handler_does_not_keep_a_group(self):
        group = Pierre.real_time_group()
        group.connect("notify::paused", lambda *_, inner=group.group(): inner.clear())
        watch = group.weak_ref()
        del group
        self.assertIsNone(watch())

    def test_now(self):
        before = GLib.DateTime.new_now_local()
        self.assertTrue(0 <= Pierre.now().difference(before) < GLib.TIME_SPAN_MINUTE)

    def test_a_countdown(self):
        log = []
        timeline = Pierre.Timeline()
        timer = Pierre.Timer(duration_ms=2500, notify_every_ms=1000)
        timer.connect("notify::remaining-ms", lambda *_: log.append(timer.props.remaining_ms))
        timer.connect("timeout", lambda _: log.append("timeout"))
        timeline.add(timer)
        timeline.advance(5000)
        self.assertEqual(log, [2000, 1000, 0, "timeout"])
        self.assertEqual(timer.get_notify_every_ms(), 1000)

    def test_a_slack_makes_timers_share_wake_ups(self):
        loop = self.make_loop(slack_ms=500)
        timers = [loop.get_timeline().after(ms) for ms in range(10, 110, 10)]
        loop.start()
        run_until(timers[-1].get_finished)
        self.assertLess(loop.get_tick_number(), 3)

    def test_slept(self):
        loop, slept = self.make_loop(), []
        loop.connect("slept", lambda _, ms: slept.append(ms))
        loop.start()
        suspend_for_an_hour()
        run_until(lambda: slept)
        self.assertAlmostEqual(slept[0], HOUR_MS, delta=60_000)

    def test_the_time_away_counts(self):
        first, second = self.make_loop(), self.make_loop()
        first.start()
        text = first.save_state().print_(True)
        suspend_for_an_hour()
        second.restore_state(GLib.Variant.parse(None, text))
        remaining_ms = second.get_timeline().lookup("tea").get_remaining_ms()
        self.assertAlmostEqual(remaining_ms, 2 * HOUR_MS, delta=60_000)

        with self.assertRaises(GLib.Error):
            second.restore_state(GLib.Variant("a{sv}", {}))


tap.main()
