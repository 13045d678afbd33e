"""Spawner. A tick is begin_tick(), pass_time(), and act() for as long as something is due."""

from fractions import Fraction

from .base import MAX_EMITS, ZERO, Object, duration, reached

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
    PROGRESS = ("remaining", "elapsed_ms", "emit_count", "draws", "triggered", "announced")

    def __init__(self, **settings):
        super().__init__(**settings)
        self.late_ms = ZERO
        self.restart()
        self.begin_tick()

    @property
    def finished(self):
        return 0 < self.emit_limit <= self.emit_count

    @property
    def remaining_ms(self):
        return ZERO if self.finished or self.remaining is None else self.remaining

    @property
    def open(self):
        return self.active and self.agreed is not False

    def set_seed(self, seed):
        self.seed, self.draws = seed, 0

    def set_emit_limit(self, limit):
        was_finished = self.finished
        self.emit_limit = limit
        if was_finished and not self.finished:
            self.remaining, self.announced = None, False

    def set_remaining_ms(self, ms):
        self.rearm(Fraction(ms))

    def reset(self):
        self.rearm(self.next_interval())

    def restart(self):
        self.rearm(None)
        self.elapsed_ms, self.emit_count, self.draws = ZERO, 0, 0
        self.triggered = self.may_pass = self.announced = False
        self.ahead = ZERO

    def trigger(self):
        self.triggered = True

    def restore_state(self, state):
        self.rearm(None)
        self.ahead = ZERO
        return super().restore_state(state)

    def rearm(self, remaining):
        self.remaining, self.rearmed, self.stalled = remaining, True, False

    def next_interval(self):
        if self.handlers["next-interval"]:
            answer = self.handlers["next-interval"][0](self)
            return duration(answer) if answer > 0 else ZERO

        interval = self.interval_ms
        if self.ramp_duration_ms:
            progress = min(1, self.elapsed_ms / self.ramp_duration_ms)
            interval += (self.ramp_to_ms - interval) * progress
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
        self.prepare()
        self.move(duration(dt_ms))
        self.rearmed = False
        while self.may_emit() and reached(self.remaining) and not self.rearmed:
            self.emit(ZERO)
        if not self.rearmed:
            self.hold()
        self.announce()
        return self.emits

    def begin_tick(self):
        self.may_pass, self.triggered = self.triggered, False
        self.agreed = None
        self.emits = 0
        self.stalled = False

    def prepare(self):
        """Asks the gate, and schedules the first emit."""
        if self.finished:
            return
        if self.agreed is None:
            self.agreed = all(self.signal("query-active"))
        if self.remaining is None:
            waits = self.open and self.gate_mode == RESET
            self.remaining = self.next_interval() if waits else ZERO
        if not self.open and not self.may_pass and self.gate_mode == RESET:
            self.remaining = ZERO

    def move(self, dt):
        self.elapsed_ms += dt
        if self.remaining is not None:
            self.remaining -= dt

    def may_emit(self):
        return (self.remaining is not None and (self.open or self.may_pass)
                and not self.finished and not self.stalled and self.emits < MAX_EMITS)

    def hold(self):
        """Keeps a spawner that cannot emit from building up a backlog."""
        if self.remaining is None:
            return
        if self.stalled or not self.open:
            self.remaining = max(ZERO, self.remaining)
        if not self.open and self.gate_mode == RESET and self.emits == 0:
            self.remaining = ZERO

    def emit(self, time_to_end):
        overdue = max(ZERO, -self.remaining)
        self.late_ms = overdue + time_to_end
        self.ahead = min(overdue, self.elapsed_ms)
        self.elapsed_ms -= self.ahead
        self.emit_count += 1
        self.emits += 1
        self.may_pass = self.rearmed = False

        self.signal("emit")

        if not self.rearmed and not self.finished and self.remaining is not None:
            interval = self.next_interval()
            self.stalled = interval == 0
            self.remaining = self.remaining + interval if interval else ZERO
        self.elapsed_ms += self.ahead
        self.late_ms = ZERO

    def announce(self):
        if self.finished and not self.announced:
            self.announced = True
            self.signal("exhausted")

    def due_in(self):
        """Tells a timeline how long it can wait before act(). None is for ever."""
        if self.finished:
            return None if self.announced else ZERO
        if self.agreed is None or self.remaining is None:
            return ZERO
        return self.remaining if self.may_emit() else None

    def pass_time(self, dt):
        self.move(dt)
        if self.remaining is not None and (self.stalled or not (self.open or self.may_pass)):
            self.remaining = ZERO if self.gate_mode == RESET else max(ZERO, self.remaining)

    def act(self, time_to_end):
        if self.finished:
            self.announce()
        elif self.agreed is None or self.remaining is None:
            self.prepare()
        else:
            self.emit(time_to_end)
            self.announce()
