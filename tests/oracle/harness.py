"""Runs scripts on two stages in step, compares their logs, and shrinks a script that fails."""

import math
import os
import unittest

import gi

from model import Unsettled

gi.require_version("Pierre", "1.0")
from gi.repository import Pierre  # noqa: E402

__all__ = ["Comparison", "LENGTH", "Pierre", "SOAK"]

SOAK = os.environ.get("PIERRE_SOAK") == "1"
# How many times more scripts the long form runs.
LENGTH = 16 if SOAK else 1

# A tenth of the nanosecond that the rules allow, or a few roundings of a large double.
ABSOLUTE_TOLERANCE = 1e-7
RELATIVE_TOLERANCE = 1e-14


def same(actual, expected):
    if isinstance(actual, float) and expected is not None:
        return math.isclose(
            actual, expected, abs_tol=ABSOLUTE_TOLERANCE, rel_tol=RELATIVE_TOLERANCE)
    return actual == expected


def agree(actual, expected):
    return actual[:2] == expected[:2] and all(
        same(actual[2].get(name), value) for name, value in expected[2].items())


def describe(entry):
    name, event, readings = entry
    values = (f"{key}={value!r}" if isinstance(value, str) else f"{key}={float(value):.12g}"
              for key, value in readings.items() if value is not None)
    return f"{name} {event}: {' '.join(values)}"


def shrink(script, fails):
    """Leaves out every operation that a failure does not need."""
    for index in reversed(range(len(script))):
        if fails(shorter := script[:index] + script[index + 1:]):
            script = shorter
    return script


class Comparison(unittest.TestCase):
    operations = 0
    entries = 0
    cut_short = 0

    def check(self, count, writer, make_actual, make_expected):
        """Plays the scripts of the first `count` seeds, so every run is the same."""
        def play(script):
            return self.compare(make_actual(), make_expected(), script)

        def failure(script):
            try:
                play(script)
            except AssertionError as error:
                return str(error)
            return None

        seeds = range(count * LENGTH)
        whole = 0
        for seed in seeds:
            script = writer(seed).script()
            try:
                whole += play(script)
            except AssertionError:
                script = shrink(script, failure)
                lines = (f"seed {seed}, which shrinks to:", *map(str, script), failure(script))
                raise AssertionError("\n".join(lines)) from None
        self.assertGreater(whole, 0.7 * len(seeds), "too many scripts were cut short")

    def compare(self, actual, expected, script):
        """Returns whether the script ran to its end."""
        try:
            for operation in script:
                expected.perform(operation)
                actual.perform(operation)
                self.compare_logs(actual, expected, operation)
                Comparison.operations += 1
            actual.look_at_all()
            expected.look_at_all()
            self.compare_logs(actual, expected, "the end")
            return True
        except Unsettled:
            Comparison.cut_short += 1
            return False
        finally:
            actual.close()

    def compare_logs(self, actual, expected, operation):
        end = [("stage", "logs no more", {})]
        for got, wanted in zip(actual.log + end, expected.log + end):
            if not agree(got, wanted):
                self.fail(f"at {operation}\n  got    {describe(got)}\n  wanted {describe(wanted)}")
        Comparison.entries += len(actual.log)
        actual.log.clear()
        expected.log.clear()
