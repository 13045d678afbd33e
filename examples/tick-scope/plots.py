# SPDX-License-Identifier: MIT
"""Draws a lane: its ball, and what its source did in each of the last frames."""

from __future__ import annotations

import math
from collections.abc import Callable

import cairo
from lanes import HISTORY, Frame, Lane

BOUNCE_MS = 1000
CROSSING_MS = 1700
RADIUS = 11
TRAIL = 48
STALL_COLOR = (0.6, 0.1, 0.15)


def place_ball(time_ms: float, width: int, height: int) -> tuple[float, float]:
    across = abs((time_ms / CROSSING_MS + 1.2) % 2 - 1)
    fallen = (2 * ((time_ms / BOUNCE_MS + 0.5) % 1) - 1) ** 2
    margin = RADIUS + 6
    return margin + across * (width - 2 * margin), margin + fallen * (height - 2 * margin)


def draw_ball(_area: object, cr: cairo.Context, width: int, height: int, lane: Lane) -> None:
    """The trail has a dot for each frame, so the smoother the motion, the closer the dots."""
    trail = list(lane.frames)[-TRAIL:]
    for age, frame in enumerate(reversed(trail)):
        cr.set_source_rgba(*lane.color, 1 - age / TRAIL)
        cr.arc(*place_ball(frame.shown_ms, width, height), 2 if age else RADIUS, 0, math.tau)
        cr.fill()


def draw_bars(
    cr: cairo.Context, width: int, height: int, lane: Lane, measure: Callable[[Frame], float]
) -> None:
    """Draws a bar for each frame, the newest on the right. A measure of 1 is the whole height."""
    pitch = width / HISTORY
    for age, frame in enumerate(reversed(lane.frames)):
        x = width - (age + 1) * pitch
        if frame.stalled:
            cr.set_source_rgb(*STALL_COLOR)
            cr.rectangle(x - pitch, 0, 3 * pitch, height)
            cr.fill()
        cr.set_source_rgb(*lane.color)
        cr.rectangle(x, height, pitch, -height * min(measure(frame), 1))
        cr.fill()


def draw_deltas(_area: object, cr: cairo.Context, width: int, height: int, lane: Lane) -> None:
    draw_bars(cr, width, height, lane, lambda frame: max(frame.deltas_ms, default=0) / 200)


def draw_steps(_area: object, cr: cairo.Context, width: int, height: int, lane: Lane) -> None:
    draw_bars(cr, width, height, lane, lambda frame: len(frame.deltas_ms) / 8)
