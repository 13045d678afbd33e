"""Spawner. Its phases, and what it holds for one tick, are those of docs/saved-state.md."""

import itertools
import operator
from fractions import Fraction

from .base import MAX_DURATION, MAX_EMITS, ZERO, Unsettled, duration, reached
from .intervals import AUTO, CATCHING_UP, dropped, jitter_factor, ramp
from .member import Member

RESET, COOLDOWN = 0, 1

# It has yet to count, counts down, is held at 0, or has yet to choose an interval: after it was
# exhausted, after an emit, or after an emit that a trigger let through a closed gate.
NEW, COUNTING, READY, BETWEEN, EMITTED, LET_THROUGH = range(6)


class Spawner(Member):
    SETTINGS = {
        "interval_ms": 1000.0, "first_interval_ms": -1.0, "ramp_to_ms": 0.0,
        "ramp_duration_ms": 0.0, "jitter": 0.0, "seed": 0, "active": True, "gate_mode": RESET,
        "missed_mode": AUTO, "emit_limit": 0,
    }
    PROGRESS = (
        "phase", "left", "elapsed", "emit_count", "draws", "exhausted", "triggered", "passing",
        "stalled", "missable", "agreed", "must_look", "emits", "keeps_left")
    # For one tick: what `query-active` answered, whether it has yet to look at its gate, whether a
    # trigger opens that, and whether it has had the one emit that it may have.
    agreed, must_look, passing, stalled = True, False, False, False
    # The interval after an emit of this tick, if the end of the tick is to drop what is missed.
    missable = None
    # Whether it was saved after the handler of its last emit had set what remains.
    keeps_left = False
    # In an emit: how long before the present it fell due, and before the end of the tick.
    overdue = late_ms = ZERO

    def __init__(self, **settings):
        super().__init__(**settings)
        self.restart()

    @property
    def finished(self):
        return 0 < self.emit_limit <= self.emit_count

    @property
    def elapsed_ms(self):
        return max(ZERO, self.elapsed - self.overdue)

    @property
    def drops(self):
        return self.missed_mode not in CATCHING_UP

    @property
    def remaining_ms(self):
        if self.phase == NEW and self.parent_timeline:
            return self.first_wait
        return self.judged_left

    @property
    def first_wait(self):
        """Follows from the settings as they stand. A provider is not asked."""
        if self.first_interval_ms >= 0:
            return self.first_interval_ms
        counts = self.active and self.gate_mode == RESET and not self.handlers["next-interval"]
        return self.own_interval if counts else ZERO

    @property
    def judged_left(self):
        if self.missable:
            return None if self.in_tick else self.left + self.missed
        return self.left

    @property
    def missed(self):
        return dropped(self.missed_mode, self.missable - self.left, self.missable)

    @property
    def open(self):
        return self.active and self.agreed

    @property
    def shut(self):
        return not self.open and not self.passing

    @property
    def resets(self):
        return self.phase == COUNTING and self.shut and self.gate_mode == RESET

    # What a program or a handler may call

    def set_seed(self, seed):
        self.seed, self.draws = seed, 0

    def set_emit_limit(self, limit):
        self.emit_limit = limit
        self.exhausted &= self.finished
        self.keeps_left &= self.finished

    def set_paused(self, paused):
        if paused != self.paused:
            self.put_off_trigger()
        super().set_paused(paused)

    def trigger(self):
        self.triggered = True

    def set_remaining_ms(self, ms):
        self.phase, self.left, self.missable = COUNTING, Fraction(ms), None
        self.rescheduled = self.busy
        self.check_reset_is_settled()

    def check_reset_is_settled(self):
        waits = self.is_running and self.must_look and not self.handlers["query-active"]
        if waits and self.resets and not self.finished:
            raise Unsettled("changed before its turn, it may be reset at once or as time moves on")

    def reset(self):
        self.set_remaining_ms(0)
        self.count_on()

    def restart(self):
        self.exhausted = self.keeps_left = self.triggered = self.passing = self.stalled = False
        self.set_remaining_ms(0)
        self.phase, self.elapsed, self.overdue = NEW, ZERO, ZERO
        self.emit_count = self.draws = 0

    def save_state(self):
        holds = (self.triggered, self.passing, self.stalled, self.emits, self.missable,
                 self.handlers["query-active"] and not self.must_look,
                 not self.active and not self.must_look)
        state = {
            **super().save_state(), "in_tick": self.in_tick and any(holds),
            "keeps_left": self.finished and not self.exhausted and (
                self.ends_visit if self.rescheduled else self.keeps_left)}
        return state if self.in_tick else {**state, "left": self.judged_left, "missable": None}

    def restore_state(self, state):
        """Within an advance, the gate has been asked and the emits have come all the same."""
        if self.root.advancing:
            if not self.in_tick:
                self.begin_tick()
            state = {**state, "agreed": self.agreed, "must_look": self.must_look,
                     "emits": max(self.emits, state["emits"])}
        elif not state["in_tick"]:
            state = {**state, "must_look": self.must_look or state["must_look"]}
        super().restore_state(state)
        self.overdue = ZERO
        self.rescheduled = self.busy
        self.check_reset_is_settled()
        return True

    # The countdown

    def next_interval(self):
        for answer in self.signal("next-interval"):
            return duration(answer) if answer > 0 else ZERO
        interval = self.own_interval
        if self.ramp_duration_ms and reached(interval) and self.parent_timeline:
            raise Unsettled("where a ramp touches 0, intervals grow from a rounding error")
        self.draws += bool(self.jitter)
        return interval

    @property
    def own_interval(self):
        interval = ramp(self.interval_ms, self.ramp_to_ms, self.ramp_duration_ms, self.elapsed_ms)
        if self.jitter:
            interval *= jitter_factor(self.jitter, self.seed, self.draws + 1)
        # An interval is a double. Unrounded, a ramp's denominators would grow with every emit.
        return duration(float(interval))

    def count_on(self):
        """Adds the next interval to what is left of the last. One of 0 ends the tick's emits."""
        after_emit = self.phase in (EMITTED, LET_THROUGH)
        if interval := self.next_interval():
            self.phase, self.left = COUNTING, self.left + interval
            self.missable = interval if after_emit and self.drops else None
        else:
            self.phase, self.left, self.stalled = READY, ZERO, self.emits > 0

    def drop_missed(self):
        if self.missable:
            self.left, self.missable = self.left + self.missed, None

    # The gate

    def look_at_gate(self, time_to_end):
        """Also starts a countdown that has yet to start."""
        if self.must_look:
            self.agreed, self.must_look = all(self.signal("query-active")), False
        if self.phase == NEW:
            self.phase, self.left = COUNTING, max(ZERO, self.first_interval_ms)
            if self.first_interval_ms < 0 and self.open and self.gate_mode == RESET:
                self.count_on()
        elif self.phase >= BETWEEN:
            self.overdue = -self.left
            self.finish_emit()
            # An emit of an earlier tick does not stand for what is missed in this one.
            if not self.emits:
                self.drop_missed()
        self.passing &= reached(self.left - time_to_end)
        if self.shut:
            self.wait_at_gate()
        elif not self.stalled:
            self.phase = COUNTING

    def wait_at_gate(self):
        """A missed mode allows one emit in a tick, however soon the gate opens again."""
        if self.gate_mode == RESET or reached(self.left) and not self.missable:
            self.phase, self.left, self.missable = READY, ZERO, None
            self.stalled |= self.emits > 0 and self.drops

    def put_off_trigger(self):
        self.triggered, self.passing = self.triggered or self.passing, False

    # Emitting

    @property
    def due(self):
        held = self.shut or self.missable or self.finished or self.emits >= MAX_EMITS
        return self.phase == COUNTING and not held and reached(self.left)

    def emit(self, time_to_end, passed=ZERO):
        self.overdue, self.late_ms = -self.left, max(ZERO, time_to_end - self.left)
        self.phase, self.passing = EMITTED if self.open else LET_THROUGH, False
        self.emit_count += 1
        self.emits += 1
        self.signal("emit")
        self.finish_emit(passed)

    def finish_emit(self, passed=ZERO):
        """A pause counts from the due time, so it gives back time that has `passed` by hand."""
        let_through = self.phase == LET_THROUGH
        if self.phase >= BETWEEN and self.finished:
            self.phase = BETWEEN
        elif self.phase >= BETWEEN:
            self.count_on()
        if self.paused and passed and not self.rescheduled:
            self.count_down(-min(self.overdue, passed))
        if let_through and self.phase == COUNTING and not self.open and not self.rescheduled:
            self.wait_at_gate()
        self.overdue = self.late_ms = ZERO

    def announce_end(self):
        if self.finished and not self.exhausted and not self.paused:
            self.exhausted = True
            if self.phase >= BETWEEN or not (self.rescheduled or self.keeps_left):
                self.phase, self.left, self.missable = BETWEEN, ZERO, None
            self.signal("exhausted")

    # A tick

    def begin_tick(self):
        super().begin_tick()
        # A pause or a removal may have kept it from the end of the last tick.
        self.drop_missed()
        self.passing, self.triggered = self.triggered, False
        self.must_look |= bool(self.handlers["query-active"]) or self.passing or self.resets

    def count_down(self, dt):
        self.elapsed += dt
        if self.phase not in (NEW, READY) and not self.finished:
            self.left -= dt

    def report(self):
        self.drop_missed()
        self.passing &= self.must_look and not self.finished

    def end_tick(self):
        super().end_tick()
        self.put_off_trigger()
        self.agreed, self.stalled = True, False

    def tick(self, dt_ms):
        """By hand all the time passes first, and a handler that reschedules ends the emits."""
        if dt_ms < 0 or self.paused:
            return 0
        dt, before = duration(dt_ms), self.emits
        with self.visit():
            if not self.in_tick:
                self.begin_tick()
            if not self.finished:
                self.look_at_gate(dt)
            self.count_down(dt)
            while self.due and not self.paused and not self.rescheduled:
                self.emit(ZERO, passed=dt)
            self.report()
            if not self.open and not self.rescheduled and not self.finished and reached(self.left):
                self.wait_at_gate()
            self.announce_end()
        emits, self.rescheduled = self.emits - before, False
        self.end_tick()
        return emits

    # On a timeline

    def enter_timeline(self):
        if self.phase == READY and self.parent_timeline.crept:
            raise Unsettled("the library may put it first in a tie")
        self.moved = True
        if self.root.advancing or not self.in_tick:
            self.agreed, self.must_look = True, True

    def leave_tree(self, with_group):
        self.passing &= with_group or self.busy or not self.root.advancing

    def next_event(self):
        if self.emits >= MAX_EMITS:
            return None
        if self.finished:
            # If it was saved in its last emit, the end of that comes before all else.
            return None if self.exhausted else ZERO - MAX_DURATION * (self.phase > BETWEEN)
        if self.must_look or self.phase not in (COUNTING, READY):
            return min(ZERO, self.left)
        if self.phase == READY:
            return None if self.shut or self.stalled else ZERO
        return None if self.missable and not (self.shut and self.gate_mode == RESET) else self.left

    def pass_time(self, dt, rate):
        """A gate that closes in the middle of a tick resets nothing until time moves on."""
        self.count_down(dt)
        if self.resets and not self.finished:
            if not reached(dt):
                self.wait_at_gate()
            elif self.in_fast_group() and not self.must_look:
                raise Unsettled("in a fast group, the library resets before time has moved on")

    def in_fast_group(self):
        scales = [member.time_scale for member in self.lineage()[:-1]]
        return max(itertools.accumulate(scales, operator.mul)) > 2

    @property
    def ends_visit(self):
        """Tells whether `exhausted` may follow its handlers, which a pause puts off."""
        return not self.paused and (not self.parent_timeline or self.is_running or self.moved)

    def fire(self, time_to_end):
        self.moved, resumes = False, self.phase >= BETWEEN and self.emits
        if not self.finished:
            if resumes and not self.must_look:
                self.overdue = -self.left
                self.finish_emit()
            else:
                self.look_at_gate(time_to_end)
            if self.due:
                self.emit(time_to_end)
        if self.ends_visit:
            self.announce_end()
        self.rescheduled = False
