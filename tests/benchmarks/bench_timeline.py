"""A timeline of 10,000 spawners with Python handlers, beside a pure Python loop."""

import random
import statistics
import time

import gi

gi.require_version("Pierre", "1.0")
from gi.repository import Pierre  # noqa: E402

FRAME_MS = 1000 / 60
FRAMES = 120


def main():
    random.seed(1)
    intervals = [random.uniform(500, 5000) for _ in range(10_000)]
    remaining = list(intervals)
    emits = [0, 0]

    def on_our_emit(_):
        emits[0] += 1

    def on_their_emit(_):
        emits[1] += 1

    timeline = Pierre.Timeline()
    for interval in intervals:
        timeline.every(interval).connect("emit", on_our_emit)

    def run_timeline():
        for _ in range(FRAMES):
            timeline.advance(FRAME_MS)

    def run_loop(frame_ms=FRAME_MS):
        for _ in range(FRAMES):
            for index, left in enumerate(remaining):
                left -= frame_ms
                if left < 1e-6:
                    left += intervals[index]
                    on_their_emit(index)
                remaining[index] = left

    def measure(run):
        began = time.process_time()
        run()
        return time.process_time() - began

    rounds = [(measure(run_timeline), measure(run_loop)) for _ in range(24)][3:]
    assert emits[0] == emits[1] > 0
    speedup = statistics.median(theirs / ours for ours, theirs in rounds)
    baseline_us = statistics.median(theirs for _, theirs in rounds) / FRAMES * 1e6
    print(
        f"| Timeline of 10,000 from Python | a Python loop: {baseline_us:.0f} µs a frame "
        f"| {speedup:.1f}× faster | ≥ 4× faster | {'met' if speedup >= 4 else '**missed**'} |"
    )


main()
