"""FixedAccumulatorTickSource, without smoothing, for which only bounds are documented."""

from .base import ZERO, duration, periods_in
from .tick_source import FIXED, TickSource


class FixedAccumulatorTickSource(TickSource):
    SETTINGS = {"fixed_dt_ms": 1000 / 60, "max_steps_per_frame": 8}

    def __init__(self, **settings):
        super().__init__(**settings)
        self.reset()

    def reset(self):
        self.partial = self.dropped_ms = ZERO
        self.owed = 0

    @property
    def alpha(self):
        return max(ZERO, self.partial)

    def advance(self, frame_delta_ms):
        if frame_delta_ms < 0:
            return 0
        return self.feed(duration(frame_delta_ms), self.max_steps_per_frame)

    def feed(self, time, cap):
        step = self.fixed_dt_ms
        time += self.partial * step
        steps = periods_in(time, step)
        self.partial = time / step - steps
        self.owed = min(steps, cap)
        self.dropped_ms += (steps - self.owed) * step

        count = 0
        while self.owed:
            self.owed -= 1
            count += 1
            self.step(step)
        return count

    def step(self, step):
        self.emit_tick(FIXED, step)
