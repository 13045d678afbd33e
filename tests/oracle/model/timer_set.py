"""TimerSet: every countdown is looked at whenever time passes."""

import functools
from fractions import Fraction
from typing import NamedTuple

from .base import NANOSECOND, ZERO, Unsettled, reached
from .events import MAX_EVENTS, MAX_RATE, in_root_time
from .member import Member


class Countdown(NamedTuple):
    due: Fraction
    serial: int
    id: int
    period: Fraction | None


def by_time_then_start(a, b):
    return a.serial - b.serial if reached(abs(a.due - b.due)) else a.due - b.due


class TimerSet(Member):
    PROGRESS = ("now", "started", "timers", "fallen", "zero_started", "reported_at")
    zero_started = -1
    # Whether it was added after the events of this advance, and so reports in the next.
    came_late = False
    # When it reported in this advance. Restored, it reports again only after more time.
    reported_at = None

    def __init__(self):
        super().__init__()
        self.now, self.started, self.timers, self.fallen = ZERO, 0, {}, []

    @property
    def count(self):
        """Is left open at the instant at which a timer of 0 is started."""
        return None if reached(self.now - self.zero_started) else len(self.timers)

    def start(self, id_, ms, period=None):
        self.started += 1
        if not ms:
            self.zero_started = self.now
        self.timers[id_] = Countdown(self.now + Fraction(ms), self.started, id_, period)

    def start_repeating(self, id_, ms):
        self.start(id_, ms, Fraction(ms))

    def stop(self, id_):
        self.timers.pop(id_, None)
        self.fallen = [timer for timer in self.fallen if timer.id != id_]

    def clear(self):
        self.timers, self.fallen = {}, []

    def get_remaining_ms(self, id_):
        return max(ZERO, self.timers[id_].due - self.now) if id_ in self.timers else ZERO

    def tick(self, dt_ms):
        if dt_ms >= 0 and not self.paused:
            self.pass_time(Fraction(dt_ms), 1)
            self.report()
            self.end_tick()

    def pass_time(self, dt, rate):
        self.now += dt
        while due := [timer for timer in self.timers.values()
                      if in_root_time(timer.due - self.now, rate) < NANOSECOND]:
            self.fallen += due
            if len(self.fallen) > MAX_EVENTS or rate > MAX_RATE:
                raise Unsettled("too fast")
            for timer in due:
                del self.timers[timer.id]
                if timer.period:
                    self.timers[timer.id] = timer._replace(due=timer.due + timer.period)

    def enter_timeline(self):
        self.came_late = self.root.advancing and self.root.ending

    def end_tick(self):
        super().end_tick()
        self.came_late, self.reported_at = False, None

    def report(self):
        if self.came_late or self.reported_at == self.now:
            return
        fallen, self.fallen = sorted(self.fallen, key=functools.cmp_to_key(by_time_then_start)), []
        if fallen:
            self.reported_at = self.now if self.parent_timeline else None
            self.due = [timer.id for timer in fallen]
            self.due_late_ms = [max(ZERO, self.now - timer.due) for timer in fallen]
            self.signal("due")
