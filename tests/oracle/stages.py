"""Stages run operations on one implementation, and log every signal, result and reading."""

import random

from gi.repository import GLib

from actors import ACTORS, GroupActor, MemberActor
from model import StateError
from scripts import Cue


class Stage:
    """A root timeline, which is the first group, and members that come and go."""

    name = "stage"

    def __init__(self, library):
        self.library, self.log = library, []
        self.actors, self.actor_of = {kind: [] for kind in ACTORS}, {}
        self.ticking = self.saved = self.other_save = None
        self.root = GroupActor(self, "root")
        self.actors["group"].append(self.root)

    def find(self, kind, who):
        actors = self.actors.get(kind, ())
        if kind == "member":
            actors = [actor for actor in self.everyone() if isinstance(actor, MemberActor)]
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
                readings = {"result": actor.call(operation.verb, *operation.arguments)}
                self.record(actor.name, operation.verb, readings | actor.look() | self.clocks())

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

    def enter(self, kind, **settings):
        self.actors[kind].append(ACTORS[kind](self, f"{kind} {len(self.actors[kind])}", **settings))
        return self.actors[kind][-1]

    def make(self, kind, where, name, settings):
        actor = self.enter(kind, **settings)
        if name:
            actor.rename(name)
        if where is not None:
            actor.move(where)

    def run(self, actor, method, *arguments):
        self.ticking = actor
        result = method(*arguments)
        self.ticking = None
        return result

    def advance(self, dt_ms):
        self.root.tick(dt_ms)
        # Neither a negative delta nor a paused tree has a frame.
        if dt_ms >= 0 and not self.root.subject.get_paused():
            self.draw()

    def draw(self):
        for actor in self.actors["playback"] + self.actors["tween"] + self.actors["sequence"]:
            if actor.root is self.root:
                actor.draw()

    @property
    def saver(self):
        return self.root.subject

    def save(self):
        if self.root.can_be_saved():
            self.saved = self.saver.save_state(), [
                (actor, group, actor.member_name, actor.handlers())
                for actor, group in self.root.within()]

    def swap_saves(self):
        self.saved, self.other_save = self.other_save, self.saved

    def restore(self):
        """Restores the last save into the tree as it is, which may have lost a name since."""
        return self.saved and self.succeeds(self.saver.restore_state, self.saved[0])

    def rebuild(self, seed):
        """Restores the last save into new objects, added in another order.

        The new game also sets up the named members that are on no timeline, as after a cancel().
        """
        if not self.saved:
            return None
        named = random.Random(seed).sample(self.saved[1], len(self.saved[1]))
        taken = {key for actor, _, name, _ in named for key in (actor, name)} | {None, self.root}
        for actor in self.everyone():
            if (isinstance(actor, MemberActor) and not actor.parent and actor is not self.ticking
                    and taken.isdisjoint((actor, actor.member_name))):
                named.append((actor, self.root, actor.member_name, actor.handlers()))
                taken.add(actor.member_name)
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


class LoopStage(Stage):
    """The root is the timeline of a game loop."""

    def __init__(self, library, **settings):
        super().__init__(library)
        self.loop = self.enter("loop", **settings)
        self.root.hold(self.loop.subject.get_timeline())

    def make_root(self):
        self.loop.subject.stop()
        self.loop.make()
        self.root.hold(self.loop.subject.get_timeline())

    @property
    def saver(self):
        return self.loop.subject

    def allows(self, actor, verb):
        left_to_the_loop = "set_paused", "set_time_scale", "tick", "save"
        return actor is not self.root or verb not in left_to_the_loop

    def clocks(self):
        return {**super().clocks(), "alpha": None if self.ticking else self.saver.get_alpha()}

    def close(self):
        self.loop.subject.stop()
        super().close()


class OrderStage(Stage):
    """Logs no times, for scripts in which they may be a nanosecond out."""

    def record(self, name, event, readings):
        super().record(name, event, {
            key: value for key, value in readings.items() if isinstance(value, int | str)})
