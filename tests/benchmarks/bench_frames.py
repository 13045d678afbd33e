"""What a frame at 60 Hz costs from Python, with 10,000 repeating timers of 0.5 to 5 seconds.

The baseline is a plain loop over a list of the times left, which calls a function for each timer
that is due. A timer set has sparse ids, and its handler calls such a function for each id; a
spawner has one as its handler. The two sides run in turn, and must have counted the same. The
figure is the median of the rounds' ratios of processor time.
"""

import random
import statistics
import time
from collections.abc import Callable

import gi

gi.require_version("Pierre", "1.0")
from gi.repository import Pierre  # noqa: E402

FRAME_MS = 1000 / 60
FRAMES = 120

OnDue = Callable[[object], None]
RunFrame = Callable[[float], object]


def in_a_list(intervals: list[float], on_due: OnDue) -> RunFrame:
    remaining = list(intervals)

    def scan(frame_ms: float) -> None:
        for index, left in enumerate(remaining):
            left -= frame_ms
            if left < 1e-6:
                left += intervals[index]
                on_due(index)
            remaining[index] = left

    return scan


def as_spawners(intervals: list[float], on_due: OnDue) -> RunFrame:
    timeline = Pierre.Timeline()
    for interval in intervals:
        timeline.every(interval).connect("emit", on_due)
    return timeline.advance


def in_a_set(intervals: list[float], on_due: OnDue) -> RunFrame:
    def on_all_due(timers: Pierre.TimerSet) -> None:
        for timer_id in timers.get_due():
            on_due(timer_id)

    timers = Pierre.TimerSet()
    timers.connect("due", on_all_due)
    for index, interval in enumerate(intervals):
        timers.start_repeating(index * 2654435761 % 2**32, interval)
    return timers.tick


def measure(run_frame: RunFrame) -> float:
    began = time.process_time()
    for _ in range(FRAMES):
        run_frame(FRAME_MS)
    return time.process_time() - began


def race(what: str, set_up: Callable[[list[float], OnDue], RunFrame], target: int) -> None:
    random.seed(1)
    intervals = [random.uniform(500, 5000) for _ in range(10_000)]
    our_count = their_count = 0

    def count_ours(_: object) -> None:
        nonlocal our_count
        our_count += 1

    def count_theirs(_: object) -> None:
        nonlocal their_count
        their_count += 1

    run_ours = set_up(intervals, count_ours)
    run_theirs = in_a_list(intervals, count_theirs)
    rounds = [(measure(run_ours), measure(run_theirs)) for _ in range(24)][3:]
    assert our_count == their_count > 0

    speedup = statistics.median(theirs / ours for ours, theirs in rounds)
    baseline_us = statistics.median(theirs for _, theirs in rounds) / FRAMES * 1e6
    verdict = "met" if speedup >= target else "**missed**"
    print(
        f"| {what}, from Python | a plain Python loop: {baseline_us:.0f} µs a frame "
        f"| {speedup:.1f}× faster | ≥ {target}× faster | {verdict} |"
    )


race("TimerSet of 10,000", in_a_set, 30)
race("Timeline of 10,000 spawners", as_spawners, 4)
