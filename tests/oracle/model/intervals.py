"""How long a spawner waits: the ramp, the jitter, and what a missed mode adds."""

from fractions import Fraction

from .base import ZERO, periods_in, reached

CATCH_UP, SKIP, DELAY, AUTO = range(4)
# The model has no real clock.
CATCHING_UP = CATCH_UP, AUTO


def ramp(start, end, length, elapsed):
    return start + (end - start) * min(1, elapsed / length) if length else start


def jitter_factor(jitter, seed, draw):
    """Takes output number `draw` of SplitMix64."""
    z = (seed + draw * 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    u = Fraction((z ^ z >> 31) >> 11, 2**53)
    return 1 + jitter * (2 * u - 1)


def dropped(missed_mode, late, interval):
    """Gives the time by which a late emit puts off the next."""
    if missed_mode in CATCHING_UP:
        return ZERO
    if missed_mode == DELAY and not reached(late - interval / 2):
        return late
    return periods_in(late, interval) * interval
