"""Timer, with periods above 0."""

from fractions import Fraction

from model.base import ZERO, periods_in

from .member import Member

ONCE, REPEATING = 0, 1


class Timer(Member):
    SETTINGS = {"duration_ms": 1000.0, "mode": ONCE}
    PROGRESS = ("elapsed", "finished")
    elapsed = late_ms = ZERO

    @property
    def remaining_ms(self):
        return ZERO if self.finished else max(ZERO, self.next_event())

    def set_remaining_ms(self, ms):
        self.elapsed, self.finished = self.duration_ms - Fraction(ms), False

    def restart(self):
        self.set_remaining_ms(self.duration_ms)

    def stop(self):
        self.finished = True

    def tick(self, dt_ms):
        """By hand all the time passes first, and one timeout stands for every period."""
        if not self.paused and not self.finished:
            self.elapsed += Fraction(dt_ms)
            if periods := periods_in(self.elapsed, self.duration_ms):
                self.fire(max(ZERO, -self.next_event()), periods)

    def next_event(self):
        return None if self.finished else self.duration_ms - self.elapsed

    def pass_time(self, dt, rate):
        self.elapsed += dt

    def fire(self, late, periods=1):
        self.elapsed -= periods * self.duration_ms
        self.finished = self.mode == ONCE
        self.late_ms = late
        self.signal("timeout")
