"""Spawner. A tick is begin_tick(), pass_time(), and act() for as long as something is due."""

from fractions import Fraction

from .base import MAX_EMITS, ZERO, Object, Unsettled, duration, reached

RESET, COOLDOWN = 0, 1


def split_mix_64(seed, draw):
    z = (seed + draw * 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


class Spawner(Object):
    SETTINGS = {
        "interval_ms": 1000.0, "ramp_to_ms": 0.0, "ramp_duration_ms": 0.0, "jitter": 0.0,
        "seed": 0, "active": True, "gate_mode": RESET, "emit_limit": 0,
    }
    PROGRESS = (
        "remaining", "needs_interval", "elapsed_ms", "emit_count", "draws", "triggered",
        "announced",
    )

    def __init__(self, **settings):
        super().__init__(**settings)
        self.late_ms = ZERO
        self.on_timeline, self.agreed = False, None
        self.restart()
        self.begin_tick()

    @property
    def finished(self):
        return 0 < self.emit_limit <= self.emit_count

    @property
    def remaining_ms(self):
        return ZERO if self.remaining is None else self.remaining

    @property
    def open(self):
        return self.active and self.agreed is not False

    @property
    def prepared(self):
        return self.agreed is not None and self.remaining is not None and not self.needs_interval

    @property
    def held(self):
        return self.stalled or not (self.open or self.may_pass)

    @property
    def resetting(self):
        return not self.open and not self.may_pass and self.gate_mode == RESET

    def set_seed(self, seed):
        self.seed, self.draws = seed, 0

    def set_emit_limit(self, limit):
        self.emit_limit = limit
        self.announced &= self.finished

    def set_remaining_ms(self, ms):
        self.rearm(Fraction(ms))

    def reset(self):
        self.rearm(ZERO)
        self.reschedule()

    def restart(self):
        self.rearm(None)
        self.elapsed_ms, self.emit_count, self.draws = ZERO, 0, 0
        self.triggered = self.may_pass = self.announced = False
        self.ahead = ZERO

    def trigger(self):
        self.triggered = True

    def restore_state(self, state):
        self.rearm(None)
        return super().restore_state(state)

    def rearm(self, remaining):
        self.remaining, self.rearmed, self.stalled = remaining, True, False
        self.needs_interval = False

    def reschedule(self):
        interval = self.next_interval()
        self.stalled = interval == 0 and self.emits > 0
        self.remaining = self.remaining + interval if interval else ZERO
        self.needs_interval = False

    def next_interval(self):
        if self.handlers["next-interval"]:
            answer = self.handlers["next-interval"][0](self)
            return duration(answer) if answer > 0 else ZERO

        interval = self.interval_ms
        if self.ramp_duration_ms:
            progress = min(1, self.elapsed_ms / self.ramp_duration_ms)
            interval += (self.ramp_to_ms - interval) * progress
            # Where a ramp touches 0, intervals shrink or grow geometrically from a rounding error.
            if self.on_timeline and reached(interval):
                raise Unsettled
        if self.jitter:
            self.draws += 1
            u = Fraction(split_mix_64(self.seed, self.draws) >> 11, 2**53)
            interval *= 1 + self.jitter * (2 * u - 1)
        # An interval is a double. Unrounded, a ramp's denominators would grow with every emit.
        return duration(float(interval))

    def tick(self, dt_ms):
        if dt_ms < 0:
            return 0
        self.begin_tick()
        self.prepare(duration(dt_ms))
        self.move(duration(dt_ms))
        while not self.rearmed and self.may_emit() and reached(self.remaining):
            self.emit(ZERO)
            if self.on_timeline:
                break
        if not self.rearmed:
            self.drop_backlog()
        self.announce()
        return self.emits

    def begin_tick(self):
        self.may_pass, self.triggered = self.triggered, False
        # Unless one of these holds, a look at the gate would change nothing.
        if self.handlers["query-active"] or self.may_pass or self.resetting:
            self.agreed = None
        self.emits = 0
        self.stalled = False

    def prepare(self, time_to_end):
        """Asks the gate, and schedules the first emit."""
        self.rearmed = False
        if self.finished:
            return
        if self.agreed is None:
            self.agreed = all(self.signal("query-active"))
        if self.remaining is None:
            self.remaining = ZERO
            self.needs_interval = self.open and self.gate_mode == RESET
        if self.needs_interval:
            self.reschedule()
        self.may_pass &= reached(self.remaining - time_to_end)
        self.meet_gate()

    def move(self, dt):
        self.elapsed_ms += dt
        if self.remaining is not None and not self.finished:
            self.remaining -= dt

    def may_emit(self):
        return not self.held and not self.finished and self.emits < MAX_EMITS

    def drop_backlog(self):
        if self.held and not self.finished and reached(self.remaining):
            self.remaining = ZERO

    def meet_gate(self):
        if self.resetting:
            self.remaining = ZERO

    def emit(self, time_to_end):
        was_open = self.open
        self.late_ms = max(ZERO, time_to_end - self.remaining)
        self.ahead = min(-self.remaining, self.elapsed_ms)
        self.elapsed_ms -= self.ahead
        self.emit_count += 1
        self.emits += 1
        self.may_pass = self.rearmed = False
        self.needs_interval = True

        self.signal("emit")

        if self.needs_interval and not self.finished:
            self.reschedule()
            if not was_open:
                self.meet_gate()
        self.elapsed_ms += self.ahead
        self.late_ms = ZERO

    def announce(self):
        if self.finished and not self.announced:
            self.announced = True
            if not self.rearmed:
                self.remaining, self.needs_interval = ZERO, True
            self.signal("exhausted")

    def join(self):
        self.on_timeline, self.agreed = True, None

    def leave(self):
        self.on_timeline = False

    def due_in(self):
        """Tells a timeline how long it can wait before act(). None is for ever."""
        if self.finished:
            return None if self.announced else ZERO
        if not self.prepared:
            return min(ZERO, self.remaining_ms)
        if self.held:
            return self.remaining if self.remaining < 0 else None
        return self.remaining if self.may_emit() else None

    def pass_time(self, dt):
        self.move(dt)
        if not self.finished and not reached(dt):
            self.drop_backlog()
            self.meet_gate()

    def act(self, time_to_end):
        if self.finished or not self.prepared:
            self.prepare(time_to_end)
        elif self.held:
            self.drop_backlog()
        else:
            self.emit(time_to_end)
        self.announce()
