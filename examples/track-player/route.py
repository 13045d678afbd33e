# SPDX-License-Identifier: MIT
"""A recorded route: where something was at each moment, and names for some of the moments."""

import bisect
import math
from dataclasses import dataclass
from typing import NamedTuple


class Sample(NamedTuple):
    """A moment of the recording. The place is in metres east and north."""

    time_ms: float
    x: float
    y: float


@dataclass
class Route:
    samples: list[Sample]
    markers_ms: dict[str, float]

    @property
    def duration_ms(self) -> float:
        return self.samples[-1].time_ms

    def locate(self, time_ms: float) -> Sample:
        """Returns the place at that time, on the line between the samples on either side."""
        index = bisect.bisect(self.samples, time_ms, 1, len(self.samples) - 1, key=lambda s: s[0])
        before, after = self.samples[index - 1], self.samples[index]
        share = (time_ms - before.time_ms) / (after.time_ms - before.time_ms)
        return Sample(
            time_ms,
            before.x + share * (after.x - before.x),
            before.y + share * (after.y - before.y),
        )


def make_up_lap() -> Route:
    """Returns a synthetic lap of a kart track: 24 seconds, at ten samples a second."""

    def sample(time_ms: float) -> Sample:
        turn = math.tau * time_ms / 24_000
        reach = 1 + 0.2 * math.sin(4 * turn - 2.2) + 0.12 * math.sin(3 * turn + 0.4)
        return Sample(time_ms, 80 + 56 * reach * math.sin(turn), 40 - 29 * reach * math.cos(turn))

    return Route(
        [sample(time_ms) for time_ms in range(0, 24_001, 100)],
        {"Pit Exit": 2000, "Chicane": 6500, "Crest": 10_000, "Last Bend": 21_500},
    )
