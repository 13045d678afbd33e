"""Random scripts give the same log on the library as on the model."""

import math
from collections import Counter
from functools import partial
from unittest import mock

import model
import writers
from harness import Comparison, Pierre
from scripts import Call, Cue, Writer
from stages import LoopStage, OrderStage, Stage


class AgainstModel(Comparison):
    def check(self, count, writer, stage=Stage):
        super().check(count, writer, partial(stage, Pierre), partial(stage, model))


class ByHand(AgainstModel):
    def check_kind(self, count, kind):
        self.check(count, partial(writers.HandWriter, kind=kind))

    def test_spawner(self):
        self.check_kind(400, "spawner")

    def test_timer(self):
        self.check_kind(200, "timer")

    def test_accumulator(self):
        self.check_kind(100, "accumulator")

    def test_other_members(self):
        for kind in "playback", "tween", "set":
            self.check_kind(75, kind)

    def test_skips_and_waits(self):
        for kind in writers.Animated.PLAYBACKS:
            self.check(40, partial(writers.AnimatedHandWriter, kind=kind))


class Spawners(AgainstModel):
    def test_one_timeline(self):
        self.check(120, writers.FlatWriter)

    def test_crowded_timeline(self):
        self.check(4, writers.CrowdWriter)

    def test_gates_and_missed_modes_in_groups(self):
        reached = set()

        class WatchedStage(Stage):
            """Notes an emit in a group, under a missed mode, after the gate has been closed."""

            once_closed = frozenset()

            def record(self, name, event, readings):
                super().record(name, event, readings)
                if self.library is model and name.startswith("spawner"):
                    spawner = self.find("spawner", int(name.split()[1])).subject
                    if not spawner.open:
                        self.once_closed |= {name}
                    if (event == "emit" and name in self.once_closed and spawner.drops
                            and len(spawner.lineage()) > 2):
                        reached.add(self)

        self.check(250, writers.GateWriter, WatchedStage)
        print(f"# {len(reached)} scripts emit with a gate and a missed mode in a group")
        self.assertGreater(len(reached), 50)

    def test_gates_that_flicker_within_an_advance(self):
        self.check(200, writers.FlickerWriter)

    @mock.patch("model.events.MAX_EVENTS", math.inf)
    def test_more_emits_than_a_tick_allows(self):
        cast = ("spawner", {"interval_ms": 1000 / 600}), ("timer", {"duration_ms": 16700.0})
        for where, ticked in (None, "spawner"), (0, "group"):
            script = [Call("stage", 0, "make", (kind, where, None, how)) for kind, how in cast]
            script += [Call(ticked, 0, "tick", (dt,)) for dt in (17000.0, 10.0, 0.0)]
            self.assertTrue(self.compare(Stage(Pierre), Stage(model), script))


class Trees(AgainstModel):
    def test_tree(self):
        self.check(200, Writer)

    def test_busy_handlers(self):
        self.check(250, writers.BusyWriter)

    def test_unnamed_groups_and_cancelled_names(self):
        met = Counter()

        class WatchedStage(Stage):
            def restore(self):
                before = {actor: actor.parent for actor in self.everyone()}
                accepted = super().restore()
                if accepted and self.library is model:
                    for actor, parent in before.items():
                        met["cancelled"] += bool(parent and not actor.parent)
                        met["revived"] += bool(actor.parent and not parent)
                        met["in an unnamed group"] += bool(
                            actor.member_name and parent and parent.parent
                            and not parent.member_name)
                return accepted

        self.check(200, writers.NameWriter, WatchedStage)
        print(f"# {dict(met)}")
        self.assertGreaterEqual(min(met.values()), 20, met)

    def test_scales_far_from_1(self):
        self.check(60, writers.FarWriter)

    def test_a_nanosecond_is_in_the_time_of_the_root(self):
        self.check(70, writers.NearWriter, OrderStage)

    def test_game_loop(self):
        self.check(150, writers.LoopWriter, LoopStage)

    def test_skips_and_waits(self):
        self.check(100, writers.AnimatedBusyWriter)

    def test_skips_and_waits_under_a_game_loop(self):
        self.check(50, writers.AnimatedLoopWriter, LoopStage)


class Restores(AgainstModel):
    """Restores from handlers, in corners that random scripts seldom reach."""

    SAVE, RESTORE = Call("stage", 0, "save"), Call("stage", 0, "restore")

    def play(self, cast, calls, deltas):
        """Returns whether the rules settle the whole script."""
        script = [Call("stage", 0, "make", (kind, 0, name, how)) for kind, name, how in cast]
        script += calls + [Call("stage", 0, "advance", (dt,)) for dt in deltas]
        return self.compare(Stage(Pierre), Stage(model), script)

    def test_from_due_the_saved_rest_is_a_new_advance(self):
        cast = ("set", "a", {}), ("spawner", None, {"interval_ms": 15.0, "gated": True})
        calls = [Call("set", 0, "start", (0, 40.0)), Cue("spawner", 0, [self.SAVE]),
                 Cue("set", 0, [self.RESTORE]), Cue("set", 0, [self.RESTORE])]
        self.assertTrue(self.play(cast, calls, (40.0, 100.0, 100.0)))

    def test_a_set_that_has_reported_does_not_again(self):
        cast = ("set", "a", {}), ("timer", "b", {"duration_ms": 15.0})
        calls = [Call("set", 0, "start", (0, 10.0)), Cue("timer", 0, [self.RESTORE]),
                 Cue("set", 0, [Call("set", 0, "start", (0, 0.0)), self.SAVE])]
        self.assertTrue(self.play(cast, calls, (10.0, 10.0, 10.0)))

    def test_exhausted_again_it_keeps_what_was_set(self):
        cast = [("spawner", "a", {"interval_ms": 10.0, "emit_limit": 1})]
        calls = [Cue("spawner", 0, [Call("spawner", 0, "set_remaining_ms", (30.0,)), self.SAVE]),
                 Cue("spawner", 0, [self.RESTORE])]
        self.assertTrue(self.play(cast, calls, [20.0]))

    def test_when_an_inactive_spawner_is_reset_is_left_open(self):
        cast = ("timer", "a", {"duration_ms": 0.0, "mode": 1}), ("spawner", "b", {"active": False})
        calls = [Call("stage", 0, "advance", (10.0,)),
                 Call("spawner", 0, "set_remaining_ms", (30.0,)), self.SAVE,
                 Cue("timer", 0, [self.RESTORE])]
        self.assertFalse(self.play(cast, calls, [0.0]))
