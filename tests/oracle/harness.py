"""Runs a script on two stages in step, under settings that make every run the same."""

import math
import os
import unittest

import gi
from hypothesis import HealthCheck, given, settings

from model import Unsettled

gi.require_version("Pierre", "1.0")
from gi.repository import Pierre  # noqa: E402

__all__ = ["Comparison", "Pierre", "ROUNDS", "SOAK", "SOAK_FACTOR", "examples"]

SOAK = os.environ.get("PIERRE_SOAK") == "1"
SOAK_FACTOR = 8

# Drawing a script costs more than running it, so the long form plays each several times over.
ROUNDS = 4 if SOAK else 1

# A tenth of the nanosecond that the rules allow, or a few roundings of a large double.
ABSOLUTE_TOLERANCE = 1e-7
RELATIVE_TOLERANCE = 1e-14


def examples(count, *strategies):
    def decorate(test):
        return settings(
            max_examples=count * SOAK_FACTOR if SOAK else count, derandomize=True, database=None,
            deadline=None, suppress_health_check=list(HealthCheck), report_multiple_bugs=False,
        )(given(*strategies)(test))

    return decorate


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


class Comparison(unittest.TestCase):
    operations = 0
    entries = 0
    cut_short = 0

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
