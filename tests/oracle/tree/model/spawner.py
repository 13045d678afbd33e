"""Spawner, with intervals above 0. Ramps, jitter and `query-active` are left to the other model."""

from fractions import Fraction

from model.base import ZERO, Unsettled, periods_in, reached

from .member import Member

RESET, COOLDOWN = 0, 1
CATCH_UP, SKIP, DELAY = 0, 1, 2

# What the spawner does next: find its first interval, look at a closed gate, emit, find another
# interval, or nothing, as it has said that it is exhausted.
NEW, AT_GATE, COUNTING, EMITTED, DONE = range(5)


class Spawner(Member):
    SETTINGS = {
        "interval_ms": 1000.0, "first_interval_ms": -1.0, "missed_mode": CATCH_UP,
        "emit_limit": 0, "active": True, "gate_mode": RESET,
    }
    PROGRESS = ("phase", "left", "elapsed_ms", "emit_count", "missable", "triggered", "passing")
    phase = NEW
    left = elapsed_ms = late_ms = ZERO
    emit_count = 0
    # The interval after an emit of this tick, if the end of the tick is to drop what is missed.
    missable = None
    # Whether a trigger waits for the next tick, and whether one opens the gate in this tick.
    triggered = passing = False

    @property
    def finished(self):
        return 0 < self.emit_limit <= self.emit_count

    @property
    def remaining_ms(self):
        return None if self.missable or self.phase == EMITTED or self.finished else self.left

    def set_remaining_ms(self, ms):
        self.left, self.missable = Fraction(ms), None
        if self.phase != DONE:
            self.phase = COUNTING

    def reset(self):
        self.set_remaining_ms(self.next_interval())

    def restart(self):
        self.phase, self.missable = NEW, None
        self.left, self.elapsed_ms, self.emit_count = ZERO, ZERO, 0
        self.triggered = self.passing = False

    def leave_tree(self):
        self.end_tick()

    def set_missed_mode(self, mode):
        if self.missable:
            raise Unsettled
        self.missed_mode = mode

    def trigger(self):
        self.triggered = True

    def next_interval(self):
        return Fraction(next(iter(self.signal("next-interval")), self.interval_ms))

    def first_interval(self):
        if self.first_interval_ms >= 0:
            return self.first_interval_ms
        return self.next_interval() if self.active and self.gate_mode == RESET else ZERO

    def next_event(self):
        if self.finished:
            return ZERO if self.parent_timeline and self.phase != DONE else None
        if self.phase != COUNTING:
            return ZERO
        return self.left if (self.active or self.passing) and not self.missable else None

    def begin_tick(self):
        self.passing, self.triggered = self.triggered, False
        if self.phase == COUNTING and not self.active and self.gate_mode == RESET:
            self.phase = AT_GATE

    def meet_gate(self):
        if not self.active and self.gate_mode == RESET and not self.finished:
            self.left = ZERO

    def pass_time(self, dt, rate):
        self.elapsed_ms += dt
        if self.phase == COUNTING and not self.finished:
            counts_on = self.active or self.missable
            self.left = self.left - dt if counts_on else max(ZERO, self.left - dt)
        if not reached(dt):
            self.meet_gate()

    def fire(self, late):
        on_timeline = self.parent_timeline
        if self.finished:
            pass
        elif self.phase == NEW:
            self.left, self.phase = self.first_interval(), COUNTING
            self.meet_gate()
        elif self.phase == AT_GATE:
            self.phase = COUNTING
            self.meet_gate()
        elif self.phase == EMITTED:
            self.count_again()
        else:
            self.emit(late)
        if on_timeline and not self.paused:
            self.report()

    def report(self):
        if self.finished and self.phase != DONE:
            self.phase = DONE
            self.signal("exhausted")

    def emit(self, late):
        self.emit_count += 1
        self.phase, self.late_ms, self.passing = EMITTED, late, False
        self.signal("emit")
        if self.phase == EMITTED and not self.finished:
            self.count_again()

    def count_again(self):
        interval = self.next_interval()
        self.left, self.phase = self.left + interval, COUNTING
        if self.missed_mode != CATCH_UP:
            self.missable = interval

    def end_tick(self):
        if self.missable and not self.active and self.gate_mode == RESET:
            raise Unsettled
        interval, self.missable, self.passing = self.missable, None, False
        if interval:
            late = interval - self.left
            if self.missed_mode == DELAY and not reached(late - interval / 2):
                self.left = interval
            else:
                self.left += periods_in(late, interval) * interval
