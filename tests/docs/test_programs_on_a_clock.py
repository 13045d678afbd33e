"""Runs the manual's whole programs that depend on the clock. The argument is the fake clock."""

import contextlib
import re
import tempfile
import unittest
from unittest import mock

import tap
from fake_clock import HOUR, MINUTE, run_for, set_time
from gi.repository import GLib
from pages import find_program

ALARM = find_program("docs/recipes.md", "An alarm with snooze")


class WholePrograms(unittest.TestCase):
    def run_program(self, source):
        self.output = ""
        self.program = {"print": self.note}
        exec(source, self.program)

    def start_program(self, source):
        """For one that never quits. The test runs the main loop in its place."""
        with mock.patch.object(GLib.MainLoop, "run"):
            self.run_program(source)

    def note(self, *words):
        self.output += " ".join(words) + "\n"

    def test_the_timeout_of_the_readme(self):
        self.run_program(find_program("README.md", "A timeout").source)
        self.program["timers"].cancel()
        self.assertEqual(self.output, "refresh\n" * 2)

    def run_pomodoro(self, closed_ms):
        """Returns what it shows when it is opened, after it has been closed for so long."""
        run_for(closed_ms)
        self.start_program(find_program("docs/real-time.md", "While the app is closed").source)
        self.addCleanup(self.program["loop"].stop)
        run_for(10)
        return set(self.output.splitlines())

    def test_a_pomodoro_survives_restarts(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(contextlib.chdir(folder))

        for closed_ms, shown in (0, "focus 1500"), (26 * MINUTE, "break 240"), (HOUR, "break 240"):
            self.assertEqual(self.run_pomodoro(closed_ms), {shown})
            self.program["loop"].stop()

        self.assertEqual(self.run_pomodoro(239_000), {"break 1"})
        self.output = ""
        run_for(2000)
        self.assertEqual(self.output, "focus 1500\nfocus 1499\n")

        self.program["timer"].set_paused(True)
        self.program["loop"].stop()
        self.assertEqual(self.run_pomodoro(HOUR), {"focus 1499"})

    def test_an_alarm_with_snooze(self):
        set_time(GLib.DateTime.new_local(2027, 1, 4, 20, 0, 0))
        self.start_program(ALARM.source)
        self.addCleanup(self.program["on_switch"], False)

        run_for(11 * HOUR + 10_000)
        self.program["on_snooze"]()
        run_for(HOUR)
        self.assertEqual(self.output, ALARM.output)
        self.assertRegex(self.program["settings"]["last-due"], "^2027-01-05T07:00:00")

        self.program["on_snooze"]()
        self.program["on_switch"](False)
        run_for(48 * HOUR)
        self.program["on_switch"](True)
        run_for(24 * HOUR)
        self.assertEqual(self.output, ALARM.output + "ring 07:00\n")

    def test_a_new_alarm_has_something_to_store(self):
        self.start_program(re.sub("settings = .*", "settings = {}", ALARM.source))
        self.assertFalse(self.program["alarm"].get_running())
        self.program["on_switch"](True)
        self.addCleanup(self.program["on_switch"], False)
        run_for(10)
        self.assertEqual((self.output, list(self.program["settings"])), ("", ["on", "last-due"]))


tap.main()
