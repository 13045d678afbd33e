"""GameLoop, fed by hand, with a tree for its timeline."""

import math
from fractions import Fraction

from model.base import ZERO, Object, periods_in
from model.tick_source import TickInfo

from .member import run
from .timeline import Timeline

MAX_STEPS = 8


class GameLoop(Object):
    SETTINGS = {"fixed_dt_ms": 1000 / 60, "time_scale": 1.0}
    PROGRESS = ("alpha", "owed", "uncounted")
    # The steps that a frame has yet to run, and the time that it has yet to cut into steps.
    alpha, owed, uncounted = ZERO, (), ZERO

    def __init__(self, **settings):
        super().__init__(**settings)
        self.reasons, self.stepping = set(), False
        self.timeline = Timeline()
        self.timeline.loop = self

    def pause(self, reason):
        if self.stepping and reason not in self.reasons:
            self.owed, self.uncounted, self.stepping = (), ZERO, False
        self.reasons.add(reason)

    def resume(self, reason):
        self.reasons.discard(reason)

    def advance(self, dt_ms):
        if not self.reasons:
            self.step(Fraction(dt_ms) * self.time_scale, MAX_STEPS * max(1, self.time_scale))
        if not self.reasons:
            self.signal("frame", TickInfo(delta_ms=dt_ms))

    def run_for(self, game_ms):
        self.step(Fraction(game_ms), 2**32)
        self.signal("frame", TickInfo(delta_ms=0.0))

    def step(self, time, cap):
        """Runs what a restored frame still owes, and then the steps of `time`."""
        self.stepping = True
        self.uncounted += time
        if self.timeline.rest is not None:
            run(self.timeline)
        self.run_owed()
        if self.stepping:
            time, self.uncounted = self.uncounted + self.alpha * self.fixed_dt_ms, ZERO
            steps = periods_in(time, self.fixed_dt_ms)
            self.alpha = max(ZERO, time / self.fixed_dt_ms - steps)
            self.owed = (self.fixed_dt_ms,) * min(steps, math.ceil(cap))
            self.run_owed()
        self.stepping = False

    def run_owed(self):
        while self.owed and self.stepping:
            step, self.owed = self.owed[0], self.owed[1:]
            self.timeline.advance(step)

    def save_state(self):
        return super().save_state(), self.timeline.save_state()

    def restore_state(self, state):
        self.timeline.restore_state(state[1])
        self.stepping = False
        return super().restore_state(state[0])
