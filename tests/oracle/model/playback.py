"""Playback."""

from fractions import Fraction
from typing import NamedTuple

from .base import NANOSECOND, ZERO, Unsettled, reached
from .member import Member

ONCE, LOOP, ALTERNATE = 0, 1, 2


class Marker(NamedTuple):
    at: Fraction
    name: str


class Playback(Member):
    SETTINGS = {
        "duration_ms": 1000.0, "speed": 1.0, "repeat_mode": ONCE, "repeat_count": 0,
        "in_steps": False}
    PROGRESS = (
        "position_ms", "finished", "placed", "come", "spent", "ends_reached", "turned", "skipping")
    ends_reached = 0
    # After an odd number of turns, the sign of the speed that the last left it with; otherwise 0.
    turned = 0
    # Whether a duration of 0 has had its one end of this tick.
    spent = False

    def __init__(self, **settings):
        super().__init__(**settings)
        self.markers, self.waits = [], []
        self.set_position_ms(0)

    def set_position_ms(self, ms):
        self.skipping = False
        self.place(ms)

    def place(self, ms):
        self.position_ms = max(ZERO, min(Fraction(ms), self.duration_ms))
        # The sign of the speed that it finished at, or 0.
        self.finished = 0
        # Whether it was put here rather than arrived, and how many markers here have come.
        self.placed, self.come = True, 0

    def set_duration_ms(self, ms):
        self.set_up_anew()
        self.duration_ms = Fraction(ms)
        if not reached(self.position_ms - self.duration_ms):
            self.position_ms, self.placed, self.come = self.duration_ms, True, 0

    def restore_state(self, state):
        if state["skipping"]:
            raise Unsettled("when the rest of a saved skip comes")
        if state["finished"]:
            self.waits = []
        self.set_up_anew()
        if state["rest"] is not None and (not state["duration_ms"] or self.parent_timeline):
            raise Unsettled
        return super().restore_state(state)

    def leave_tree(self, with_group):
        self.set_up_anew()

    def set_up_anew(self):
        """It is left open whether a duration of 0 that has ended then ends again in that tick."""
        if self.spent:
            raise Unsettled

    def set_speed(self, speed):
        self.speed = Fraction(speed)
        if speed * self.finished < 0:
            self.finished = 0

    def get_finished(self):
        return bool(self.finished)

    def tick(self, dt_ms):
        if dt_ms >= 0:
            rest, self.rest = self.rest or ZERO, None
            super().tick(rest + Fraction(dt_ms))

    @property
    def start(self):
        return self.duration_ms if self.speed < 0 else 0

    def restart(self):
        if self.turned * self.speed > 0:
            self.speed = -self.speed
        self.ends_reached = self.turned = 0
        self.set_position_ms(self.start)

    def skip(self):
        self.skipping = not self.finished
        if not self.busy:
            self.busy = True
            self.play_skip()
            self.busy = False

    def play_skip(self):
        while self.skipping:
            if not self.duration_ms:
                raise Unsettled("whether a skip uses up the one end of a tick")
            if not self.speed and (self.turned or self.repeat_mode == ALTERNATE):
                raise Unsettled("which way it faces")
            self.play_next()

    def set_paused(self, paused):
        self.skipping &= not paused
        super().set_paused(paused)

    def give_up(self):
        self.skipping, self.waits = False, []

    def wait_async(self, cancellable, callback):
        """As with a timeline, what the library leaves to an idle never calls back."""
        if not self.finished:
            self.waits.append((cancellable, callback))

    def wait_finish(self, _):
        return True

    def add_marker(self, name, at_ms):
        if 0 < abs(Fraction(at_ms) - self.position_ms) < NANOSECOND:
            raise Unsettled
        self.markers.append(Marker(Fraction(at_ms), name))

    def remove_markers(self, name):
        self.come -= sum(marker.name == name for marker in self.markers_here()[:self.come])
        self.markers = [marker for marker in self.markers if marker.name != name]

    def markers_here(self):
        return [marker for marker in self.markers if reached(abs(marker.at - self.position_ms))]

    def next_stop(self):
        """Gives the position of the next signal, and its marker, or None for the end."""
        for marker in self.markers_here()[self.come:]:
            return marker.at, marker
        way = -1 if self.speed < 0 else 1
        ahead = [marker for marker in self.markers if marker.at <= self.duration_ms
                 and not reached((marker.at - self.position_ms) * way)]
        if ahead:
            marker = min(ahead, key=lambda marker: marker.at * way)
            return marker.at, marker
        return ZERO if self.speed < 0 else self.duration_ms, None

    @property
    def moving(self):
        return bool(self.speed) and not self.finished and (self.duration_ms or not self.spent)

    @property
    def fraction(self):
        return self.fraction_at(self.position_ms)

    def fraction_at(self, position):
        return position / self.duration_ms if self.duration_ms else None

    @property
    def frame_position_ms(self):
        loop = getattr(self.root, "loop", None)
        if not loop or not self.moving or self.in_steps or self.busy:
            return self.position_ms
        lead = loop.alpha * loop.fixed_dt_ms * dict(self.root.running()).get(self, 0)
        return self.position_ms + min(lead, self.next_event()) * self.speed

    def next_event(self):
        return (self.next_stop()[0] - self.position_ms) / self.speed if self.moving else None

    def needs_time(self):
        here = reached(abs(self.next_stop()[0] - self.position_ms))
        return here and self.placed and self.duration_ms > 0

    def pass_time(self, dt, rate):
        if self.moving and self.duration_ms:
            self.position_ms += dt * self.speed
            if not reached(dt * abs(self.speed)):
                self.placed, self.come = False, 0

    def fire(self, time_to_end):
        self.play_next()
        was_paused = self.paused
        self.play_skip()
        if was_paused and not self.paused:
            raise Unsettled("whether a pause that a skip ends has cost it the rest of the tick")

    def at_last_end(self):
        if self.repeat_mode == ONCE:
            return True
        return self.ends_reached >= self.repeat_count if self.repeat_count else self.skipping

    def play_next(self):
        position, marker = self.next_stop()
        if not reached(abs(position - self.position_ms)):
            self.come = 0
        self.position_ms, self.placed = position, False
        if marker:
            self.come += 1
            self.signal("marker", marker.name)
            return
        self.spent = self.duration_ms == 0
        self.ends_reached += 1
        over = []
        if self.at_last_end():
            self.finished, self.skipping = -1 if self.speed < 0 else 1, False
            over, self.waits = self.waits, []
        elif self.repeat_mode == LOOP:
            self.place(self.start)
        else:
            way, self.speed = -1 if self.speed < 0 else 1, -self.speed
            self.turned = 0 if self.turned == way else -way
        self.signal("ended")
        for cancellable, callback in over:
            if not cancellable.is_cancelled():
                callback(self, None)

    def end_tick(self):
        super().end_tick()
        self.spent = False
