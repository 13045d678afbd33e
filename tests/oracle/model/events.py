"""The one order in which the events of a tree come. Every member is moved through every instant."""

import math
from collections import Counter

from .base import NANOSECOND, ZERO, Unsettled, reached

# A script is given up where a member fires more often in a tick: it is slow, and shows nothing new.
MAX_EVENTS = 200
# So it is where a member runs so fast that a nanosecond of the root's spans several of its events.
MAX_RATE = 10_000
# Events this close are meant to be a tie. Further apart, but within a nanosecond, they may be one.
ROUNDING = NANOSECOND / 1000


def in_root_time(own_time, rate):
    """Converts to the time in which a nanosecond counts as reached. Never is infinite."""
    if rate:
        return own_time if rate == 1 else own_time / rate
    return own_time if reached(own_time) else math.inf


def first_event(rates, rest):
    """Gives the member that fires next, if one does in the rest of the tick, and the wait."""
    waits, end = {}, rest + NANOSECOND
    for member, rate in rates.items():
        own_wait = member.next_event()
        if own_wait is not None and (wait := in_root_time(own_wait, rate)) < end:
            if not member.needs_time() or rate and not reached(rest - wait):
                waits[member] = wait
    if not waits:
        return None, rest
    soonest = min(waits.values())
    tied = [member for member, wait in waits.items() if reached(wait - soonest)]
    if any(waits[member] - soonest > ROUNDING for member in tied) or (
            ROUNDING < soonest < NANOSECOND):
        raise Unsettled("a near tie")
    if any(not rates[member] and reached(wait + 2 * NANOSECOND) for member, wait in waits.items()):
        if sum(map(reached, waits.values())) > 1:
            raise Unsettled("where time stands still, a backlog has no due time to be ordered by")
    first = min(tied, key=lambda member: member.needs_time())
    return first, waits[first]


def fire_events(root):
    """Lets the rest of a tick pass, from event to event."""
    fired = Counter()
    while True:
        scale = root.time_scale or 1
        rates = dict(root.running(1 if scale == 1 else 1 / scale))
        rest = (root.rest or ZERO) * scale
        first, wait = first_event(rates, rest)

        dt = max(ZERO, min(wait, rest))
        root.rest = (rest - dt) / scale
        for member, rate in rates.items():
            member.pass_time(dt * rate if dt and rate != 1 else dt, rate)
        if not first:
            return

        fired[first] += 1
        if fired[first] > MAX_EVENTS or rates[first] > MAX_RATE:
            raise Unsettled("too fast")
        with first.visit():
            first.fire(time_to_end=(rest - dt) * rates[first])


def run(root):
    """Runs the rest of the tick of a member that is on no timeline: its events, then reports."""
    root.advancing = True
    if not root.ending:
        root.join_tick()
        fire_events(root)
    root.ending = True
    for member in list(root.walk()):
        if member.is_running and member.in_tick:
            with member.visit():
                member.report()
    if root.advancing:
        finish(root)


def finish(root):
    root.advancing, root.rest, root.ending = False, None, False
    for member in root.walk():
        member.end_tick()
