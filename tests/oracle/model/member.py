"""Member. It only tells how far off its next event is, lets time pass, and fires."""

import contextlib

from .base import ZERO, Object, duration
from .events import run


def copy_of(state):
    return {key: value.copy() if isinstance(value, list | dict) else value
            for key, value in state.items()}


class Member(Object):
    finished = False
    time_scale = 1
    parent_timeline = member_name = None
    # The timeline that keeps it, if a restore has cancelled it.
    keeper = None
    # Of a root: whether it is running a tick, what is still to pass, and whether only the reports
    # are left. A save from a handler keeps the last two.
    advancing, rest, ending = False, None, False
    # Whether its tick has begun, or is one that it was saved in, and its emits in that tick.
    in_tick, emits = False, 0
    # Whether a handler of its own is running, or of a member within it.
    busy = False

    def __init__(self, **settings):
        super().__init__(**{"paused": False, **settings})

    def lineage(self):
        """Gives this member and the timelines above it."""
        return [self, *(self.parent_timeline.lineage() if self.parent_timeline else ())]

    @property
    def root(self):
        return self.lineage()[-1]

    @property
    def is_running(self):
        return self.root.advancing and not any(member.paused for member in self.lineage())

    def walk(self):
        """Yields this member and all within it, in the order that breaks ties."""
        yield self

    def running(self, rate=1):
        """The same, less what is paused, with the own time that each gets in a millisecond."""
        if not self.paused:
            yield self, rate

    def set_paused(self, paused):
        self.paused = paused
        self.join_tick()

    def set_member_name(self, name):
        if name != self.member_name:
            self.keeper = None
            if self.parent_timeline:
                self.parent_timeline.free_name(name)
            self.leave_saves()
            self.member_name = name
            self.enter_saves()

    def named_through(self):
        """Gives the members that stand for this one in the save of its timeline."""
        return [self] if self.member_name else []

    def enter_saves(self):
        for member in self.named_through():
            if member.parent_timeline:
                for timeline in member.parent_timeline.savers():
                    timeline.marks.pop(member.member_name, None)

    def leave_saves(self):
        pass

    def cancel(self):
        if home := self.parent_timeline or self.keeper:
            for member in self.named_through():
                home.mark(member.member_name, member)
        self.end()

    def end_waits(self):
        self.give_up()

    def end(self):
        self.give_up()
        self.keeper = None
        if self.parent_timeline:
            self.parent_timeline.take_off(self)

    def save_state(self):
        return copy_of({
            **super().save_state(), "paused": self.paused, "rest": self.rest,
            "ending": self.ending, "in_tick": self.in_tick, "kind": type(self)})

    def accepts(self, state):
        return state["kind"] is type(self)

    def restore_state(self, state):
        super().restore_state(copy_of(state))
        if self.advancing:
            self.rest, self.ending = self.rest or ZERO, False
        self.in_tick |= self.root.advancing
        self.join_tick()
        return True

    def tick(self, dt_ms):
        if dt_ms >= 0:
            if self.rest is not None:
                run(self)
            # A handler of that may have restored another unfinished tick.
            if self.rest is None:
                self.rest = duration(dt_ms)
                run(self)

    def join_tick(self):
        """What is added or resumed in the middle of a tick has the rest of it for its own."""
        if self.is_running:
            for member, _ in self.running():
                if not member.in_tick:
                    member.begin_tick()

    @contextlib.contextmanager
    def visit(self):
        """Stands round a member's handlers. What they took out of the tree then ends its tick."""
        lineage = self.lineage()
        for member in lineage:
            member.busy = True
        yield
        for member in lineage:
            member.busy = False
            if member.root is not lineage[-1]:
                for removed in member.walk():
                    removed.end_tick()

    # Each kind of member fills in some of the rest, and fire(time_to_end) if it has events.

    def begin_tick(self):
        self.in_tick = True

    def next_event(self):
        """Gives the own time until fire() is due, or None for never."""
        return None

    def needs_time(self):
        """Tells whether the next event waits until time goes beyond it."""
        return False

    def pass_time(self, dt, rate):
        pass

    def report(self):
        """Does what comes after all the events of a tick."""

    def end_tick(self):
        self.in_tick, self.emits = False, 0

    def give_up(self):
        """It has been cancelled, or a timeline above it has been cleared."""

    def enter_timeline(self):
        pass

    def leave_tree(self, with_group):
        pass
