"""Member, and the one order in which the events of a tree come."""

import copy
import math
from fractions import Fraction
from typing import NamedTuple

from model.base import NANOSECOND, ZERO, Object, Unsettled, reached

# A script is given up at a longer tick, which would be slow and show nothing new.
MAX_EVENTS = 300
# So it is where a member runs so fast that a nanosecond of the root's spans several of its events.
MAX_RATE = 10_000
# Events this close are meant to be a tie. Further apart, but within a nanosecond, they may be one.
ROUNDING = NANOSECOND / 1000


class Event(NamedTuple):
    wait: Fraction
    needs_time: bool
    member: "Member"


class Member(Object):
    finished = False
    time_scale = 1
    parent_timeline = member_name = None
    # What is still to pass of the tick that it is the root of. A save from a handler keeps it.
    rest = None

    def __init__(self, **settings):
        super().__init__(**{"paused": False, **settings})

    def set_paused(self, paused):
        self.paused = paused

    def set_member_name(self, name):
        if self.parent_timeline:
            self.parent_timeline.free_name(name)
        self.member_name = name

    def cancel(self):
        if self.parent_timeline:
            self.parent_timeline.remove(self)

    def save_state(self):
        return copy.deepcopy({**super().save_state(), "paused": self.paused, "rest": self.rest})

    def accepts(self, state):
        return state.keys() == self.save_state().keys()

    def restore_state(self, state):
        self.restored = True
        return super().restore_state(copy.deepcopy(state))

    def tick(self, dt_ms):
        if self.rest is not None:
            run(self)
        self.rest = Fraction(dt_ms)
        for member, _ in self.running():
            member.begin_tick()
        run(self)

    def walk(self):
        """Yields this member and all within it, in the order that breaks ties."""
        yield self

    def running(self, rate=1):
        """The same, less what is paused, with the own time that each gets in a millisecond."""
        if not self.paused:
            yield self, rate

    def next_event(self):
        """Gives the own time until fire() is due, or None for never."""
        return None

    def needs_time(self):
        """Tells whether the next event waits until time goes beyond it."""
        return False

    def leave_tree(self):
        pass

    def begin_tick(self):
        pass

    def pass_time(self, dt, rate):
        pass

    def report(self):
        """Emits what comes after all the events of a tick."""

    def end_tick(self):
        pass


def in_root_time(own_time, rate):
    """Converts to the time in which a nanosecond counts as reached. Never is infinite."""
    if rate:
        return own_time / rate
    return own_time if reached(own_time) else math.inf


def first_event(rates, rest):
    events = []
    for member, rate in rates.items():
        if (own_wait := member.next_event()) is None:
            continue
        wait = in_root_time(own_wait, rate)
        if member.needs_time():
            if rate and not reached(rest - wait):
                events.append(Event(wait, True, member))
        elif reached(wait - rest):
            events.append(Event(wait, False, member))
    if not events:
        return None
    soonest = min(event.wait for event in events)
    tied = [event for event in events if reached(event.wait - soonest)]
    if any(event.wait - soonest > ROUNDING for event in tied) or ROUNDING < soonest < NANOSECOND:
        raise Unsettled
    return min(tied, key=lambda event: event.needs_time)


def fire_events(root):
    """Lets the rest of a tick pass, from event to event. Returns the members that fired."""
    fired = []
    while True:
        scale = Fraction(root.time_scale or 1)
        rates = dict(root.running(1 / scale))
        rest = (root.rest or ZERO) * scale
        event = first_event(rates, rest)

        dt = max(ZERO, min(event.wait, rest)) if event else rest
        root.rest = (rest - dt) / scale
        for member, rate in rates.items():
            member.pass_time(dt * rate, rate)
        if not event:
            return fired

        member = event.member
        fired.append(member)
        if len(fired) > MAX_EVENTS or rates[member] > MAX_RATE:
            raise Unsettled
        member.fire(late=max(ZERO, (rest - dt) * rates[member] - member.next_event()))


def run(root):
    """Runs the rest of the tick of a member that is on no timeline."""
    fired = fire_events(root)
    root.restored = False
    for member in list(root.walk()):
        if member in dict(root.running()):
            member.report()
        if root.restored and root.rest is not None:
            # That handler has restored an unfinished tick, which the next tick finishes.
            return
    root.rest = None
    for member in (*fired, *root.walk()):
        member.end_tick()
