"""Runs the parts of the property tests that the arguments name, or all of them.

With PIERRE_SOAK=1 the three together run at least a million operations.

    model/           the documented rules, in exact fractions
    scripts.py       writes random scripts, which writers.py varies
    actors.py        holds an object of the library or of the model, and handles its signals
    stages.py        plays a script on its actors and keeps a log; slicing.py cuts the time up
    harness.py       compares two logs
    against_*.py     the properties, with smoothing.py
"""

import sys
import unittest

import tap
from against_model import ByHand, Restores, Spawners, Trees
from against_slices import Slices
from harness import SOAK, Comparison
from smoothing import Smoothing

PARTS = {
    "spawners": [Spawners], "trees": [Trees, Restores], "ticks": [ByHand, Slices, Smoothing]}
CHOSEN = sys.argv[1:] or PARTS


class Total(unittest.TestCase):
    def test_enough_was_compared(self):
        print(f"# {Comparison.operations} operations, {Comparison.entries} log entries compared")
        print(f"# {Comparison.cut_short} scripts cut short where the rules leave the outcome open")
        self.assertGreaterEqual(Comparison.operations, (340_000 if SOAK else 20_000) * len(CHOSEN))


def load_tests(loader, *_):
    cases = [case for part in CHOSEN for case in PARTS[part]]
    return unittest.TestSuite(map(loader.loadTestsFromTestCase, [*cases, Total]))


if __name__ == "__main__":
    tap.main()
