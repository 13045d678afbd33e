"""Timer."""

from fractions import Fraction

from .base import MAX_EMITS, ZERO, Unsettled, duration, periods_in, reached
from .member import Member

ONCE, REPEATING = 0, 1


class Timer(Member):
    SETTINGS = {"duration_ms": 1000.0, "mode": ONCE, "notify_progress": False}
    PROGRESS = ("elapsed", "finished", "spent", "stalled", "owed", "owed_for")
    elapsed = late_ms = ZERO
    # The periods that had ended, with no timeout yet, when it was changed; how long ago the first.
    owed, owed_for = 0, ZERO
    times_finished = 0
    # Whether a duration of 0 has had its one timeout of this tick, and whether it waits for that.
    spent = stalled = False

    @property
    def left(self):
        return self.duration_ms - self.elapsed

    @property
    def periods_ended(self):
        repeats = self.mode == REPEATING and self.duration_ms
        return periods_in(self.elapsed, self.duration_ms) if repeats and not self.finished else 0

    @property
    def remaining_ms(self):
        left = self.left + self.periods_ended * self.duration_ms
        return ZERO if self.finished else max(ZERO, left)

    @property
    def fraction(self):
        if self.duration_ms:
            return max(ZERO, 1 - self.remaining_ms / self.duration_ms)
        return ZERO if self.remaining_ms else Fraction(1)

    def enter_period(self):
        if periods := self.periods_ended:
            self.owed_for = self.owed_for if self.owed else -self.left
            self.owed, self.stalled = self.owed + periods, False
            self.elapsed -= periods * self.duration_ms

    def leave_one_timeout(self):
        if self.periods_ended:
            self.elapsed = ZERO if self.owed else self.duration_ms
            self.stalled = self.spent and reached(self.left)

    def set_remaining_ms(self, ms):
        self.enter_period()
        self.elapsed, self.finished = self.duration_ms - Fraction(ms), False
        self.stalled = self.spent and reached(self.left)

    def set_duration_ms(self, ms):
        if ms == self.duration_ms:
            return
        self.enter_period()
        if not ms and self.duration_ms and self.root.busy and reached(abs(self.elapsed)):
            raise Unsettled("the rounding of a tie decides whether the fraction is 0 or 1")
        self.duration_ms = Fraction(ms)
        self.stalled = self.spent and reached(self.left)
        self.leave_one_timeout()

    def set_mode(self, mode):
        if mode != self.mode:
            self.mode = mode
            self.leave_one_timeout()

    def restart(self):
        self.set_remaining_ms(self.duration_ms)
        self.owed = 0

    def stop(self):
        self.finished, self.owed = True, 0

    def save_state(self):
        return super().save_state() | ({} if self.in_tick else {"spent": False, "stalled": False})

    def tick(self, dt_ms):
        """By hand all the time passes first, and one timeout stands for every period."""
        if dt_ms < 0 or self.paused:
            return 0
        self.pass_time(duration(dt_ms), 1)
        times = 0
        if self.next_event() is not None and reached(self.next_event()):
            times = self.fire(ZERO, max(1, self.periods_ended))
        self.end_tick()
        return times

    def next_event(self):
        if self.finished or self.stalled or self.emits >= MAX_EMITS:
            return None
        return -self.owed_for if self.owed else self.left

    def pass_time(self, dt, rate):
        self.owed_for += dt
        if not self.stalled:
            self.elapsed += dt

    def fire(self, time_to_end, periods=1):
        self.late_ms = max(ZERO, time_to_end - self.next_event())
        if self.owed and not reached(self.left):
            periods = 0
        elif self.mode == ONCE:
            self.finished = True
        elif self.duration_ms:
            self.elapsed -= periods * self.duration_ms
        else:
            self.elapsed, self.spent, self.stalled = ZERO, True, True
        times = self.times_finished = self.owed + periods
        self.emits, self.owed = self.emits + 1, 0
        self.signal("timeout")
        self.late_ms, self.times_finished = ZERO, 0
        return times

    def end_tick(self):
        super().end_tick()
        self.spent = self.stalled = False
