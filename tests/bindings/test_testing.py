"""The test clock, and describe()."""

import gc
import unittest

import gi
import tap
from main_loop import run_until

gi.require_version("Pierre", "1.0")
from gi.repository import GLib, Pierre  # noqa: E402

MINUTE_MS, HOUR_MS, DAY_MS = 60_000, 3_600_000, 86_400_000
NOON = GLib.DateTime.new(GLib.TimeZone.new_identifier("Europe/Paris"), 2027, 3, 26, 12, 0, 0)


class Testing(unittest.TestCase):
    def setUp(self):
        self.clock = Pierre.TestClock.install(NOON)
        self.addCleanup(self.clock.uninstall)
        self.timers = Pierre.real_time_group()
        self.addCleanup(self.timers.cancel)

    def test_a_week_of_alarms_and_a_change_of_the_clock(self):
        rings = []
        alarm = Pierre.CalendarTickSource.new_daily(2, 30, Pierre.Weekdays.ALL)
        alarm.connect("tick", lambda *_: rings.append(Pierre.now().format("%R")))
        alarm.start()
        self.addCleanup(alarm.stop)

        self.clock.advance(7 * DAY_MS)
        self.assertEqual(rings, ["02:30", "03:00", *["02:30"] * 5])
        self.clock.set_time(NOON.add_days(30))
        self.assertEqual(rings[7:], ["12:00"])

    def test_an_hour_awake_asleep_and_blocked(self):
        spawner = self.timers.every(MINUTE_MS)
        for method, count in ("advance", 60), ("suspend", 61), ("stall", 62):
            getattr(self.clock, method)(HOUR_MS)
            self.assertEqual(spawner.props.emit_count, count)

    def test_a_timer_goes_on_in_real_time(self):
        timer = self.timers.after(DAY_MS + 20)
        self.clock.advance(DAY_MS)
        self.clock.uninstall()
        run_until(timer.get_finished)
        self.assertLess(abs(Pierre.now().to_unix() - GLib.get_real_time() / 1e6), 60)

    def test_the_library_holds_the_clock(self):
        self.clock.uninstall()
        watch = Pierre.TestClock.install(NOON).weak_ref()
        gc.collect()
        self.assertTrue(Pierre.now().equal(NOON))
        watch().uninstall()
        self.assertIsNone(watch())

    def test_describe(self):
        timer = self.timers.after(300)
        timer.props.member_name = "thé"
        self.clock.advance(100)
        self.assertIn("  PierreTimer “thé”: once after 300 ms, due in 200", self.timers.describe())


tap.main()
