"""Stages run operations on one implementation, and log every signal, result and reading."""

from typing import NamedTuple

from actors import AccumulatorActor, LoopActor, SpawnerActor, TimerActor

VARIABLE = 2


class Call(NamedTuple):
    """Calls an actor: `who` counts round those of its `kind`, and None is the handler's own."""

    kind: str
    who: int | None
    verb: str
    arguments: tuple = ()


class Cue(NamedTuple):
    """Has an actor make these calls from the handler of one of its coming signals."""

    kind: str
    who: int
    calls: list


class Stage:
    """Objects that are ticked by hand."""

    name = "stage"

    def __init__(self, library, cast):
        self.library = library
        self.log = []
        self.actors = {"stage": [self], "spawner": [], "timer": [], "accumulator": []}
        self.members = []
        for kind, settings in cast:
            getattr(self, "make_" + kind)(**settings)

    def enter(self, kind, actor_type, subject, *arguments):
        actors = self.actors.setdefault(kind, [])
        actors.append(actor_type(self, f"{kind} {len(actors)}", subject, *arguments))
        return actors[-1]

    def make_spawner(self, answers=None, gated=False, seed=0, **settings):
        spawner = self.library.Spawner(seed=seed, **settings)
        return self.enter("spawner", SpawnerActor, spawner, answers, gated)

    def make_timer(self, **settings):
        return self.enter("timer", TimerActor, self.library.Timer(**settings))

    def make_accumulator(self, **settings):
        accumulator = self.library.FixedAccumulatorTickSource(**settings)
        return self.enter("accumulator", AccumulatorActor, accumulator)

    def perform(self, operation, handler_of=None):
        actors = self.actors[operation.kind]
        if not actors:
            return
        actor = handler_of if operation.who is None else actors[operation.who % len(actors)]
        if isinstance(operation, Cue):
            actor.cues.append(operation.calls)
        else:
            result = actor.call(operation.verb, *operation.arguments)
            self.record(actor.name, operation.verb, {"result": result, **actor.look()})

    def record(self, name, event, readings):
        self.log.append((name, event, readings))

    def call(self, verb, *arguments):
        return getattr(self, verb)(*arguments)

    def look(self):
        return {}

    def look_at_all(self):
        for actors in self.actors.values():
            for actor in actors:
                self.record(actor.name, "look", actor.look())

    def close(self):
        pass


class TimelineStage(Stage):
    """Objects that begin as members of a timeline."""

    def __init__(self, library, cast):
        super().__init__(library, cast)
        self.timeline = self.make_timeline()
        waiting = {kind: iter(actors) for kind, actors in self.actors.items()}
        for kind, _ in cast:
            if kind in ("spawner", "timer"):
                next(waiting[kind]).join()

    def make_timeline(self):
        return self.library.Timeline()

    def record(self, name, event, readings):
        super().record(name, event, {**readings, "now_ms": self.timeline.get_now_ms()})

    def advance(self, dt_ms):
        self.timeline.advance(dt_ms)

    def after(self, ms):
        self.members.append(self.enter("timer", TimerActor, self.timeline.after(ms)))

    def every(self, ms):
        spawner = self.timeline.every(ms)
        spawner.set_seed(0)
        spawner.set_ramp_to_ms(100.0)
        self.members.append(self.enter("spawner", SpawnerActor, spawner))

    def clear(self):
        self.members.clear()
        self.timeline.clear()

    def reload_all(self):
        members = self.members[:]
        for member in members:
            member.replace(type(member.subject)())
        self.clear()
        for member in members:
            member.join()


class LoopStage(TimelineStage):
    """A game loop, its frame source, and the members of its timeline."""

    def make_loop(self, **settings):
        self.loop = self.enter("loop", LoopActor, self.new_loop(**settings))

    def new_loop(self, **settings):
        self.frames = self.library.FixedAccumulatorTickSource()
        return self.library.GameLoop(frame_source=self.frames, **settings)

    def make_timeline(self):
        return self.loop.subject.get_timeline()

    def frame(self, dt_ms):
        self.frames.emit_tick(VARIABLE, dt_ms)

    def reset(self):
        self.members.clear()
        self.loop.subject.reset()

    def reload_all(self):
        self.close()
        self.loop.replace(self.new_loop())
        self.timeline = self.make_timeline()
        super().reload_all()

    def close(self):
        self.loop.subject.stop()
