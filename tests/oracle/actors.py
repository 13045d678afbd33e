"""Objects with scripted handlers. They pass over the calls that the library would refuse."""

import itertools

from gi.repository import Gio, GObject

IDS = [0, 7, 2**32 - 1]


class Actor:
    """Holds one object, of the library or of the model, and stands for it across a reload."""

    READINGS = ()
    SIGNALS = ()
    # Calls that are passed over in a handler while the object is itself being ticked by hand.
    NOT_BY_HAND = ()

    def __init__(self, stage, name, subject=None, **settings):
        self.stage, self.name, self.cues = stage, name, []
        self.saved = None
        if subject:
            self.hold(subject)
        else:
            self.make(**settings)

    def make(self, **settings):
        self.hold(getattr(self.stage.library, self.TYPE)(**settings))

    def hold(self, subject):
        self.subject = subject
        self.stage.actor_of[subject] = self
        for signal in self.SIGNALS:
            subject.connect(signal, getattr(self, "on_" + signal))

    def read(self, names):
        return {name: getattr(self.subject, "get_" + name)() for name in names}

    def look(self):
        return self.read(self.READINGS)

    def on_signal(self, signal, **details):
        self.stage.record(self.name, signal, {**self.look(), **self.stage.clocks(), **details})
        for operation in self.cues.pop(0) if self.cues else ():
            self.stage.perform(operation, self)

    def call(self, verb, *arguments):
        if self.stage.ticking is self and verb in self.NOT_BY_HAND:
            return None
        return getattr(self if hasattr(self, verb) else self.subject, verb)(*arguments)


class AccumulatorActor(Actor):
    TYPE = "FixedAccumulatorTickSource"
    READINGS = ("alpha", "dropped_ms", "tick_number")
    SIGNALS = ("tick",)

    def on_tick(self, _, info):
        self.on_signal("tick", kind=int(info.get_kind()), delta_ms=info.get_delta_ms(),
                       number=info.get_tick_number())


class LoopActor(AccumulatorActor):
    TYPE = "GameLoop"
    READINGS = (*AccumulatorActor.READINGS, "game_time_ms", "paused", "running")
    SIGNALS = ("tick", "frame")
    VARIABLE = 2

    def make(self, **settings):
        self.frames = self.stage.library.FixedAccumulatorTickSource()
        super().make(frame_source=self.frames, **settings)

    def call(self, verb, *arguments):
        if verb in ("advance", "run_for", "step_once", "send_frame"):
            return self.stage.run(self.stage.root, super().call, verb, *arguments)
        return super().call(verb, *arguments)

    def send_frame(self, dt_ms):
        self.frames.emit_tick(self.VARIABLE, max(0.0, dt_ms))

    def on_frame(self, _, info):
        self.stage.ticking = None
        self.stage.draw()
        self.on_signal("frame", kind=int(info.get_kind()), delta_ms=info.get_delta_ms())


class MemberActor(Actor):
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
    def member_name(self):
        return self.subject.get_member_name()

    def lineage(self):
        return [self, *(self.parent.lineage() if self.parent else ())]

    def look(self):
        parent, name = self.parent, self.member_name
        return {"parent": parent.name if parent else "", "name": name or "",
                "paused": self.subject.get_paused(), **super().look()}

    def tick(self, dt_ms):
        return None if self.parent else self.stage.run(self, self.subject.tick, dt_ms)

    def within(self):
        """Yields each named member and each group in it, with the group that that is on."""
        yield from ()

    def can_be_saved(self):
        """A save warns if two members of unnamed groups share a name."""
        names = [
            (next(above for above in group.lineage() if above is self or above.member_name), name)
            for actor, group in self.within() if (name := actor.member_name)]
        return len(set(names)) == len(names)

    def save(self):
        if self.can_be_saved():
            self.saved = self.subject.save_state()

    def roll_back(self):
        return self.saved and self.stage.succeeds(self.subject.restore_state, self.saved)

    def reload(self):
        """Goes on as a new object, last on its timeline, that is restored from this one's state."""
        state, parent, name = self.subject.save_state(), self.parent, self.member_name
        self.leave()
        self.make(**self.handlers())
        self.subject.restore_state(state)
        self.rename(name)
        if parent:
            parent.subject.add(self.subject)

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
        if group.root is not self and self.may_have(self.member_name, group):
            group.subject.add(self.subject)


class TimerActor(MemberActor):
    TYPE = "Timer"
    READINGS = ("remaining_ms", "fraction", "finished", "times_finished", "late_ms")
    SIGNALS = ("timeout",)

    def on_timeout(self, _):
        self.on_signal("timeout")


class SpawnerActor(MemberActor):
    """Its provider goes round `answers`, if there are any. If `gated`, it has a `query-active`."""

    TYPE = "Spawner"
    READINGS = ("remaining_ms", "elapsed_ms", "emit_count", "finished", "active")
    SIGNALS = ("emit", "exhausted")
    NOT_BY_HAND = ("save", "roll_back")

    def __init__(self, stage, name, answers=(), gated=False, **settings):
        self.answers, self.gated, self.agrees = answers and itertools.cycle(answers), gated, True
        self.intervals_asked = self.gates_asked = 0
        super().__init__(stage, name, **settings)

    def hold(self, subject):
        super().hold(subject)
        if self.answers:
            subject.connect("next-interval", self.on_next_interval)
        if self.gated:
            subject.connect("query-active", self.on_query_active)

    def handlers(self):
        """A new one that no state reaches must draw no random seed, and have no ramp down to 0."""
        return {"seed": 0, "ramp_to_ms": 100.0}

    def look(self):
        asked = {"intervals_asked": self.intervals_asked, "gates_asked": self.gates_asked}
        return {**super().look(), **asked}

    def agree(self, agrees):
        self.agrees = agrees

    def on_query_active(self, _):
        self.gates_asked += 1
        return self.agrees

    def on_next_interval(self, _):
        self.intervals_asked += 1
        return next(self.answers)

    def on_emit(self, _):
        self.on_signal("emit", **self.read(["late_ms"]))

    def on_exhausted(self, _):
        self.on_signal("exhausted", **self.read(["late_ms"]))


class WaitedActor(MemberActor):
    def __init__(self, stage, name, **settings):
        self.cancellables = []
        super().__init__(stage, name, **settings)

    def wait(self, *arguments):
        cancellable, number = Gio.Cancellable(), len(self.cancellables)
        self.cancellables.append(cancellable)

        def on_waited(subject, result):
            if self.stage.succeeds(subject.wait_finish, result):
                self.on_signal(f"wait {number}")

        self.subject.wait_async(*arguments, cancellable, on_waited)

    def cancel_wait(self):
        if self.cancellables:
            self.cancellables[-1].cancel()


class PlaybackActor(WaitedActor):
    TYPE = "Playback"
    READINGS = ("position_ms", "fraction", "speed", "finished", "ends_reached")
    FRAME_READINGS = ("frame_position_ms",)
    SIGNALS = ("marker", "ended")
    NOT_BY_HAND = ("roll_back",)
    skips_under_way = 0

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
        busy = self.stage.ticking or self.skips_under_way
        return {**super().look(), **self.read(() if busy else self.FRAME_READINGS)}

    def add_marker(self, name, at_ms):
        self.markers.append((name, at_ms))
        self.subject.add_marker(name, at_ms)

    def remove_markers(self, name):
        self.markers = [marker for marker in self.markers if marker[0] != name]
        self.subject.remove_markers(name)

    def roll_back(self):
        """Plays the rest of a saved tick at once: what a seek would do to that is left open."""
        if self.skips_under_way and not self.parent:
            return None
        accepted = super().roll_back()
        if not self.stage.ticking:
            self.tick(0.0)
        return accepted

    def skip(self):
        self.skips_under_way += 1
        self.subject.skip()
        self.skips_under_way -= 1

    def reverse(self):
        self.subject.set_speed(-self.subject.get_speed())

    def on_notify(self, *_):
        self.told = self.subject.get_frame_position_ms()

    def draw(self):
        """Logs what a binding would draw. The model notifies nothing, so it is simply asked."""
        drawn = self.subject.get_frame_position_ms() if self.told is None else self.told
        self.stage.record(self.name, "draw", {**self.look(), **self.shown(), "drawn": drawn})

    def shown(self):
        """Gives what it has set."""
        return {}

    def on_marker(self, _, name):
        self.on_signal("marker " + name, **self.shown())

    def on_ended(self, _):
        self.on_signal("ended", **self.shown())


class TweenActor(PlaybackActor):
    TYPE = "Tween"
    READINGS = (*PlaybackActor.READINGS, "value")
    FRAME_READINGS = (*PlaybackActor.FRAME_READINGS, "frame_value")


class SequenceActor(PlaybackActor):
    """Its clips move two properties of a tween that never plays."""

    TYPE = "TweenSequence"
    PROPERTIES = ("value-from", "value-to")

    def make(self, clips=(), **settings):
        super().make(**settings)
        self.clips, self.target = clips, self.stage.library.Tween(value_to=0.0)
        for start_ms, *rest in clips:
            self.subject.insert(start_ms, self.target, *rest)

    def handlers(self):
        return {**super().handlers(), "clips": self.clips}

    def shown(self):
        is_real = isinstance(self.subject, GObject.Object)
        read = self.target.get_property if is_real else self.subject.value_of
        return {name: read(name) for name in self.PROPERTIES}


class TimerSetActor(MemberActor):
    TYPE = "TimerSet"
    READINGS = ("count",)
    SIGNALS = ("due",)

    def look(self):
        return {**super().look(), **{f"#{n}": self.subject.get_remaining_ms(n) for n in IDS}}

    def on_due(self, subject):
        self.on_signal("due")
        for id_, late_ms in zip(subject.get_due(), subject.get_due_late_ms(), strict=True):
            self.stage.record(self.name, "fell due", {"id": id_, "late_ms": late_ms})


class GroupActor(WaitedActor):
    TYPE = "Timeline"
    READINGS = ("now_ms", "time_scale")

    @property
    def members(self):
        return [self.stage.actor_of[member] for member in self.subject.list_members()]

    def look(self):
        return {**super().look(), "members": ",".join(member.name for member in self.members)}

    def within(self):
        for actor in self.members:
            if actor.member_name or isinstance(actor, GroupActor):
                yield actor, self
                yield from actor.within()

    def tick(self, dt_ms):
        if not self.parent:
            self.stage.run(self, self.subject.advance, dt_ms)

    def reload(self):
        for member in self.members:
            member.reload()

    def after(self, ms):
        self.stage.enter("timer", subject=self.subject.after(ms))

    def every(self, ms):
        spawner = self.stage.enter("spawner", subject=self.subject.every(ms)).subject
        spawner.set_seed(0)
        spawner.set_ramp_to_ms(100.0)


ACTORS = {
    "group": GroupActor, "timer": TimerActor, "spawner": SpawnerActor, "playback": PlaybackActor,
    "tween": TweenActor, "set": TimerSetActor, "accumulator": AccumulatorActor, "loop": LoopActor,
    "sequence": SequenceActor,
}
