"""Timeline: a list of members, every one of which is moved through every slice."""

from .base import NANOSECOND, ZERO, Object, duration, reached
from .spawner import Spawner
from .timer import Timer


class Timeline(Object):
    def __init__(self):
        super().__init__()
        self.members = []
        self.now_ms = self.time_to_end = ZERO
        self.acting = None

    def add(self, member):
        self.members.append(member)
        member.join()
        if self.acting not in (None, member):
            member.begin_tick()
        return member

    def remove(self, member):
        self.members.remove(member)
        member.leave()

    add_spawner = add_timer = add
    remove_spawner = remove_timer = remove

    def after(self, ms):
        return self.add(Timer(duration_ms=ms))

    def every(self, ms):
        return self.add(Spawner(interval_ms=ms))

    def clear(self):
        for member in self.members[:]:
            self.remove(member)

    def advance(self, dt_ms):
        if dt_ms < 0:
            return
        self.time_to_end = duration(dt_ms)
        for member in self.members:
            member.begin_tick()

        while due := self.first_due():
            self.acting, wait = due
            self.pass_time(min(wait, self.time_to_end))
            self.acting.act(self.time_to_end)
        self.pass_time(self.time_to_end)
        self.acting = None

    def first_due(self):
        waits = [(m, wait) for m in self.members if (wait := m.due_in()) is not None]
        if not waits:
            return None
        shortest = min(wait for _, wait in waits)
        if not reached(shortest - self.time_to_end):
            return None
        tied_below = shortest + NANOSECOND
        return next((member, wait) for member, wait in waits if wait < tied_below)

    def pass_time(self, dt):
        if dt > 0:
            self.now_ms += dt
            self.time_to_end -= dt
            for member in self.members:
                member.pass_time(dt)
