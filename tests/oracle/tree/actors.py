"""Members with scripted handlers. They pass over the calls that the library would refuse."""

import itertools

from gi.repository import Gio, GObject

from .model.spawner import COOLDOWN

IDS = [0, 7, 2**32 - 1]


class Actor:
    """Holds one member, of the library or of the model, and stands for it across a rebuild."""

    READINGS = ()
    SIGNALS = ()
    # Calls that are passed over in a handler while the member is itself being ticked by hand.
    NOT_BY_HAND = ()

    def __init__(self, stage, name, **settings):
        self.stage, self.name, self.cues = stage, name, []
        self.saved = None
        self.make(**settings)

    def make(self, **settings):
        self.hold(getattr(self.stage.library, self.TYPE)(**settings))

    def hold(self, subject):
        self.subject = subject
        self.stage.actor_of[subject] = self
        for signal in self.SIGNALS:
            subject.connect(signal, getattr(self, "on_" + signal))

    def handlers(self):
        """Gives what, like the handlers, an app has to set up again before it restores."""
        return {}

    @property
    def parent(self):
        return self.stage.actor_of.get(self.subject.get_parent_timeline())

    @property
    def root(self):
        return self.parent.root if self.parent else self

    @property
    def held(self):
        return self.subject.get_paused() or bool(self.parent and self.parent.held)

    def read(self, names):
        return {name: getattr(self.subject, "get_" + name)() for name in names}

    def look(self):
        parent = self.parent.name if self.parent else ""
        name = self.subject.get_member_name() or ""
        return {"parent": parent, "name": name, **self.read(("paused", *self.READINGS))}

    def on_signal(self, signal, **details):
        self.stage.record(self.name, signal, {**self.look(), **self.stage.clocks(), **details})
        for operation in self.cues.pop(0) if self.cues else ():
            self.stage.perform(operation, self)

    def call(self, verb, *arguments):
        if self.stage.ticking is not self or verb not in self.NOT_BY_HAND:
            getattr(self if hasattr(self, verb) else self.subject, verb)(*arguments)

    def tick(self, dt_ms):
        if not self.parent:
            self.stage.run(self, self.subject.tick, dt_ms)

    def save(self):
        self.saved = self.subject.save_state()

    def roll_back(self):
        if self.saved is not None:
            self.stage.record(self.name, "restore", {
                "accepted": self.stage.succeeds(self.subject.restore_state, self.saved)})

    def may_have(self, name, parent):
        other = name and parent and self.stage.actor_of.get(parent.subject.lookup(name))
        return not other or other is self or other.look().get("finished")

    def rename(self, name):
        if self.may_have(name, self.parent):
            self.subject.set_member_name(name)

    def leave(self):
        if self.parent:
            self.parent.subject.remove(self.subject)

    def move(self, where):
        group = self.stage.find("group", where)
        if self in (self.stage.root, self.stage.ticking):
            return
        self.leave()
        if group.root is not self and self.may_have(self.subject.get_member_name(), group):
            group.subject.add(self.subject)


class TimerActor(Actor):
    TYPE = "Timer"
    READINGS = ("remaining_ms", "finished")
    SIGNALS = ("timeout",)

    def on_timeout(self, _):
        self.on_signal("timeout", **self.read(["late_ms"]))


class SpawnerActor(Actor):
    TYPE = "Spawner"
    READINGS = ("remaining_ms", "elapsed_ms", "emit_count", "finished")
    SIGNALS = ("emit", "exhausted")
    # By hand these count from the end of the tick, which the other model covers.
    NOT_BY_HAND = ("reset", "restart", "set_remaining_ms", "set_active", "save", "roll_back")

    def __init__(self, stage, name, answers=(), gated=False, **settings):
        self.gated = gated
        self.answers, self.asked = answers and itertools.cycle(answers), 0
        super().__init__(stage, name, **settings)

    def hold(self, subject):
        super().hold(subject)
        if self.answers:
            subject.connect("next-interval", self.on_next_interval)
        if self.gated:
            subject.connect("query-active", self.on_query_active)

    def look(self):
        readings = {**super().look(), "asked": self.asked}
        if self.stage.ticking is self:
            del readings["remaining_ms"]
        return readings

    def trigger(self):
        if self.subject.get_gate_mode() == COOLDOWN:
            self.subject.trigger()

    def on_query_active(self, _):
        if self.held:
            self.stage.record(self.name, "asks its gate while paused", {})
        return True

    def on_next_interval(self, _):
        self.asked += 1
        return next(self.answers)

    def on_emit(self, _):
        self.on_signal("emit", **self.read(["late_ms"]))

    def on_exhausted(self, _):
        self.on_signal("exhausted")


class PlaybackActor(Actor):
    TYPE = "Playback"
    READINGS = ("position_ms", "fraction", "speed", "finished")
    FRAME_READINGS = ("frame_position_ms",)
    SIGNALS = ("marker", "ended")
    NOT_BY_HAND = ("roll_back",)

    def make(self, markers=(), **settings):
        super().make(**settings)
        self.markers, self.told = [], None
        if isinstance(self.subject, GObject.Object):
            self.subject.connect("notify::frame-position-ms", self.on_notify)
            self.on_notify()
        for marker in markers:
            self.add_marker(*marker)

    def handlers(self):
        return {"markers": self.markers[:]}

    def look(self):
        return {**super().look(), **self.read(() if self.stage.ticking else self.FRAME_READINGS)}

    def add_marker(self, name, at_ms):
        self.markers.append((name, at_ms))
        self.subject.add_marker(name, at_ms)

    def remove_markers(self, name):
        self.markers = [marker for marker in self.markers if marker[0] != name]
        self.subject.remove_markers(name)

    def roll_back(self):
        """Plays the rest of a saved tick at once: what a seek would do to that is left open."""
        super().roll_back()
        if not self.stage.ticking:
            self.tick(0.0)

    def reverse(self):
        self.subject.set_speed(-self.subject.get_speed())

    def on_notify(self, *_):
        self.told = self.subject.get_frame_position_ms()

    def draw(self):
        """Logs what a binding would draw. The model notifies nothing, so it is simply asked."""
        drawn = self.subject.get_frame_position_ms() if self.told is None else self.told
        self.stage.record(self.name, "draw", {**self.look(), "drawn": drawn})

    def on_marker(self, _, name):
        self.on_signal("marker " + name)

    def on_ended(self, _):
        self.on_signal("ended")


class TweenActor(PlaybackActor):
    TYPE = "Tween"
    READINGS = (*PlaybackActor.READINGS, "value")
    FRAME_READINGS = (*PlaybackActor.FRAME_READINGS, "frame_value")


class TimerSetActor(Actor):
    TYPE = "TimerSet"
    READINGS = ("count",)
    SIGNALS = ("due",)

    def look(self):
        return {**super().look(), **{f"#{n}": self.subject.get_remaining_ms(n) for n in IDS}}

    def on_due(self, subject):
        self.on_signal("due")
        for id_, late_ms in zip(subject.get_due(), subject.get_due_late_ms(), strict=True):
            self.stage.record(self.name, "fell due", {"id": id_, "late_ms": late_ms})


class GroupActor(Actor):
    TYPE = "Timeline"
    READINGS = ("now_ms", "time_scale")

    def __init__(self, stage, name, **settings):
        self.cancellables = []
        super().__init__(stage, name, **settings)

    @property
    def members(self):
        return [self.stage.actor_of[member] for member in self.subject.list_members()]

    def look(self):
        return {**super().look(), "members": ",".join(member.name for member in self.members)}

    def tick(self, dt_ms):
        if not self.parent:
            self.stage.run(self, self.subject.advance, dt_ms)

    def wait(self, ms):
        cancellable, number = Gio.Cancellable(), len(self.cancellables)
        self.cancellables.append(cancellable)

        def on_waited(timeline, result):
            if self.stage.succeeds(timeline.wait_finish, result):
                self.on_signal(f"wait {number}")

        self.subject.wait_async(ms, cancellable, on_waited)

    def cancel_wait(self):
        if self.cancellables:
            self.cancellables[-1].cancel()


ACTORS = {
    "group": GroupActor, "timer": TimerActor, "spawner": SpawnerActor, "playback": PlaybackActor,
    "tween": TweenActor, "set": TimerSetActor,
}
