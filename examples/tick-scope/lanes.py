# SPDX-License-Identifier: MIT
"""One ball for each kind of tick source. A ball's place depends only on the time it was given."""

from collections import deque
from dataclasses import dataclass

import gi

gi.require_version("Pierre", "1.0")
from gi.repository import Pierre  # noqa: E402

HISTORY = 100


@dataclass
class Settings:
    step_ms: float = 50
    time_scale: float = 1
    interpolate: bool = True


@dataclass
class Frame:
    """What one frame of the display showed, and the ticks that came since the one before."""

    shown_ms: float
    deltas_ms: list[float]
    stalled: bool


class Lane:
    title: str
    advice: str
    color: tuple[float, float, float]

    def __init__(self, source: Pierre.TickSource, settings: Settings) -> None:
        self.source = source
        self.settings = settings
        self.time_ms = 0.0
        self.deltas_ms: list[float] = []
        self.frames = deque([Frame(0, [], False)], HISTORY)
        source.connect("tick", self.on_tick)

    def on_tick(self, _source: Pierre.TickSource, info: Pierre.TickInfo) -> None:
        self.deltas_ms.append(info.get_delta_ms())
        self.time_ms += self.get_step_ms(info)

    def end_frame(self, stalled: bool) -> None:
        self.frames.append(Frame(self.get_shown_ms(), self.deltas_ms, stalled))
        self.deltas_ms = []

    def apply_settings(self) -> None:
        pass

    def get_step_ms(self, info: Pierre.TickInfo) -> float:
        return self.settings.step_ms

    def get_shown_ms(self) -> float:
        return self.time_ms


class ManualLane(Lane):
    source: Pierre.ManualTickSource
    title = "Manual"
    advice = "For turns and tests. It ticks when you say so, and carries no time."
    color = (0.86, 0.54, 0.87)

    def __init__(self, settings: Settings) -> None:
        super().__init__(Pierre.ManualTickSource(), settings)


class IntervalLane(Lane):
    source: Pierre.FixedIntervalTickSource
    title = "Fixed Interval"
    advice = "For grid games and servers. Equal steps, but not in time with the frames."
    color = (0.97, 0.83, 0.3)

    def __init__(self, settings: Settings) -> None:
        super().__init__(Pierre.FixedIntervalTickSource(), settings)

    def apply_settings(self) -> None:
        self.source.set_paused(self.settings.time_scale == 0)
        if self.settings.time_scale > 0:
            self.source.set_interval_ms(self.settings.step_ms / self.settings.time_scale)


class AnimationFrameLane(Lane):
    title = "Animation Frame"
    advice = "For animation. Smooth, but a stall arrives as one huge step."
    color = (0.38, 0.68, 0.98)

    def get_step_ms(self, info: Pierre.TickInfo) -> float:
        return info.get_delta_ms() * self.settings.time_scale


class AccumulatorLane(Lane):
    source: Pierre.FixedAccumulatorTickSource
    title = "Fixed Accumulator"
    advice = "For physics and action games. Equal steps, and smooth if you interpolate."
    color = (0.34, 0.89, 0.54)

    def __init__(self, frames: Pierre.TickSource, settings: Settings) -> None:
        super().__init__(Pierre.FixedAccumulatorTickSource(), settings)
        frames.connect("tick", self.on_frame)

    def on_frame(self, _frames: Pierre.TickSource, info: Pierre.TickInfo) -> None:
        self.source.advance(info.get_delta_ms() * self.settings.time_scale)

    def apply_settings(self) -> None:
        self.source.set_fixed_dt_ms(self.settings.step_ms)

    def get_shown_ms(self) -> float:
        """Interpolating shows a moment between the last two steps."""
        alpha = self.source.get_alpha() if self.settings.interpolate else 1
        return self.time_ms - (1 - alpha) * self.settings.step_ms
