"""Members give the same log on a timeline as when they are ticked by hand in slices."""

import math

from harness import Comparison, Pierre, examples
from scripts import (
    BOOLEANS, DELTAS, LONG_DELTAS, LONG_WAITS, WAITS, arbitrary, calls, members, own_cues, script,
    spawner_actions, timer_actions)
from slicer import SlicedStage
from stages import TimelineStage


def is_sliceable(call):
    """A trigger counts per advance, and a backlog is due before any slice could end."""
    return call.verb not in ("trigger", "set_duration_ms") and min(call.arguments, default=0) >= 0


def sliceable_script(waits, deltas, actors):
    """Handlers act on their own member only: by hand, the others are a slice ahead or behind."""
    spawner = spawner_actions(waits, actors).filter(is_sliceable)
    timer = timer_actions(waits, actors).filter(is_sliceable)
    return script(
        (12, calls("stage", advance=deltas)),
        (1, arbitrary("stage", "advance", 400)),
        (4, spawner),
        (3, timer),
        (3, own_cues("spawner", actors, spawner)),
        (2, own_cues("timer", actors, timer)),
        (2, calls("spawner", actors, join=None, leave=None, reload=None, agree=BOOLEANS)),
        (1, calls("timer", actors, join=None, leave=None, reload=None)),
        (2, calls("stage", after=waits, every=waits, look_at_all=None, reload_all=None)))


class Slices(Comparison):
    def check(self, cast, operations):
        self.compare(TimelineStage(Pierre, cast), SlicedStage(Pierre, cast), operations)

    @examples(60, members(WAITS, [math.inf], min_size=1, max_size=8),
              sliceable_script(WAITS, DELTAS, 4))
    def test_timeline(self, cast, operations):
        self.check(cast, operations)

    @examples(5, members(LONG_WAITS, [math.inf], min_size=65, max_size=150),
              sliceable_script(LONG_WAITS, LONG_DELTAS, 60))
    def test_crowded_timeline(self, cast, operations):
        self.check(cast, operations)
