"""One scenario gives one log, at any frame rate, in any language, and across a save.

Each scenario program plays six seconds of a game, and prints each event with its game time. It
takes the frame rates to cycle through, a mode (play, save or restore), the path of a save, and the
game time at which to save. The save is the loop's own state, and nothing else. This test takes the
compiled C and Vala programs as its arguments.

The game has two parts. expected.log has the events of a ramped and jittered spawner, a cooldown gun
on scripted input, a chain of timers and a pause. The events of the rest are worked out below.
"""

import itertools
import os
import subprocess
import sys
import tempfile
import unittest
from fractions import Fraction
from math import ceil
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
STEP = Fraction(1000, 60)

# Before the wave; held on its marker; a key down, and then repeating; half-way through;
# within the burst; the enemy gone and its sparks alive; within the tween; everything finished.
SAVE_TIMES = [300, 1000, 2050, 2300, 3000, 3180, 3300, 4100, 5500]


def key_events():
    """A key that is down for steps 120 to 150 repeats after 250 ms, and then every 70 ms."""
    yield "key", 120 * STEP
    yield from (("key", time) for time in range(2000 + 250, 2500, 70))
    # Steps 162 to 171 are 150 ms, which is too short to repeat.
    yield "key", 162 * STEP


def level_events():
    """The level waits on its marker at 500 until a burst of three hits has killed the enemy."""
    hits = [190 * STEP + 45 * hit for hit in range(3)]
    cleared = hits[-1]

    yield "wave", 500
    # At half speed it fires every 660 ms, and its bomb, due at 3500, ends with it.
    yield from (("enemy", time) for time in range(500 + 660, int(cleared), 660))

    for number, time in enumerate(hits, 1):
        yield "hit", time
        # A set reports at the end of the step. Later sparks burn out first.
        due = time + 400 - 47 * number
        reported = ceil(due / STEP) * STEP
        yield f"spark {4_000_000_000 + number} late {float(reported - due):.3f}", reported

    yield "cleared", cleared
    yield "boss", cleared + 500
    yield "level-end", cleared + 1500
    # The tween's 600 ms take 1200. Halfway, OUT_QUAD has come 1 - (1/2)² of the way.
    yield "glow 75.000", cleared + 500 + 600
    yield "glow 100.000", cleared + 500 + 1200


def expected_log():
    lines = (HERE / "expected.log").read_text().splitlines()
    lines += [f"{name} {float(time):.9f}" for name, time in [*key_events(), *level_events()]]

    def in_order(line):
        *words, time = line.split()
        return float(time), -float(words[-1]) if words[0] == "spark" else 0

    return "".join(line + "\n" for line in sorted(lines, key=in_order))


def run(language, rates, mode="play", path="unused", save_time=0):
    command = [*PROGRAMS[language], rates, mode, path, str(save_time)]
    return subprocess.check_output(command, text=True)


class Scenario(unittest.TestCase):
    maxDiff = None

    def assert_goes_on(self, saver, restorer, rates, save_time):
        with tempfile.NamedTemporaryFile() as save:
            first = run(saver, rates, "save", save.name, save_time)
            second = run(restorer, RATES[-1], "restore", save.name)
        self.assertTrue(first and second)
        self.assertEqual(
            first + second, expected_log(), f"{saver} to {restorer} at {rates}, after {save_time}"
        )

    def test_any_language_at_any_rate(self):
        for language, rates in itertools.product(PROGRAMS, RATES):
            self.assertEqual(run(language, rates), expected_log(), f"{language} at {rates}")

    def test_saved_in_one_language_and_restored_in_another(self):
        pairs = list(itertools.product(PROGRAMS, PROGRAMS)) * 2
        settings = zip(itertools.cycle(RATES + ["30"]), itertools.cycle(SAVE_TIMES))
        for pair, setting in zip(pairs, settings):
            self.assert_goes_on(*pair, *setting)

    def test_saved_after_any_step(self):
        for step in range(1, 355):
            self.assert_goes_on("c", "c", "144", float(step * STEP))


tap.main()
