"""What every type shares: time, properties, signals and saved state."""

import math
from collections import defaultdict
from fractions import Fraction

ZERO = Fraction(0)
NANOSECOND = Fraction(1, 10**6)
MAX_DURATION = 10**12
MAX_EMITS = 10_000


class Unsettled(Exception):
    """The rules leave open what happens next, as when it turns on less than a nanosecond."""


class StateError(Exception):
    pass


def duration(ms):
    return Fraction(min(ms, MAX_DURATION))


def reached(remaining):
    return remaining.numerator * NANOSECOND.denominator < remaining.denominator


def periods_in(time, period):
    """Counts the multiples of `period` that are reached at `time`."""
    return max(0, math.ceil((time + NANOSECOND) / period) - 1)


class Object:
    """Gives each attribute a getter and a setter, unless the class has its own."""

    SETTINGS = {}
    PROGRESS = ()

    def __init__(self, **settings):
        self.handlers = defaultdict(list)
        for name, value in {**self.SETTINGS, **settings}.items():
            self.store(name, value)

    def __getattr__(self, method):
        verb, _, name = method.partition("_")
        if verb == "get":
            return lambda: getattr(self, name)
        if verb == "set" and name in self.SETTINGS:
            return lambda value: self.store(name, value)
        raise AttributeError(method)

    def store(self, name, value):
        setattr(self, name, Fraction(value) if isinstance(value, float) else value)

    def connect(self, signal, handler):
        self.handlers[signal].append(handler)

    def signal(self, signal, *arguments):
        return [handler(self, *arguments) for handler in self.handlers[signal]]

    def save_state(self):
        return {name: getattr(self, name) for name in (*self.SETTINGS, *self.PROGRESS)}

    def restore_state(self, state):
        vars(self).update(state)
        return True
