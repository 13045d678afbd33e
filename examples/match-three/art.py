# SPDX-License-Identifier: MIT
"""Draws the board, in units of one cell."""

import cmath
import math

import cairo
from gi.repository import GObject
from rules import CELLS

# For each kind: its color, the turn to its first corner, and the radius of each corner.
CUTS = [
    ((0.92, 0.2, 0.32), 0.125, [0.43] * 4),
    ((0.2, 0.52, 1.0), 0.25, [0.42, 0.32] * 2),
    ((0.16, 0.76, 0.44), 0.25, [0.39] * 6),
    ((1.0, 0.8, 0.2), 0.25, [0.42, 0.23] * 5),
    ((0.72, 0.4, 0.96), 0.25, [0.42, 0.45, 0.45]),
    ((1.0, 0.52, 0.2), 0, [0.35] * 16),
]


class Sprite(GObject.Object):
    """A timeline moves any object that has numeric properties."""

    x = GObject.Property(type=float)
    y = GObject.Property(type=float)
    scale = GObject.Property(type=float, default=1)
    kind = GObject.Property(type=int)


def draw_gem(cr: cairo.Context, gem: Sprite) -> None:
    color, turn, radii = CUTS[gem.kind]
    center, scale = complex(gem.x + 0.5, gem.y + 0.5), gem.scale
    rim = [cmath.rect(r * scale, math.tau * (i / len(radii) - turn)) for i, r in enumerate(radii)]

    def fill(corners: list[complex], light: float) -> None:
        for corner in corners:
            cr.line_to((center + corner).real, (center + corner).imag)
        cr.set_source_rgb(*(part + light * (1 - part if light > 0 else part) for part in color))
        cr.fill()

    fill(rim, 0)
    for a, b in zip(rim, rim[1:] + rim):
        fill([a, b, b * 0.58, a * 0.58], 0.5 * math.cos(cmath.phase(b - a) + 0.6))


def draw(cr: cairo.Context, gems: list[Sprite], cursor: Sprite) -> None:
    for x, y in CELLS:
        cr.set_source_rgb(*((0.12, 0.12, 0.2) if (x + y) % 2 else (0.16, 0.16, 0.24)))
        cr.rectangle(x, y, 1, 1)
        cr.fill()
    cr.set_source_rgba(1, 1, 1, 0.2)
    cr.arc(cursor.x + 0.5, cursor.y + 0.5, 0.48, 0, math.tau)
    cr.fill()
    for gem in gems:
        draw_gem(cr, gem)
