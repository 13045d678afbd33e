"""A stand-in for Timeline that ticks the library's own spawners and timers by hand."""

from fractions import Fraction

from harness import Pierre
from stages import TimelineStage

NANOSECOND = 1e-6


class Slicer:
    def __init__(self):
        self.members = []
        self.now = Fraction(0)

    def get_now_ms(self):
        return self.now

    def add(self, member):
        self.members.append(member)
        return member

    def remove(self, member):
        self.members.remove(member)

    add_spawner = add_timer = add
    remove_spawner = remove_timer = remove

    def after(self, ms):
        return self.add(Pierre.Timer(duration_ms=ms))

    def every(self, ms):
        return self.add(Pierre.Spawner(interval_ms=ms))

    def clear(self):
        self.members.clear()

    def advance(self, dt_ms):
        if dt_ms < 0:
            return
        end = self.now + Fraction(dt_ms)
        self.tick_all(0.0)
        while (rest := float(end - self.now)) >= NANOSECOND:
            waits = (member.get_remaining_ms() for member in self.members)
            self.tick_all(min([rest, *(wait for wait in waits if wait >= NANOSECOND)]))

    def tick_all(self, dt_ms):
        self.now += Fraction(dt_ms)
        for member in self.members:
            member.tick(dt_ms)
            # A handler may have made its own member due again, or left it to be scheduled.
            while member.get_remaining_ms() < NANOSECOND and member.tick(0):
                pass


class SlicedStage(TimelineStage):
    COUNTED_PER_ADVANCE = ("late_ms", "gates_asked")

    def make_timeline(self):
        return Slicer()

    def record(self, name, event, readings):
        kept = {key: readings[key] for key in readings if key not in self.COUNTED_PER_ADVANCE}
        super().record(name, event, kept)
