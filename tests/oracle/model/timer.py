"""Timer."""

from fractions import Fraction

from .base import MAX_EMITS, ZERO, Unsettled, duration, periods_in, reached
from .member import Member

ONCE, REPEATING = 0, 1


class Timer(Member):
    SETTINGS = {"duration_ms": 1000.0, "mode": ONCE, "notify_progress": False}
    PROGRESS = ("elapsed", "finished", "spent", "stalled")
    elapsed = late_ms = ZERO
    times_finished = 0
    # Whether a duration of 0 has had its one timeout of this tick, and whether it waits for that.
    spent = stalled = False

    @property
    def left(self):
        return self.duration_ms - self.elapsed

    @property
    def remaining_ms(self):
        return ZERO if self.finished else max(ZERO, self.left)

    @property
    def fraction(self):
        if self.duration_ms:
            return max(ZERO, 1 - self.remaining_ms / self.duration_ms)
        return ZERO if self.remaining_ms else Fraction(1)

    def set_remaining_ms(self, ms):
        self.elapsed, self.finished = self.duration_ms - Fraction(ms), False
        self.stalled = self.spent and reached(self.left)

    def set_duration_ms(self, ms):
        if not ms and self.duration_ms and self.root.busy and reached(abs(self.elapsed)):
            raise Unsettled("the rounding of a tie decides whether the fraction is 0 or 1")
        self.duration_ms = Fraction(ms)
        self.stalled = self.spent and reached(self.left)

    def restart(self):
        self.set_remaining_ms(self.duration_ms)

    def stop(self):
        self.finished = True

    def save_state(self):
        return super().save_state() | ({} if self.in_tick else {"spent": False, "stalled": False})

    def tick(self, dt_ms):
        """By hand all the time passes first, and one timeout stands for every period."""
        if dt_ms < 0 or self.paused:
            return 0
        self.pass_time(duration(dt_ms), 1)
        times = 0
        if self.next_event() is not None and reached(self.left):
            repeats = self.mode == REPEATING and self.duration_ms
            times = periods_in(self.elapsed, self.duration_ms) if repeats else 1
            self.fire(ZERO, times)
        self.end_tick()
        return times

    def next_event(self):
        return None if self.finished or self.stalled or self.emits >= MAX_EMITS else self.left

    def pass_time(self, dt, rate):
        if not self.stalled:
            self.elapsed += dt

    def fire(self, time_to_end, times=1):
        self.late_ms, self.times_finished = max(ZERO, time_to_end - self.left), times
        self.emits += 1
        if self.mode == ONCE:
            self.finished = True
        elif self.duration_ms:
            self.elapsed -= times * self.duration_ms
        else:
            self.elapsed, self.spent, self.stalled = ZERO, True, True
        self.signal("timeout")
        self.late_ms, self.times_finished = ZERO, 0

    def end_tick(self):
        super().end_tick()
        self.spent = self.stalled = False
