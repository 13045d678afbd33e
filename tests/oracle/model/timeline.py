"""Timeline and its waits."""

from fractions import Fraction

from .base import ZERO, StateError, Unsettled, reached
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
        # A mark maps a name to the member that had it. The kept are those that a restore cancelled.
        self.members, self.marks, self.kept = [], {}, []

    advance = Member.tick

    def add(self, member):
        self.free_name(member.member_name)
        member.keeper = None
        # An advance that is ending is too far on to be the rest of a saved one.
        if self.root.advancing and self.root.ending and not member.busy:
            for entering in member.walk():
                entering.end_tick()
        self.members.append(member)
        member.parent_timeline = self
        member.enter_saves()
        member.enter_timeline()
        member.join_tick()
        return member

    def remove(self, member):
        member.leave_saves()
        self.take_off(member)

    def take_off(self, member):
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

    def end_waits(self):
        for wait in [member for member in self.walk() if isinstance(member, Wait)]:
            wait.cancel()
        for member in self.walk():
            member.give_up()

    def clear(self):
        self.forget_marks()
        self.end_waits()
        for member in self.set_aside():
            member.keeper = None
            member.end_waits()
        for member in self.members[:]:
            self.take_off(member)

    def end(self):
        super().end()
        self.marks = {}
        for member in self.members + self.set_aside():
            member.end()

    def wait_async(self, ms, cancellable, callback):
        self.add(Wait(ms, cancellable, callback))

    def wait_finish(self, _):
        return True

    def list_members(self):
        return [member for member in self.members if not isinstance(member, Wait)]

    def lookup(self, name):
        return {member.member_name: member for member in self.members if name}.get(name)

    def free_name(self, name):
        if sibling := self.lookup(name):
            sibling.member_name = None
        for member in self.set_aside():
            if member.member_name == name:
                member.keeper = None

    def set_aside(self):
        return [member for member in dict.fromkeys(self.kept) if member.keeper is self]

    def named(self):
        """Gives its named members, and those of its unnamed groups."""
        return [named for member in self.members for named in member.named_through()]

    def named_through(self):
        return super().named_through() or self.named()

    def unnamed_groups(self):
        """Gives itself too."""
        groups = [m for m in self.members if isinstance(m, Timeline) and not m.member_name]
        return [self, *(inner for group in groups for inner in group.unnamed_groups())]

    def savers(self):
        """Gives the timelines whose saves take the members of this one for their own."""
        above = self.parent_timeline and not self.member_name
        return [self, *(self.parent_timeline.savers() if above else ())]

    def mark(self, name, member):
        for timeline in self.savers():
            timeline.marks.setdefault(name, member)

    def enter_saves(self):
        super().enter_saves()
        for timeline in self.savers()[1:]:
            timeline.marks |= self.marks

    def leave_saves(self):
        for timeline in self.savers()[1:]:
            for name, member in self.marks.items():
                if name in timeline.marks and timeline.marks[name] is not member:
                    raise Unsettled("which of two members a shared mark stands for")
                timeline.marks.pop(name, None)

    def forget_marks(self):
        self.leave_saves()
        self.marks = {}

    def save_state(self):
        saved = {member.member_name: member.save_state() for member in self.named()}
        return {**super().save_state(), "saved": saved, "cancelled": set(self.marks) - set(saved)}

    def find(self, name):
        """Gives the one member that a saved name stands for, if there is one."""
        kept = [member for group in self.unnamed_groups() for member in group.set_aside()]
        for members in self.members, self.named(), kept:
            if found := [member for member in members if member.member_name == name]:
                return found[0] if len(found) == 1 else None
        return None

    def accepts(self, state):
        return super().accepts(state) and all(
            self.find(name) and self.find(name).accepts(saved)
            for name, saved in state["saved"].items())

    def restore_marks(self, names):
        groups = self.unnamed_groups()
        for group in reversed(groups):
            group.forget_marks()
        for name in names:
            self.mark(name, token := object())
            for group in groups:
                for member in group.members + group.set_aside():
                    if member.member_name == name:
                        group.mark(name, token)
                        group.keep(member)

    def keep(self, member):
        if member.parent_timeline:
            self.take_off(member)
            member.end_waits()
            member.keeper = self
            self.kept.append(member)

    def restore_state(self, state):
        if not self.accepts(state):
            raise StateError
        # A restore from a report ends this tick. What the state has left of its own is another.
        if self.advancing and self.ending:
            finish(self)
        restored = [self.find(name) for name in state["saved"]]
        self.restore_marks(state["cancelled"])
        for member in restored:
            if member.keeper:
                member.keeper.add(member)
            member.restore_state(state["saved"][member.member_name])
        for member in reversed(restored):
            while member is not self:
                siblings = member.parent_timeline.members
                siblings.insert(0, siblings.pop(siblings.index(member)))
                member = member.parent_timeline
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
