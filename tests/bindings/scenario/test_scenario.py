"""One scenario gives one log, at any frame rate, in any language, and across a save.

Each scenario program plays six seconds of a game with a ramped and jittered spawner, a cooldown gun
on scripted input, a chain of timers and a pause, and prints the game time of every emit. It takes
the frame rates to cycle through, a mode (play, save or restore) and the path of a save. This test
takes the compiled C and Vala programs as its arguments.
"""

import itertools
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap

HERE = Path(__file__).parent
PROGRAMS = {
    "c": [os.path.abspath(sys.argv[1])],
    "python": [sys.executable, HERE / "scenario.py"],
    "gjs": ["gjs", "-m", HERE / "scenario.js"],
    "vala": [os.path.abspath(sys.argv[2])],
}
RATES = ["24", "60", "144", "17,240,61.3,33,500,9"]
EXPECTED = (HERE / "expected.log").read_text()


def run(language, rates, mode="play", path="unused"):
    return subprocess.check_output([*PROGRAMS[language], rates, mode, path], text=True)


class Scenario(unittest.TestCase):
    def test_any_language_at_any_rate(self):
        for language, rates in itertools.product(PROGRAMS, RATES):
            self.assertEqual(run(language, rates), EXPECTED, f"{language} at {rates}")

    def test_saved_in_one_language_and_restored_in_another(self):
        pairs = itertools.product(PROGRAMS, PROGRAMS)
        for (saver, restorer), rates in zip(pairs, itertools.cycle(RATES + ["30"])):
            with tempfile.NamedTemporaryFile() as save:
                first = run(saver, rates, "save", save.name)
                second = run(restorer, RATES[-1], "restore", save.name)
            self.assertTrue(first and second)
            self.assertEqual(first + second, EXPECTED, f"{saver} to {restorer} at {rates}")


tap.main()
