"""Random scripts give the same log on the library as on the model."""

import model
from harness import Comparison, Pierre, examples
from scripts import (
    BOOLEANS, DELTAS, LONG_DELTAS, LONG_WAITS, NEAR_MISSES, SCALES, WAITS, arbitrary, calls, cues,
    members, script, spawner_actions, spawners, state_actions, stepper_actions, steppers,
    timeline_actions, timeline_operations, timer_actions, timers, weighted)
from stages import Call, LoopStage, Stage, TimelineStage

ANY_WAITS = [*WAITS, 0.0]
REASONS = ["menu", "hidden"]

ACCUMULATOR_ACTIONS = stepper_actions("accumulator") | calls("accumulator", reset=None)
LOOP_ACTIONS = weighted(
    (8, timeline_actions(ANY_WAITS, 2)),
    (2, stepper_actions("loop")),
    (2, calls("loop", set_time_scale=SCALES, start=None)),
    (2, calls("loop", resume=REASONS)),
    (1, calls("loop", pause=REASONS)),
    (1, calls("stage", reset=None, look_at_all=None)))


class Model(Comparison):
    def check(self, stage, cast, operations):
        self.compare(stage(Pierre, cast), stage(model, cast), operations)

    @examples(230, spawners(ANY_WAITS), script(
        (6, calls("spawner", tick=DELTAS + NEAR_MISSES)),
        (1, arbitrary("spawner", "tick", 400)),
        (4, spawner_actions(ANY_WAITS)),
        (2, cues("spawner", 1, spawner_actions(ANY_WAITS))),
        (1, calls("spawner", agree=BOOLEANS)),
        (1, state_actions("spawner"))))
    def test_spawner(self, spawner, operations):
        self.check(Stage, [spawner], operations)

    @examples(120, timers(ANY_WAITS), script(
        (6, calls("timer", tick=[*DELTAS, *NEAR_MISSES])),
        (1, arbitrary("timer", "tick", 1e6)),
        (3, timer_actions(ANY_WAITS)),
        (1, cues("timer", 1, timer_actions(ANY_WAITS))),
        (1, state_actions("timer"))))
    def test_timer(self, timer, operations):
        self.check(Stage, [timer], operations)

    @examples(100, steppers("accumulator"), script(
        (6, calls("accumulator", advance=DELTAS + NEAR_MISSES)),
        (1, arbitrary("accumulator", "advance", 2000)),
        (1, ACCUMULATOR_ACTIONS),
        (1, cues("accumulator", 1, ACCUMULATOR_ACTIONS))))
    def test_accumulator(self, accumulator, operations):
        self.check(Stage, [accumulator], operations)

    @examples(180, members(ANY_WAITS, min_size=1, max_size=6), script(
        (10, calls("stage", advance=DELTAS)),
        (1, arbitrary("stage", "advance", 400)),
        (1, calls("spawner", 3, tick=DELTAS) | calls("timer", 3, tick=DELTAS)),
        *timeline_operations(ANY_WAITS, 3, timeline_actions(ANY_WAITS, 3))))
    def test_timeline(self, cast, operations):
        self.check(TimelineStage, cast, operations)

    @examples(8, members(LONG_WAITS, min_size=65, max_size=100), script(
        (10, calls("stage", advance=LONG_DELTAS)),
        *timeline_operations(LONG_WAITS, 40, timeline_actions(LONG_WAITS, 40))))
    def test_crowded_timeline(self, cast, operations):
        self.check(TimelineStage, cast, operations)

    def test_more_emits_than_a_tick_allows(self):
        cast = [("spawner", {"interval_ms": 1000 / 600}), ("timer", {"duration_ms": 16700.0})]
        for stage, kind, verb in (Stage, "spawner", "tick"), (TimelineStage, "stage", "advance"):
            self.check(stage, cast, [Call(kind, 0, verb, (dt,)) for dt in (17000.0, 10.0, 0.0)])

    @examples(120, steppers("loop"), members(ANY_WAITS, max_size=4), script(
        (8, calls("loop", advance=DELTAS)),
        (3, calls("stage", frame=[delta for delta in DELTAS if delta >= 0])),
        (1, calls("loop", step_once=None, save=None, roll_back=None)),
        (3, cues("loop", 1, LOOP_ACTIONS)),
        *timeline_operations(ANY_WAITS, 2, LOOP_ACTIONS)))
    def test_game_loop(self, loop, cast, operations):
        self.check(LoopStage, [loop, *cast], operations)
