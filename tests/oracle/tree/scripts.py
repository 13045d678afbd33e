"""Writes random scripts for a tree.

Times come from short lists of round and awkward values, so that ties, and deadlines that land on
the end of an advance, are the common case. A script follows from its seed alone.
"""

import random

from stages import Call, Cue

from .actors import IDS
from .model.tween import EASINGS

BOOLEANS = [False, True]
NAMES = ["a", "b", "c", "d", "e", "f", "g", "h", None]
MARKERS = ["x", "y", "z"]


class Writer:
    """Subclasses change the lists, each of which repeats a value to make it more likely."""

    KINDS = ["group", "group", "timer", "spawner", "playback", "playback", "tween", "set"]
    CAST = 7
    SCENES = 50
    PLACES = range(4)
    DELTAS = [0.0, 10.0, 10.0, 20.0, 30.0, 50.0, 60.0, 100.0, 135.0, 1000 / 60, 1000 / 144]
    WAITS = [10.0, 20.0, 30.0, 40.0, 50.0, 100.0, 1000 / 60, 100 / 3]
    SCALES = [1.0, 1.0, 0.0, 0.1, 1 / 3, 0.5, 2.0, 3.0]
    SPEEDS = [1.0, 1.0, 1.0, -1.0, -1.0, 0.0, 0.5, 1 / 3, 2.0, -3.0]
    DURATIONS = [100.0, 100.0, 50.0, 30.0, 100 / 3, 0.0]
    POSITIONS = [0.0, 0.0, 10.0, 30.0, 30.0, 50.0, 100.0, 100.0, 100 / 3, 120.0]
    MISSED_MODES = [0, 0, 1, 2]

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.kinds = ["group"]

    def script(self):
        cast = [self.make() for _ in range(self.CAST)]
        return cast + [self.weighted(*self.scenes()) for _ in range(self.SCENES)]

    def weighted(self, *choices):
        weights, writers = zip(*choices)
        return self.random.choices(writers, weights)[0]()

    def scenes(self):
        return (
            (8, self.advance), (8, self.action), (8, self.cue), (1, self.tick),
            (1, self.save_or_restore), (1, self.rebuild), (1, lambda: self.stage("look_at_all")))

    def reactions(self, kind):
        """What a handler does. Acting on its own member is the likeliest, and the hardest."""
        return (
            (6, lambda: self.call(kind, None)), (6, self.action), (1, self.save_or_restore),
            (1, lambda: self.stage("look_at_all")))

    def stage(self, verb, *arguments):
        return Call("stage", 0, verb, arguments)

    def advance(self):
        return self.stage("advance", self.pick(self.DELTAS))

    def tick(self):
        return Call("member", self.random.randrange(60), "tick", (self.pick(self.DELTAS),))

    def save_or_restore(self):
        return self.stage(self.pick(["save", "restore"]))

    def rebuild(self):
        return self.stage(self.pick(["rebuild", "reload"]), self.random.randrange(100))

    def cue(self):
        kind = self.pick(self.kinds)
        calls = [self.weighted(*self.reactions(kind)) for _ in range(self.pick([1, 1, 2, 3]))]
        return Cue(kind, self.random.randrange(12), calls)

    def action(self):
        if self.random.random() < 0.07:
            return self.make()
        return self.call(self.pick(self.kinds), self.random.randrange(12))

    def call(self, kind, who):
        verbs = self.member_verbs() if self.random.random() < 0.35 else self.verbs(kind)
        verb, *lists = self.pick(verbs)
        return Call(kind, who, verb, tuple(map(self.pick, lists)))

    def make(self):
        kind = self.pick(self.KINDS)
        self.kinds.append(kind)
        settings = {name: self.pick(values) for name, values in self.settings(kind).items()}
        return self.stage("make", kind, self.pick(self.PLACES), self.name(), settings)

    def name(self):
        return self.pick(NAMES)

    def settings(self, kind):
        markers = [(self.pick(MARKERS), self.pick(self.POSITIONS)) for _ in range(5)]
        playback = {
            "duration_ms": self.DURATIONS, "speed": self.SPEEDS, "repeat_mode": [0, 1, 2],
            "markers": [markers[:count] for count in range(6)]}
        return {
            "group": {"time_scale": self.SCALES},
            "timer": {"duration_ms": self.WAITS, "mode": [0, 1], "notify_progress": BOOLEANS},
            "spawner": {
                "interval_ms": self.WAITS, "first_interval_ms": [-1.0, -1.0, 0.0, *self.WAITS[:3]],
                "missed_mode": self.MISSED_MODES, "emit_limit": [0, 0, 0, 1, 3],
                "active": [True, True, True, False], "gate_mode": [0, 0, 1],
                "gated": [False, False, True],
                "answers": [(), (), self.random.sample(self.WAITS, 3)]},
            "playback": playback,
            "tween": {
                **playback, "value_from": [0.0, 5.0], "value_to": [1.0, -0.3], "easing": EASINGS},
            "set": {},
        }[kind]

    def member_verbs(self):
        return [
            *[("set_paused", [True, False, False])] * 6, *[("move", range(4))] * 4,
            *[("rename", NAMES)] * 2, ("leave",), ("cancel",), ("save",), ("roll_back",)]

    def verbs(self, kind):
        """Gives tuples of a verb, and a list of values for each of its arguments."""
        soon = [0.0, *self.WAITS]
        playback = [
            ("set_position_ms", self.POSITIONS), ("set_speed", self.SPEEDS), ("reverse",),
            ("restart",), ("set_repeat_mode", [0, 1, 2]), ("set_duration_ms", self.DURATIONS),
            ("add_marker", MARKERS, self.POSITIONS), ("remove_markers", MARKERS)]
        return {
            "group": [
                *[("set_time_scale", self.SCALES), ("wait", soon)] * 8, *[("cancel_wait",)] * 2,
                ("clear",)],
            "timer": [("restart",), ("stop",), ("set_remaining_ms", soon), ("set_mode", [0, 1])],
            "spawner": [
                ("restart",), ("reset",), ("set_remaining_ms", soon), ("set_active", BOOLEANS),
                ("set_interval_ms", self.WAITS), ("set_first_interval_ms", [-1.0, *soon]),
                ("set_missed_mode", self.MISSED_MODES), ("trigger",)],
            "playback": playback,
            "tween": [*playback, ("set_easing", EASINGS), ("set_value_to", [2.0, -7.0])],
            "set": [
                *[("start", IDS, soon), ("start_repeating", IDS, self.WAITS)] * 4, ("stop", IDS),
                ("stop", IDS), ("clear",)],
        }[kind]


class HandWriter(Writer):
    """One member of a kind, which is on no timeline."""

    CAST = 1
    PLACES = [None]

    def __init__(self, seed):
        super().__init__(seed)
        self.KINDS = [self.pick(["timer", "spawner", "spawner", "playback", "tween", "set"])]
        self.kinds = []

    def scenes(self):
        return (3, self.tick), (2, self.action), (2, self.cue)

    def reactions(self, kind):
        return ((1, self.action),)

    def member_verbs(self):
        return [*[("set_paused", [True, False, False])] * 2, ("save",), ("roll_back",)]

    def action(self):
        return self.call(self.KINDS[0], 0)

    def tick(self):
        return Call(self.KINDS[0], 0, "tick", (self.pick(self.DELTAS),))


class BusyWriter(Writer):
    """A few members whose handlers nearly always act, and often save or restore."""

    CAST = 4
    PLACES = range(2)

    def scenes(self):
        return *super().scenes(), (16, self.cue), (2, self.rebuild)

    def reactions(self, kind):
        return *super().reactions(kind), (2, self.save_or_restore)


class FarWriter(Writer):
    """Scales and speeds that are far from 1, over times that suit them."""

    DELTAS = [0.0, 0.01, 0.1, 1 / 3, 1.0, 10.0, 1000 / 60]
    WAITS = [0.5, 10.0, 1000 / 3, 1000.0, 5000.0, 10000.0, 30000.0]
    SCALES = [1.0, 0.0, 0.001, 1 / 30, 30.0, 100.0, 1000.0, 1000.0]
    SPEEDS = [1.0, -1.0, 0.001, 100.0, -1000.0]
    DURATIONS = [1000.0, 10000.0, 1e6]
    POSITIONS = [0.0, 10.0, 1000 / 3, 1000.0, 10000.0, 1e6]


class NearWriter(Writer):
    """Advances that fall short of a round time by less than a nanosecond, and by more."""

    KINDS = ["group", "group", "timer", "spawner"]
    DELTAS = [0.0, 10.0, 20.0, 50.0, 10 - 3.1e-7, 20 - 3.1e-7, 10 - 3.1e-6]
    SCALES = [1.0, 2.0, 10.0]
    MISSED_MODES = [0]

    def cue(self):
        """A handler may count from its due time or from the end, so none acts."""
        return self.advance()


class LoopWriter(Writer):
    DELTAS = [0.0, 5.0, 10.0, 20.0, 50.0, 200.0, 1000 / 60, 1000 / 144]
    SCENES = 40

    def scenes(self):
        return *super().scenes(), (2, self.run_for), (2, self.tell_loop)

    def reactions(self, kind):
        return *super().reactions(kind), (1, self.tell_loop)

    def run_for(self):
        return self.stage("run_for", self.pick(self.DELTAS))

    def tell_loop(self):
        return self.stage("tell_loop", *self.pick([
            ("pause", "menu"), ("resume", "menu"), ("resume", "menu"),
            ("set_time_scale", self.pick(self.SCALES)),
            ("set_fixed_dt_ms", self.pick(self.WAITS))]))


class CutWriter(Writer):
    """Leaves out what counts by the advance: dropped emits, lengths of 0, and handlers of sets."""

    DURATIONS = Writer.DURATIONS[:-1]
    MISSED_MODES = [0]

    def script(self):
        return [*super().script(), self.stage("collect_sets")]

    def cue(self):
        cue = super().cue()
        return self.action() if cue.kind == "set" else cue

    def call(self, kind, who):
        call = super().call(kind, who)
        return self.call(kind, who) if call.verb in ("trigger", "save") else call

    def save_or_restore(self):
        return self.action()

    def rebuild(self):
        return self.stage("reload", self.random.randrange(100))
