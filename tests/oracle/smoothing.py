"""Smoothing has no exact rule, so it is held to its bounds, and to its own saved state."""

from fractions import Fraction

from hypothesis import strategies as st

from harness import Comparison, Pierre, examples
from scripts import FRAMES, STEPS, pick
from stages import Call, LoopStage

# Runs of frames: a nominal length, and the noise of each frame in microseconds.
RUNS = st.lists(st.tuples(pick(*FRAMES), st.lists(st.integers(-1000, 1000))), min_size=4)


def deltas(runs):
    return [max(0, ms + noise_us / 1000) for ms, noise in runs for noise_us in noise * 4]


class Smoothing(Comparison):
    @examples(40, pick(*STEPS), RUNS)
    def test_time_stays_close_and_never_runs_back(self, step, runs):
        accumulator = Pierre.FixedAccumulatorTickSource(fixed_dt_ms=step, smoothing=True)
        fed, before = Fraction(0), 0
        for delta in deltas(runs):
            accumulator.advance(delta)
            fed += Fraction(delta)
            steps = accumulator.get_tick_number() + 1 + accumulator.get_alpha()
            simulated = steps * step + accumulator.get_dropped_ms()
            self.assertLessEqual(abs(simulated - fed), step / 4 + 1e-6)
            self.assertGreaterEqual(steps, before - 1e-9)
            before = steps

    @examples(20, pick(*STEPS), RUNS, st.integers(1, 20))
    def test_reloading_changes_nothing(self, step, runs, period):
        cast = [("loop", {"fixed_dt_ms": step, "smoothing": True})]
        reloaded, kept = LoopStage(Pierre, cast), LoopStage(Pierre, cast)
        for frame, delta in enumerate(deltas(runs)):
            if frame % period == 0:
                reloaded.reload_all()
            self.compare(reloaded, kept, [Call("loop", 0, "advance", (delta,))])
