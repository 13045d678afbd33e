"""Runs the recipes on a running RealTimeLoop, through a stall. The argument is the fake clock."""

import ctypes
import os
import re
import sys
import unittest
from pathlib import Path
from unittest import mock

import gi
import tap

FAKE_CLOCK = os.path.abspath(sys.argv[1])
if os.environ.get("LD_PRELOAD") != FAKE_CLOCK:
    os.execve(sys.executable, [sys.executable, *sys.argv], dict(os.environ, LD_PRELOAD=FAKE_CLOCK))

gi.require_version("Pierre", "1.0")
from gi.repository import GLib, Pierre  # noqa: E402

PAGE = (Path(__file__).parents[2] / "docs/recipes.md").read_text()
RECIPES = dict(re.findall(r"^## (.*?)\n.*?^```python\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL))

clock = ctypes.CDLL(FAKE_CLOCK)
clock.fake_clock_install(None)


def stall(ms):
    clock.fake_clock_spend(ctypes.c_double(ms))


class Recipes(unittest.TestCase):
    """The log has the first word of each line that is printed, and the time to the 10 ms before."""

    def run_recipe(self, title, stall_at_ms=0, stall_ms=0):
        self.began_us = GLib.get_monotonic_time()
        self.log = []
        self.program = {"print": self.note}
        GLib.timeout_add(stall_at_ms, stall, stall_ms)
        with mock.patch.object(Pierre.Timeline, "advance", lambda _, ms: self.run_for(ms)):
            exec(RECIPES[title], self.program)
        self.addCleanup(self.program["loop"].stop)

    def note(self, text, *_):
        ms = (GLib.get_monotonic_time() - self.began_us) // 10_000 * 10
        self.log.append(f"{str(text).split()[0]}@{ms}")

    def run_for(self, ms):
        main_loop = GLib.MainLoop()
        self.program["loop"].start()
        GLib.timeout_add(ms, main_loop.quit)
        main_loop.run()

    def assert_log(self, expected):
        self.assertEqual(" ".join(self.log), expected)
        self.log.clear()

    def test_key_repeat(self):
        self.run_recipe("Key repeat")
        self.assert_log("move@0 move@200 move@250 move@300")

        self.program["key_down"]()
        stall(700)
        self.run_for(120)
        self.assert_log("move@820 move@1520 move@1570 move@1620")

    def test_a_burst(self):
        self.run_recipe("A burst", stall_at_ms=1010, stall_ms=500)
        self.assert_log("shot@1000 shot@1510 shot@1590")

        stall(5000)
        self.run_for(90)
        self.assert_log("shot@6900 shot@6980")

    def test_debounce_and_throttle(self):
        self.run_recipe("Debounce and throttle")
        self.assert_log("redraw@0 redraw@250 redraw@500 search@600")

        for stall_ms in (0, 900, 0, 0, 0):
            self.program["on_key"]()
            stall(stall_ms)
            self.run_for(20)
        self.run_for(1000)
        self.assert_log("redraw@1400 redraw@2320 search@2320 redraw@2570 search@2680")

    def test_a_countdown(self):
        self.run_recipe("A countdown", stall_at_ms=100, stall_ms=2400)
        self.assert_log("3@0 1@2500 0@3000 ring@3000")

    def test_a_level_script(self):
        self.run_recipe("A level script", stall_at_ms=100, stall_ms=4000)
        self.assert_log("wave@4100 boss@8500")

    def test_hit_stop(self):
        self.run_recipe("Hit-stop")
        self.assert_log("enemy@100 enemy@280")

        self.program["hit_stop"]()
        stall(1000)
        self.run_for(200)
        self.assert_log("enemy@1380 enemy@1480")

    def test_no_other_recipe_suits_the_real_clock(self):
        self.assertEqual(sum("GameLoop" not in source for source in RECIPES.values()), 6)


tap.main()
