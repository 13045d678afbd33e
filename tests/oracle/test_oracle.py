"""Runs the property tests. With PIERRE_SOAK=1 they run at least a million operations."""

import unittest

import tap
from against_model import Model
from against_slices import Slices
from harness import SOAK, Comparison
from smoothing import Smoothing


class Total(unittest.TestCase):
    def test_enough_was_compared(self):
        print(f"# {Comparison.operations} operations, {Comparison.entries} log entries compared")
        print(f"# {Comparison.cut_short} scripts cut short where a ramp touched 0")
        self.assertGreaterEqual(Comparison.operations, 1_000_000 if SOAK else 20_000)


def load_tests(loader, *_):
    return unittest.TestSuite(map(loader.loadTestsFromTestCase, (Model, Slices, Smoothing, Total)))


if __name__ == "__main__":
    tap.main()
