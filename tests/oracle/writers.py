"""Writers that each lean on one part of the rules."""

from actors import SequenceActor
from model.tween import EASINGS
from scripts import BOOLEANS, NAMES, Call, Cue, Writer

# Short of a round time by less than a nanosecond, and by more. No sum of them is on the edge.
NEAR_MISSES = [100 - 3e-7, 100 - 3e-6]


class HandWriter(Writer):
    """One object, which is on no timeline."""

    CAST = 1
    PLACES = [None]
    LEFT_OUT = ("move", "rename", "leave", "cancel")

    def __init__(self, seed, kind):
        super().__init__(seed)
        self.KINDS, self.kind = [kind], kind
        self.kinds = []
        if kind in ("spawner", "timer", "accumulator"):
            self.DELTAS = [*self.DELTAS, 300.0, *NEAR_MISSES]
        self.LONGEST_DELTA = {"timer": 10**6, "accumulator": 2000}.get(kind, 400)

    def scenes(self):
        reloads = 0 if self.kind == "accumulator" else 1
        gates = 5 if self.kind == "spawner" else 0
        return (
            (12, self.tick), (8, self.action), (6, self.cue), (reloads, self.reload),
            (gates, lambda: self.work_gate(0)))

    def reactions(self, kind):
        return ((1, self.action),)

    def name(self):
        return None

    def action(self):
        return self.call(self.kind, 0)

    def tick(self):
        verb = "advance" if self.kind == "accumulator" else "tick"
        return Call(self.kind, 0, verb, (self.delta(),))

    def reload(self):
        return Call(self.kind, 0, self.pick(["reload", "save", "roll_back"]))


class BusyWriter(Writer):
    """A few members whose handlers nearly always act, and often save or restore."""

    CAST = 4
    PLACES = range(2)

    def scenes(self):
        return *super().scenes(), (16, self.cue), (2, self.rebuild)

    def reactions(self, kind):
        return *super().reactions(kind), (2, self.save_or_restore)


class NameWriter(BusyWriter):
    """Members that are often cancelled and moved, among groups that mostly have no name."""

    KINDS = ["group", "group", "timer", "timer", "spawner", "playback"]
    CAST = 8
    PLACES = range(4)

    def name(self):
        unnamed = self.kinds[-1] == "group" and self.random.random() < 0.7
        return None if unnamed else self.pick([*NAMES, *(f"m{n}" for n in range(20))])

    def scenes(self):
        return (
            *super().scenes(), (8, self.cancel), (12, self.save_or_restore), (2, self.rebuild),
            (4, lambda: self.stage("swap_saves")))

    def script(self):
        """Somewhere it goes back to a save from before a cancel(), which revives the member."""
        script, swap = super().script(), self.stage("swap_saves")
        at = self.random.randrange(self.CAST, len(script))
        script[at:at] = [
            self.stage("save"), swap, self.cancel(), self.advance(), self.cancel(),
            self.stage("reload", self.anyone()), self.advance(), swap, self.stage("restore")]
        return script

    def reactions(self, kind):
        return *super().reactions(kind), (2, self.cancel)

    def cancel(self):
        return Call(self.pick(self.kinds[1:]), self.anyone(), "cancel")


class FlatWriter(Writer):
    """Spawners and timers on one timeline."""

    KINDS = ["spawner", "timer"]
    CAST = 4
    PLACES = [0]

    def __init__(self, seed):
        super().__init__(seed)
        self.kinds = [*self.KINDS * 2, "group"]


class GateWriter(Writer):
    """Spawners in groups, most of them with a missed mode, whose gates are often worked."""

    KINDS = ["spawner", "spawner", "spawner", "spawner", "timer", "group"]
    CAST = 4
    PLACES = [0, 1, 1, 2, 2]
    LEFT_OUT = ("clear", "cancel")
    SCALES = [*Writer.SCALES, 0.5, 1.5, 2.0]
    MISSED_MODES = [3, 1, 1, 2, 2]

    def scenes(self):
        return *super().scenes(), (4, self.advance), (6, lambda: self.work_gate(self.anyone()))

    def reactions(self, kind):
        who = self.pick([None, self.anyone()]) if kind == "spawner" else self.anyone()
        return *super().reactions(kind), (3, lambda: self.work_gate(who))

    def script(self):
        groups = [
            self.stage("make", "group", where, name, {"time_scale": self.pick(self.SCALES)})
            for where, name in ((0, "outer"), (self.pick([0, 1, 1]), "inner"))]
        return groups + super().script()


class FlickerWriter(GateWriter):
    """One spawner, whose gate a timer closes and opens several times within an advance."""

    KINDS = ["spawner"]
    CAST = 1
    DELTAS = [10.0, 30.0, 50.0, 95.0, 100.0]
    WAITS = [10.0, 20.0, 30.0, 1000 / 60, 100 / 3]
    LONGEST_DELTA = 100

    def script(self):
        timer = {"duration_ms": self.pick(self.WAITS), "mode": 1}
        return [self.stage("make", "timer", 0, "timer", timer), *super().script()]

    def scenes(self):
        return (
            (3, self.advance), (2, self.action), (1, self.cue), (2, lambda: self.work_gate(0)),
            (9, lambda: Cue("timer", 0, [self.work_gate(0)])))


class CrowdWriter(FlatWriter):
    """More members than a small queue holds, with due times from near to far."""

    CAST = 80
    DELTAS = [1000 / 60, 1000 / 144, 0.0, 100.0, 1000.0, 2500.0, 1000 / 3, 9999.0, 12000.0]
    WAITS = [1000.0, 2500.0, 4000.0, 10000 / 3, 9990.0, 10000.0, 10010.0, 15000.0, 30000.0, 36e5]
    ZERO, BACKLOGS = [], [-2500.0]
    # These would soon leave no crowd.
    LEFT_OUT = ("clear", "cancel")

    def name(self):
        return f"m{len(self.kinds)}"


class FarWriter(Writer):
    """Scales and speeds that are far from 1, over times that suit them."""

    DELTAS = [0.0, 0.01, 0.1, 1 / 3, 1.0, 10.0, 1000 / 60]
    LONGEST_DELTA = 0
    WAITS = [0.5, 10.0, 1000 / 3, 1000.0, 5000.0, 10000.0, 30000.0]
    SCALES = [1.0, 0.0, 0.001, 1 / 30, 30.0, 100.0, 1000.0, 1000.0]
    SPEEDS = [1.0, -1.0, 0.001, 100.0, -1000.0]
    DURATIONS = [1000.0, 10000.0, 1e6]
    POSITIONS = [0.0, 10.0, 1000 / 3, 1000.0, 10000.0, 1e6]


class NearWriter(Writer):
    """Advances that fall short of a round time by less than a nanosecond, and by more."""

    KINDS = ["group", "group", "timer", "spawner"]
    DELTAS = [0.0, 10.0, 20.0, 50.0, 10 - 3.1e-7, 20 - 3.1e-7, 10 - 3.1e-6]
    LONGEST_DELTA = 0
    SCALES = [1.0, 2.0, 10.0]
    MISSED_MODES = [0, 3]

    def cue(self):
        """A handler may count from its due time or from the end, so none acts."""
        return self.advance()


class LoopWriter(Writer):
    """A tree under a game loop, whose own handlers act too."""

    KINDS = [*Writer.KINDS, "spawner", "timer"]
    CAST = 5
    DELTAS = [*Writer.DELTAS, 5.0, 200.0]

    def __init__(self, seed):
        super().__init__(seed)
        self.kinds += ["loop"] * 3

    def script(self):
        settings = self.settings("accumulator").items()
        setup = [Call("loop", 0, "set_" + name, (self.pick(values),)) for name, values in settings]
        return setup + super().script()

    def advance(self):
        verb = self.pick([*["advance"] * 6, "send_frame", "send_frame", "run_for", "step_once"])
        return Call("loop", 0, verb, () if verb == "step_once" else (self.delta(),))


class CutWriter(Writer):
    """Leaves out what counts by the advance, as docs/guarantees.md lists it."""

    KINDS = [*Writer.KINDS, "spawner"]
    ZERO = ODD_ANSWERS = []
    MISSED_MODES = [0, 3]
    LEFT_OUT = ("trigger", "save")

    def verbs(self, kind):
        """To stop a timer of a set withdraws it only if its advance has yet to end."""
        verbs = super().verbs(kind)
        return [verb for verb in verbs if kind != "set" or verb[0] not in ("stop", "clear")]

    def script(self):
        return [*super().script(), self.stage("collect_sets")]

    def cue(self):
        cue = super().cue()
        calls = [call for call in cue.calls if call.verb != "agree"]
        return self.action() if cue.kind == "set" else cue._replace(calls=calls)

    def save_or_restore(self):
        return self.action()

    def rebuild(self):
        return self.stage("reload", self.anyone())


class SliceWriter(FlatWriter):
    """The same for one timeline, with no backlog: that is due before any slice could end."""

    CAST = 6
    BACKLOGS = [0.0]
    ZERO = ODD_ANSWERS = []
    MISSED_MODES = [0, 3]
    LEFT_OUT = ("trigger", "set_duration_ms", "save", "set_time_scale", "wait", "cancel", "clear")

    def scenes(self):
        return (
            (12, self.advance), (10, self.action), (5, self.cue), (2, self.reload), (1, self.look))

    def cue(self):
        """A handler acts on its own member only: by hand, others are a slice ahead or behind."""
        kind = self.pick(self.KINDS)
        calls = [self.call(kind, None) for _ in range(self.pick([1, 2, 3]))]
        moves = "agree", "move", "leave", "rename"
        return Cue(kind, self.anyone(), [call for call in calls if call.verb not in moves])


class CrowdSliceWriter(SliceWriter):
    CAST = 120
    DELTAS, WAITS = CrowdWriter.DELTAS, CrowdWriter.WAITS


class Animated(Writer):
    """Mixes in playbacks of every kind, which count their passes, skip and are waited for."""

    PLAYBACKS = ["playback", "tween", "sequence"]
    KINDS = [*PLAYBACKS, "sequence", "group"]
    COUNTS = [0, 0, 1, 2, 3, 5]
    # A duration of 0 is made rarer, since a skip of one ends the script.
    DURATIONS = Writer.DURATIONS * 3

    def clip(self):
        """None is a jump at 0, where it would matter whether the sequence has played yet."""
        start = self.pick(self.POSITIONS)
        return (
            start, self.pick(SequenceActor.PROPERTIES), self.pick([1.0, -3.0, 8.0]),
            self.pick(self.DURATIONS + [0.0] * bool(start)), self.pick(EASINGS))

    def settings(self, kind):
        settings = super().settings("playback" if kind == "sequence" else kind)
        if kind in self.PLAYBACKS:
            settings |= {"repeat_count": self.COUNTS, "in_steps": [False, False, True]}
        if kind == "sequence":
            settings["clips"] = [[self.clip() for _ in range(self.pick(range(6)))]]
        return settings

    def verbs(self, kind):
        verbs = super().verbs("playback" if kind == "sequence" else kind)
        if kind in self.PLAYBACKS:
            verbs += [
                *[("skip",), ("wait",)] * 3, ("restart",), ("cancel_wait",),
                ("set_repeat_count", self.COUNTS), ("set_in_steps", BOOLEANS)]
        return verbs


class AnimatedHandWriter(Animated, HandWriter):
    pass


class AnimatedBusyWriter(Animated, BusyWriter):
    pass


class AnimatedLoopWriter(Animated, LoopWriter):
    pass


class AnimatedCutWriter(Animated, CutWriter):
    pass
