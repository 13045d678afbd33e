"""Timer."""

from fractions import Fraction

from .base import MAX_EMITS, ZERO, Object, duration, periods_in, reached

ONCE, REPEATING = 0, 1
MAX_COUNT = 2**32 - 1


class Timer(Object):
    SETTINGS = {"duration_ms": 1000.0, "mode": ONCE, "paused": False, "notify_progress": False}
    PROGRESS = ("elapsed", "finished")

    def __init__(self, **settings):
        super().__init__(**settings)
        self.late_ms, self.times_finished = ZERO, 0
        self.begin_tick()
        self.restart()

    @property
    def remaining_ms(self):
        return ZERO if self.finished else max(ZERO, self.duration_ms - self.elapsed)

    @property
    def fraction(self):
        if self.remaining_ms == 0:
            return 1
        return max(0, self.elapsed / self.duration_ms) if self.duration_ms else 0

    @property
    def counting(self):
        return not self.paused and not self.finished

    def set_remaining_ms(self, ms):
        self.elapsed = self.duration_ms - Fraction(ms)
        self.finished = False
        self.stalled = self.had_zero_period and self.remaining_ms == 0

    def set_duration_ms(self, ms):
        self.duration_ms = Fraction(ms)
        self.stalled = self.had_zero_period and self.remaining_ms == 0

    def restart(self):
        self.set_remaining_ms(self.duration_ms)

    def tick(self, dt_ms):
        if dt_ms < 0:
            return 0
        self.begin_tick()
        self.pass_time(duration(dt_ms))
        if self.counting and reached(self.duration_ms - self.elapsed):
            return self.time_out(ZERO, all_periods=True)
        return 0

    def time_out(self, time_to_end, all_periods):
        late = max(ZERO, self.elapsed - self.duration_ms + time_to_end)
        times = 1
        if self.mode == ONCE:
            self.finished = True
        elif self.duration_ms == 0:
            self.elapsed = ZERO
            self.had_zero_period = self.stalled = True
        else:
            times = periods_in(self.elapsed, self.duration_ms) if all_periods else 1
            self.elapsed -= times * self.duration_ms

        times = min(times, MAX_COUNT)
        self.late_ms, self.times_finished = late, times
        self.signal("timeout")
        self.late_ms, self.times_finished = ZERO, 0
        return times

    def join(self):
        pass

    def leave(self):
        pass

    def begin_tick(self):
        self.emits = 0
        self.had_zero_period = self.stalled = False

    def due_in(self):
        """Tells a timeline how long it can wait before act(). None is for ever."""
        if self.counting and not self.stalled and self.emits < MAX_EMITS:
            return self.duration_ms - self.elapsed
        return None

    def pass_time(self, dt):
        if self.counting and not self.stalled:
            self.elapsed += dt

    def act(self, time_to_end):
        self.emits += 1
        self.time_out(time_to_end, all_periods=False)
