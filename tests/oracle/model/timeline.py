"""Timeline and its waits."""

from fractions import Fraction

from .base import ZERO, StateError, reached
from .events import finish
from .member import Member
from .spawner import Spawner
from .timer import Timer


class Wait(Member):
    """Is its own result. A cancelled one never calls back: the library leaves that to an idle."""

    def __init__(self, ms, cancellable, callback):
        super().__init__()
        self.left, self.callback = Fraction(ms), callback
        cancellable.connect(self.cancel)

    def next_event(self):
        return self.left

    def pass_time(self, dt, rate):
        self.left -= dt

    def fire(self, time_to_end):
        timeline = self.parent_timeline
        self.cancel()
        self.callback(timeline, self)


class Timeline(Member):
    SETTINGS = {"time_scale": 1.0}
    PROGRESS = ("now_ms",)
    now_ms = ZERO
    # Whether its time last moved by less than a nanosecond.
    crept = False

    def __init__(self, **settings):
        super().__init__(**settings)
        self.members = []

    advance = Member.tick

    def add(self, member):
        self.free_name(member.member_name)
        # An advance that is ending is too far on to be the rest of a saved one.
        if self.root.advancing and self.root.ending and not member.busy:
            for entering in member.walk():
                entering.end_tick()
        self.members.append(member)
        member.parent_timeline = self
        member.enter_timeline()
        member.join_tick()
        return member

    def remove(self, member):
        for leaving in member.walk():
            leaving.leave_tree(with_group=leaving is not member)
            # One that moves in its own handler stays in its tick.
            if self.root.busy and not member.busy:
                leaving.end_tick()
        self.members.remove(member)
        member.parent_timeline = None

    def after(self, ms):
        return self.add(Timer(duration_ms=ms))

    def every(self, ms):
        return self.add(Spawner(interval_ms=ms))

    def clear(self):
        for wait in [member for member in self.walk() if isinstance(member, Wait)]:
            wait.cancel()
        for member in self.walk():
            member.give_up()
        for member in self.members[:]:
            self.remove(member)

    def cancel(self):
        super().cancel()
        for member in self.members[:]:
            member.cancel()

    def wait_async(self, ms, cancellable, callback):
        self.add(Wait(ms, cancellable, callback))

    def wait_finish(self, _):
        return True

    def list_members(self):
        return [member for member in self.members if not isinstance(member, Wait)]

    def named(self):
        return {member.member_name: member for member in self.members if member.member_name}

    def lookup(self, name):
        return self.named().get(name)

    def free_name(self, name):
        if sibling := self.lookup(name):
            sibling.member_name = None

    def save_state(self):
        members = {name: member.save_state() for name, member in self.named().items()}
        return {**super().save_state(), "saved": members}

    def accepts(self, state):
        return super().accepts(state) and all(
            self.lookup(name) and self.lookup(name).accepts(saved)
            for name, saved in state["saved"].items())

    def restore_state(self, state):
        if not self.accepts(state):
            raise StateError
        # A restore from a report ends this tick. What the state has left of its own is another.
        if self.advancing and self.ending:
            finish(self)
        restored = [self.lookup(name) for name in state["saved"]]
        for member in restored:
            member.restore_state(state["saved"][member.member_name])
        self.members = restored + [member for member in self.members if member not in restored]
        return super().restore_state(state)

    def walk(self):
        yield self
        for member in self.members:
            yield from member.walk()

    def running(self, rate=1):
        if not self.paused:
            if self.time_scale != 1:
                rate *= self.time_scale
            yield self, rate
            for member in self.members:
                yield from member.running(rate)

    def pass_time(self, dt, rate):
        if dt:
            self.now_ms, self.crept = self.now_ms + dt, reached(dt)
