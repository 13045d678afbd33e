"""Writes random scripts, which are lists of calls and cues. A script follows from its seed alone.

Times come from short lists of round and awkward values, so that ties, and deadlines that land on
the end of a tick, are the common case. Arbitrary times are mixed in.
"""

import math
import random
from typing import NamedTuple

from actors import IDS
from model.tween import EASINGS

BOOLEANS = [False, True]
NAMES = ["a", "b", "c", "d", "e", "f", "g", "h", None]
MARKERS = ["x", "y", "z"]
REASONS = ["menu", "hidden"]
FRAMES = [10.0, 1000 / 60, 1000 / 144, 1000 / 24, 1000 / 30, 0.1, 1.0]
STEPS = [10.0, 1000 / 60, 1000 / 144, 20.0, 50.0, 1000 / 30, 100.0]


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


class Writer:
    """Everything in one tree. Subclasses change the lists, which repeat what is to be likelier."""

    KINDS = ["group", "group", "timer", "spawner", "playback", "playback", "tween", "set"]
    CAST = 7
    SCENES = 50
    PLACES = range(4)
    DELTAS = [*FRAMES, 0.0, 0.0, 10.0, 20.0, 30.0, 50.0, 60.0, 95.0, 100.0, 135.0, 250.0, -5.0]
    LONGEST_DELTA = 400
    WAITS = [10.0, 20.0, 30.0, 40.0, 50.0, 100.0, 250.0, 1000 / 60, 100 / 3, 1000 / 7]
    SCALES = [1.0, 1.0, 0.0, 0.1, 1 / 3, 0.5, 2.0, 3.0]
    SPEEDS = [1.0, 1.0, 1.0, -1.0, -1.0, 0.0, 0.5, 1 / 3, 2.0, -3.0]
    DURATIONS = [100.0, 100.0, 50.0, 30.0, 100 / 3]
    POSITIONS = [0.0, 0.0, 10.0, 30.0, 30.0, 50.0, 100.0, 100.0, 100 / 3, 120.0]
    BACKLOGS = [-125.0]
    # These three make the outcome depend on where ticks end.
    ZERO = [0.0]
    ODD_ANSWERS = [0.0, -5.0, math.nan]
    MISSED_MODES = [0, 3, 1, 2]
    # Verbs that are never written.
    LEFT_OUT = ()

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
            (8, self.advance), (8, self.action), (8, self.cue), (1, self.tick), (1, self.reload),
            (1, self.save_or_restore), (1, self.rebuild), (1, self.look))

    def reactions(self, kind):
        """What a handler does. Acting on its own member is the likeliest, and the hardest."""
        return (
            (6, lambda: self.call(kind, None)), (6, self.action), (1, self.save_or_restore),
            (1, self.look))

    def anyone(self):
        return self.random.randrange(120)

    def delta(self):
        if self.LONGEST_DELTA and self.random.random() < 0.08:
            return self.random.randrange(self.LONGEST_DELTA * 1000) / 1000
        return self.pick(self.DELTAS)

    def stage(self, verb, *arguments):
        return Call("stage", 0, verb, arguments)

    def advance(self):
        return self.stage("advance", self.delta())

    def tick(self):
        return Call("member", self.anyone(), "tick", (self.delta(),))

    def reload(self):
        return Call(self.pick(["group", "member", "member"]), self.anyone(), "reload")

    def look(self):
        return self.stage("look_at_all")

    def save_or_restore(self):
        return self.stage(self.pick(["save", "restore"]))

    def rebuild(self):
        return self.stage(self.pick(["rebuild", "reload"]), self.anyone())

    def cue(self):
        kind = self.pick(self.kinds)
        calls = [self.weighted(*self.reactions(kind)) for _ in range(self.pick([1, 1, 2, 3]))]
        return Cue(kind, self.anyone(), calls)

    def action(self):
        if self.random.random() < 0.07:
            return self.make()
        return self.call(self.pick(self.kinds), self.anyone())

    def call(self, kind, who):
        as_member = kind not in ("accumulator", "loop") and self.random.random() < 0.3
        verbs = self.member_verbs() if as_member else self.verbs(kind)
        verb, *lists = self.pick([verb for verb in verbs if verb[0] not in self.LEFT_OUT])
        return Call(kind, who, verb, tuple(map(self.pick, lists)))

    def work_gate(self, who):
        verb = self.pick(["set_active", "set_active", "agree", "trigger"])
        opens = self.random.random() < 0.6
        return Call("spawner", who, verb, () if verb == "trigger" else (opens,))

    def make(self):
        kind = self.pick(self.KINDS)
        self.kinds.append(kind)
        settings = {name: self.pick(values) for name, values in self.settings(kind).items()}
        return self.stage("make", kind, self.pick(self.PLACES), self.name(), settings)

    def name(self):
        return self.pick(NAMES)

    def settings(self, kind):
        """Gives a list of values for each setting."""
        periods = self.WAITS + self.ZERO
        answers = self.random.choices([*self.WAITS, *self.ODD_ANSWERS, math.inf], k=4)
        markers = [(self.pick(MARKERS), self.pick(self.POSITIONS)) for _ in range(5)]
        playback = {
            "duration_ms": self.DURATIONS + self.ZERO, "speed": self.SPEEDS,
            "repeat_mode": [0, 1, 2], "markers": [markers[:count] for count in range(6)]}
        return {
            "accumulator": {"fixed_dt_ms": STEPS, "max_steps_per_frame": [8, 1, 3, 20]},
            "group": {"time_scale": self.SCALES},
            "timer": {"duration_ms": periods, "mode": [0, 1], "notify_progress": BOOLEANS},
            "spawner": {
                "interval_ms": periods, "first_interval_ms": [-1.0] * 4 + [0.0, *self.WAITS[:3]],
                "answers": [(), (), (), (), answers[:1], answers],
                # A ramp down to 0 halves for ever, so rounding would decide how often it emits.
                "ramp_to_ms": self.WAITS,
                "ramp_duration_ms": [0.0, 0.0, 0.0, 20 * self.WAITS[0], 100 * self.WAITS[0]],
                "jitter": [0.0, 0.0, 0.0, 0.3], "seed": [0, 1, 2**32 - 1],
                "active": [True, True, True, False], "gate_mode": [0, 1], "gated": BOOLEANS,
                "missed_mode": self.MISSED_MODES, "emit_limit": [0, 0, 0, 0, 1, 3, 8]},
            "playback": playback,
            "tween": {
                **playback, "value_from": [0.0, 5.0], "value_to": [1.0, -0.3], "easing": EASINGS},
            "set": {},
        }[kind]

    def member_verbs(self):
        return [
            *[("set_paused", [True, False, False])] * 6, *[("move", self.PLACES)] * 4,
            *[("rename", NAMES)] * 2, ("leave",), ("cancel",), ("save",), ("roll_back",)]

    def verbs(self, kind):
        """Gives tuples of a verb, and a list of values for each of its arguments."""
        soon, periods = [0.0, *self.WAITS], self.WAITS + self.ZERO
        stepper = [
            ("set_fixed_dt_ms", STEPS), ("set_max_steps_per_frame", [1, 2, 3, 8, 20]), ("start",),
            ("stop",)]
        playback = [
            ("set_position_ms", self.POSITIONS), ("set_speed", self.SPEEDS), ("reverse",),
            ("restart",), ("set_repeat_mode", [0, 1, 2]),
            ("set_duration_ms", self.DURATIONS + self.ZERO),
            ("add_marker", MARKERS, self.POSITIONS), ("remove_markers", MARKERS)]
        return {
            "accumulator": [*stepper, ("reset",)],
            "loop": [
                *[*stepper, ("start",), ("set_time_scale", [*self.SCALES, 1.5, 16.0]),
                  ("pause", REASONS), *[("resume", REASONS)] * 3] * 3, ("reset",)],
            "group": [
                *[("set_time_scale", self.SCALES), ("wait", soon)] * 8, ("clear",),
                *[("cancel_wait",), ("after", periods), ("every", periods)] * 2],
            "timer": [
                ("restart",), ("stop",), ("set_remaining_ms", soon), ("set_mode", [0, 1]),
                ("set_duration_ms", periods)],
            "spawner": [
                *[("set_active", BOOLEANS)] * 5, *[("agree", [True, True, False])] * 2,
                *[("trigger",)] * 3, ("set_gate_mode", [0, 1]),
                *[("restart",), ("reset",), ("set_remaining_ms", soon)] * 2,
                ("set_remaining_ms", self.BACKLOGS),
                ("set_interval_ms", periods), ("set_first_interval_ms", [-1.0, *soon]),
                ("set_missed_mode", self.MISSED_MODES), ("set_emit_limit", [0, 1, 2, 5]),
                ("set_jitter", [0.0, 0.25, 0.5]), ("set_seed", [0, 7]),
                ("set_ramp_to_ms", self.WAITS),
                ("set_ramp_duration_ms", [0.0, 50 * self.WAITS[0]])],
            "playback": playback,
            "tween": [*playback, ("set_easing", EASINGS), ("set_value_to", [2.0, -7.0])],
            "set": [
                *[("start", IDS, soon), ("start_repeating", IDS, self.WAITS)] * 4, ("stop", IDS),
                ("stop", IDS), ("clear",)],
        }[kind]
