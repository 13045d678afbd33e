"""GameLoop."""

import math

from .accumulator import FixedAccumulatorTickSource
from .base import ZERO, duration
from .tick_source import VARIABLE, TickInfo
from .timeline import Timeline


class GameLoop(FixedAccumulatorTickSource):
    SETTINGS = {**FixedAccumulatorTickSource.SETTINGS, "time_scale": 1.0}
    PROGRESS = ("partial", "dropped_ms", "tick_number")

    def __init__(self, frame_source, **settings):
        self.timeline = Timeline()
        self.reasons = set()
        super().__init__(**settings)
        frame_source.connect("tick", self.on_frame)

    @property
    def game_time_ms(self):
        return self.timeline.now_ms

    @property
    def paused(self):
        return bool(self.reasons)

    def pause(self, reason):
        self.reasons.add(reason)
        self.owed = 0

    def resume(self, reason):
        self.reasons.discard(reason)

    def stop(self):
        if self.running:
            self.owed = 0
        super().stop()

    def reset(self):
        super().reset()
        self.timeline.clear()
        self.timeline.now_ms = self.timeline.time_to_end = ZERO
        self.step_wanted = False

    def on_frame(self, _, info):
        if self.running:
            self.advance(info.get_delta_ms())

    def advance(self, real_delta_ms):
        if real_delta_ms < 0 or self.paused:
            return 0
        delta = duration(real_delta_ms)
        cap = math.ceil(self.max_steps_per_frame * max(1, self.time_scale))
        count = self.feed(duration(delta * self.time_scale), cap)
        if not self.paused:
            self.frame(delta)
        return count

    def step_once(self):
        self.step(self.fixed_dt_ms)
        self.frame(ZERO)

    def step(self, step):
        self.step_wanted = True
        super().step(step)
        if self.step_wanted:
            self.timeline.advance(step)

    def frame(self, delta):
        self.signal("frame", TickInfo(kind=VARIABLE, delta_ms=delta))

    def save_state(self):
        return super().save_state(), self.game_time_ms

    def restore_state(self, state):
        own_state, self.timeline.now_ms = state
        return super().restore_state(own_state)
