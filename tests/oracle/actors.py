"""Spawners and timers with scripted handlers, which write all that they see to a stage's log."""

import itertools


class Actor:
    """Holds one object, of the library or of the model, and stands for it across a reload."""

    READINGS = ()
    HANDLER_READINGS = ()

    def __init__(self, stage, name, subject):
        self.stage, self.name, self.subject = stage, name, subject
        self.cues = []
        self.checkpoint = None
        self.connect()

    def read(self, names):
        return {name: getattr(self.subject, "get_" + name)() for name in names}

    def look(self):
        return self.read(self.READINGS)

    def on_signal(self, signal, **details):
        readings = {**self.look(), **self.read(self.HANDLER_READINGS), **details}
        self.stage.record(self.name, signal, readings)
        if self.cues:
            for operation in self.cues.pop(0):
                self.stage.perform(operation, self)

    def call(self, verb, *arguments):
        return getattr(self if hasattr(self, verb) else self.subject, verb)(*arguments)

    def save(self):
        self.checkpoint = self.subject.save_state()

    def roll_back(self):
        if self.checkpoint is not None:
            self.subject.restore_state(self.checkpoint)

    def replace(self, fresh):
        fresh.restore_state(self.subject.save_state())
        self.subject = fresh
        self.connect()


class Member(Actor):
    def join(self):
        if self not in self.stage.members:
            self.stage.members.append(self)
            getattr(self.stage.timeline, "add_" + self.KIND)(self.subject)

    def leave(self):
        if self in self.stage.members:
            self.stage.members.remove(self)
            getattr(self.stage.timeline, "remove_" + self.KIND)(self.subject)

    def tick(self, dt_ms):
        return None if self in self.stage.members else self.subject.tick(dt_ms)

    def reload(self):
        """Goes on as a fresh object that is restored from this one's saved state."""
        was_member = self in self.stage.members
        old = self.subject
        self.replace(type(old)())
        if was_member:
            self.stage.members.remove(self)
            getattr(self.stage.timeline, "remove_" + self.KIND)(old)
            self.join()


class SpawnerActor(Member):
    KIND = "spawner"
    READINGS = ("remaining_ms", "elapsed_ms", "emit_count", "finished", "active")
    HANDLER_READINGS = ("late_ms",)

    def __init__(self, stage, name, subject, answers=None, gated=False):
        self.answers = answers and itertools.cycle(answers)
        self.gated, self.agrees = gated, True
        self.intervals_asked = self.gates_asked = 0
        super().__init__(stage, name, subject)

    def connect(self):
        self.subject.connect("emit", lambda _: self.on_signal("emit"))
        self.subject.connect("exhausted", lambda _: self.on_signal("exhausted"))
        if self.answers:
            self.subject.connect("next-interval", self.on_next_interval)
        if self.gated:
            self.subject.connect("query-active", self.on_query_active)

    def on_next_interval(self, _):
        self.intervals_asked += 1
        return next(self.answers)

    def on_query_active(self, _):
        self.gates_asked += 1
        return self.agrees

    def agree(self, agrees):
        self.agrees = agrees

    def look(self):
        asked = {"intervals_asked": self.intervals_asked, "gates_asked": self.gates_asked}
        return {**super().look(), **asked}


class TimerActor(Member):
    KIND = "timer"
    READINGS = ("remaining_ms", "fraction", "finished", "paused", "times_finished", "late_ms")

    def connect(self):
        self.subject.connect("timeout", lambda _: self.on_signal("timeout"))


class AccumulatorActor(Actor):
    READINGS = ("alpha", "dropped_ms", "tick_number")

    def connect(self):
        self.subject.connect("tick", self.on_tick)

    def on_tick(self, _, info):
        self.on_signal("tick", kind=int(info.get_kind()), delta_ms=info.get_delta_ms(),
                       number=info.get_tick_number())


class LoopActor(AccumulatorActor):
    READINGS = (*AccumulatorActor.READINGS, "game_time_ms", "paused", "running")

    def connect(self):
        super().connect()
        self.subject.connect("frame", self.on_frame)

    def on_frame(self, _, info):
        self.on_signal("frame", kind=int(info.get_kind()), delta_ms=info.get_delta_ms())
