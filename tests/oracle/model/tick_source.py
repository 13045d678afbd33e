"""FixedAccumulatorTickSource, without smoothing, for which only bounds are documented."""

from fractions import Fraction

from .base import ZERO, Object, duration, periods_in

FIXED, VARIABLE = 1, 2


class TickInfo(Object):
    pass


class FixedAccumulatorTickSource(Object):
    SETTINGS = {"fixed_dt_ms": 1000 / 60, "max_steps_per_frame": 8}
    running, tick_number = False, -1
    # The time that has gathered towards a step, and the lengths of the steps that have yet to run.
    partial, owed = ZERO, ()
    dropped_ms = ZERO

    @property
    def alpha(self):
        return max(ZERO, self.partial / self.fixed_dt_ms)

    def set_fixed_dt_ms(self, ms):
        """Keeps alpha."""
        if ms != self.fixed_dt_ms:
            self.partial, self.fixed_dt_ms = self.alpha * Fraction(ms), Fraction(ms)

    def start(self):
        self.running = True

    def stop(self):
        self.running = False

    def reset(self):
        self.partial, self.owed, self.dropped_ms = ZERO, (), ZERO

    def emit_tick(self, kind, delta_ms):
        self.tick_number += 1
        self.signal("tick", TickInfo(kind=kind, delta_ms=delta_ms, tick_number=self.tick_number))

    def advance(self, frame_delta_ms):
        if frame_delta_ms < 0:
            return 0
        self.cut_into_steps(duration(frame_delta_ms), self.max_steps_per_frame)
        return self.run_owed()

    def cut_into_steps(self, time, cap):
        step = self.fixed_dt_ms
        time += self.partial
        steps = periods_in(time, step)
        self.partial = time - steps * step
        self.owed = (step,) * min(steps, cap)
        self.dropped_ms += (steps - len(self.owed)) * step

    def run_owed(self):
        count = 0
        while self.may_step():
            step, self.owed = self.owed[0], self.owed[1:]
            count += 1
            self.step(step)
        return count

    def may_step(self):
        return self.owed

    def step(self, step):
        self.emit_tick(FIXED, step)
