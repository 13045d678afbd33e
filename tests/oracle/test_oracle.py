"""Runs the property tests. With PIERRE_SOAK=1 they run at least a million operations."""

import unittest

import tap
from against_model import Model
from against_slices import Slices
from against_tree_model import Trees
from harness import SOAK, Comparison
from smoothing import Smoothing


class Total(unittest.TestCase):
    def test_enough_was_compared(self):
        print(f"# {Comparison.operations} operations, {Comparison.entries} log entries compared")
        print(f"# {Comparison.cut_short} scripts cut short where the rules leave the outcome open")
        self.assertGreaterEqual(Comparison.operations, 1_000_000 if SOAK else 20_000)


def load_tests(loader, *_):
    cases = Model, Slices, Smoothing, Trees, Total
    return unittest.TestSuite(map(loader.loadTestsFromTestCase, cases))


if __name__ == "__main__":
    tap.main()
