"""Smoothing has no exact rule, so it is held to its bounds, and to its own saved state."""

from fractions import Fraction

from hypothesis import HealthCheck, given, settings, strategies as st

from harness import LENGTH, Comparison, Pierre
from scripts import FRAMES, STEPS, Call
from stages import LoopStage

# Runs of frames: a nominal length, and the noise of each frame in microseconds.
RUNS = st.lists(
    st.tuples(st.sampled_from(FRAMES), st.lists(st.integers(-1000, 1000))), min_size=4)


def examples(count):
    return settings(max_examples=count * LENGTH, derandomize=True, database=None, deadline=None,
                    suppress_health_check=list(HealthCheck), report_multiple_bugs=False)


def deltas(runs):
    return [max(0, ms + noise_us / 1000) for ms, noise in runs for noise_us in noise * 4]


class Smoothing(Comparison):
    @examples(40)
    @given(st.sampled_from(STEPS), RUNS)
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

    @examples(20)
    @given(st.sampled_from(STEPS), RUNS, st.integers(1, 20))
    def test_reloading_changes_nothing(self, step, runs, period):
        reloaded, kept = (LoopStage(Pierre, fixed_dt_ms=step, smoothing=True) for _ in range(2))
        for frame, delta in enumerate(deltas(runs)):
            if frame % period == 0:
                self.assertTrue(reloaded.reload(seed=0))
            self.compare(reloaded, kept, [Call("loop", 0, "advance", (delta,))])
