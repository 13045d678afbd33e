"""Stages run operations on a tree of one implementation, and log every signal and reading."""

import random

from gi.repository import GLib

from stages import Cue

from .actors import ACTORS, GroupActor
from .model import StateError


class TreeStage:
    """A root timeline, which is the first group, and members that come and go."""

    name = "stage"

    def __init__(self, library):
        self.library, self.log = library, []
        self.actors, self.actor_of = {kind: [] for kind in ACTORS}, {}
        self.ticking = self.saved = None
        self.root = GroupActor(self, "root")
        self.actors["group"].append(self.root)

    def find(self, kind, who):
        actors = self.everyone() if kind == "member" else self.actors[kind]
        return actors[who % len(actors)] if actors else None

    def everyone(self):
        return [actor for actors in self.actors.values() for actor in actors]

    def perform(self, operation, handler_of=None):
        if operation.kind == "stage":
            result = getattr(self, operation.verb)(*operation.arguments)
            self.record(self.name, operation.verb, {"result": result, **self.clocks()})
        elif actor := handler_of if operation.who is None else self.find(*operation[:2]):
            if isinstance(operation, Cue):
                actor.cues.append(operation.calls)
            elif self.allows(actor, operation.verb):
                actor.call(operation.verb, *operation.arguments)
                self.record(actor.name, operation.verb, actor.look())

    def allows(self, actor, verb):
        return True

    def record(self, name, event, readings):
        self.log.append((name, event, {k: v for k, v in readings.items() if v is not None}))

    def clocks(self):
        return {group.name: group.subject.get_now_ms() for group in self.actors["group"]}

    def look_at_all(self):
        for actor in self.everyone():
            self.record(actor.name, "look", actor.look())

    def succeeds(self, method, argument):
        try:
            return method(argument)
        except (GLib.Error, StateError):
            return False

    def make(self, kind, where, name, settings):
        actor = ACTORS[kind](self, f"{kind} {len(self.actors[kind])}", **settings)
        actor.rename(name)
        if where is not None:
            actor.move(where)
        self.actors[kind].append(actor)

    def run(self, actor, method, *arguments):
        self.ticking = actor
        method(*arguments)
        self.ticking = None

    def advance(self, dt_ms):
        self.root.tick(dt_ms)
        self.draw()

    def draw(self):
        for actor in self.actors["playback"] + self.actors["tween"]:
            if actor.root is self.root:
                actor.draw()

    @property
    def saver(self):
        return self.root.subject

    def save(self):
        self.saved = self.saver.save_state(), list(self.named_within(self.root))

    def named_within(self, group):
        for actor in group.members:
            if name := actor.subject.get_member_name():
                yield actor, group, name, actor.handlers()
                if isinstance(actor, GroupActor):
                    yield from self.named_within(actor)

    def restore(self):
        """Restores the last save into the tree as it is, which may have lost a name since."""
        return self.saved and self.succeeds(self.saver.restore_state, self.saved[0])

    def rebuild(self, seed):
        """Restores the last save into new objects, added in another order."""
        if not self.saved:
            return None
        named = random.Random(seed).sample(self.saved[1], len(self.saved[1]))
        for actor in (self.root, *(actor for actor, *_ in named)):
            actor.leave()
            if isinstance(actor, GroupActor):
                actor.subject.clear()
        self.make_root()
        for actor, _, name, handlers in named:
            actor.make(**handlers)
            actor.rename(name)
        for actor, group, *_ in named:
            group.subject.add(actor.subject)
        return self.restore()

    def make_root(self):
        self.root.make()

    def reload(self, seed):
        self.save()
        return self.rebuild(seed)

    def close(self):
        """Ends the waits, and runs the idles that tell them so."""
        for group in self.actors["group"]:
            group.subject.clear()
        while GLib.MainContext.default().iteration(False):
            pass


class LoopTreeStage(TreeStage):
    """The root is the timeline of a game loop."""

    def __init__(self, library):
        super().__init__(library)
        self.make_root()

    def make_root(self):
        self.loop = self.library.GameLoop(fixed_dt_ms=1000 / 60)
        self.loop.connect("frame", self.on_frame)
        self.root.hold(self.loop.get_timeline())

    @property
    def saver(self):
        return self.loop

    def allows(self, actor, verb):
        left_to_the_loop = "set_paused", "set_time_scale", "tick", "save"
        return actor is not self.root or verb not in left_to_the_loop

    def clocks(self):
        return {**super().clocks(), **({} if self.ticking else {"alpha": self.loop.get_alpha()})}

    def on_frame(self, _, info):
        self.ticking = None
        self.record("loop", "frame", {"delta_ms": info.get_delta_ms(), **self.clocks()})
        self.draw()

    def advance(self, dt_ms):
        self.run(self.root, self.loop.advance, dt_ms)

    def run_for(self, game_ms):
        self.run(self.root, self.loop.run_for, game_ms)

    def tell_loop(self, verb, *arguments):
        getattr(self.loop, verb)(*arguments)


class OrderStage(TreeStage):
    """Logs no times, for scripts in which they may be a nanosecond out."""

    def record(self, name, event, readings):
        super().record(name, event, {
            key: value for key, value in readings.items() if isinstance(value, int | str)})


class UncutStage(TreeStage):
    """Logs only what does not depend on how time is cut into advances."""

    def __init__(self, library):
        super().__init__(library)
        self.fallen = []

    def record(self, name, event, readings):
        if event == "fell due":
            self.fallen.append((name, event, {"id": readings["id"]}))
        elif event != "due":
            super().record(name, event, {**readings, "late_ms": None})

    def collect_sets(self):
        """Logs all that fell due in each set, with what a pause or a removal has held back."""
        for actor in self.actors["set"]:
            actor.leave()
            actor.subject.set_paused(False)
            actor.tick(0.0)
        self.log += sorted(self.fallen, key=lambda entry: entry[0])


class CutStage(UncutStage):
    """Cuts each advance into frames, and into pieces that end on round times or have no length."""

    PIECES = [1000 / 60, 1000 / 144, 10.0, 10.0, 5.0, 20.0, 0.0, 0.7]

    def advance(self, dt_ms):
        choose = random.Random(dt_ms + len(self.everyone())).choice
        while (piece := choose(self.PIECES)) < dt_ms:
            self.root.tick(piece)
            dt_ms -= piece
        super().advance(dt_ms)
