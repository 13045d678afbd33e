"""GameLoop."""

import math

from .base import ZERO, Unsettled, duration
from .events import run
from .tick_source import VARIABLE, FixedAccumulatorTickSource, TickInfo
from .timeline import Timeline


class GameLoop(FixedAccumulatorTickSource):
    SETTINGS = {**FixedAccumulatorTickSource.SETTINGS, "time_scale": 1.0}
    PROGRESS = ("partial", "dropped_ms", "tick_number", "owed", "capped", "frames_owed")
    # Whether the cap applies to the owed steps, and the frames that have yet to be cut into steps.
    capped, frames_owed = True, ()
    # The cause of the frame whose steps are running, if there is one.
    stepping = None

    def __init__(self, frame_source, **settings):
        super().__init__(**settings)
        self.reasons, self.timeline = set(), Timeline()
        self.timeline.loop = self
        frame_source.connect("tick", self.on_frame)

    @property
    def game_time_ms(self):
        return self.timeline.now_ms

    @property
    def paused(self):
        return bool(self.reasons)

    @property
    def cap(self):
        return math.ceil(self.max_steps_per_frame * max(1, self.time_scale))

    def cancel_steps(self):
        if self.stepping:
            self.owed, self.frames_owed, self.stepping = (), (), None

    def pause(self, reason):
        if reason not in self.reasons:
            self.cancel_steps()
        self.reasons.add(reason)

    def resume(self, reason):
        self.reasons.discard(reason)

    def stop(self):
        self.cancel_steps()
        super().stop()

    def reset(self):
        super().reset()
        self.frames_owed, self.stepping = (), None
        self.timeline.clear()
        self.timeline.now_ms = ZERO
        self.timeline.rest = ZERO if self.timeline.advancing else None
        self.timeline.ending &= self.timeline.advancing

    def on_frame(self, _, info):
        if self.running:
            self.advance(info.get_delta_ms())

    def advance(self, real_delta_ms):
        if real_delta_ms < 0 or self.paused:
            return 0
        count = self.run_frame("advance", duration(real_delta_ms))
        if not self.paused:
            self.signal("frame", TickInfo(kind=VARIABLE, delta_ms=real_delta_ms))
        return count

    def run_for(self, game_ms):
        if game_ms < 0:
            return 0
        count = self.run_frame("run-for", duration(game_ms))
        self.signal("frame", TickInfo(kind=VARIABLE, delta_ms=0.0))
        return count

    def step_once(self):
        if self.owed or self.frames_owed:
            raise Unsettled("how much of a restored frame one step runs")
        self.run_frame("step-once", ZERO)
        self.signal("frame", TickInfo(kind=VARIABLE, delta_ms=0.0))

    def run_frame(self, cause, time):
        """Runs what a restored state still owes, and then the steps of this frame."""
        self.stepping = cause
        self.frames_owed += ((cause, time),)
        if self.capped:
            self.dropped_ms += sum(self.owed[self.cap:])
            self.owed = self.owed[:self.cap]
        self.finish_step()
        count = self.run_owed()
        while self.stepping and self.frames_owed:
            (cause, time), self.frames_owed = self.frames_owed[0], self.frames_owed[1:]
            self.capped = cause == "advance"
            if cause == "step-once":
                self.owed = (self.fixed_dt_ms,)
            elif self.capped:
                self.cut_into_steps(time * self.time_scale, self.cap)
            else:
                self.cut_into_steps(time, math.inf)
            count += self.run_owed()
        self.stepping = None
        return count

    def may_step(self):
        return self.owed and self.stepping

    def step(self, step):
        self.timeline.rest = step
        super().step(step)
        self.finish_step()

    def finish_step(self):
        if self.timeline.rest is not None:
            run(self.timeline)

    def save_state(self):
        capped = len(self.owed) <= self.cap or self.capped and not self.stepping
        return {**super().save_state(), "capped": capped}, self.timeline.save_state()

    def restore_state(self, state):
        self.timeline.restore_state(state[1])
        self.stepping = None
        return super().restore_state(state[0])
