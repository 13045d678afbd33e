# SPDX-License-Identifier: MIT
"""Draws a route as it stands at one position. The window and the export share this."""

import math

import cairo
from route import Route, Sample

WIDTH_M, HEIGHT_M = 160, 80
GRID_M = 20
MARGIN_M = 8

BACKGROUND = (0.09, 0.09, 0.11)
GRID = (0.17, 0.17, 0.2)
AHEAD = (0.36, 0.36, 0.41)
BEHIND = (0.38, 0.68, 0.98)
MARKER = (0.97, 0.83, 0.3)
TEXT = (0.6, 0.6, 0.65)
WHITE = (1.0, 1.0, 1.0)

Color = tuple[float, float, float]


def write(cr: cairo.Context, text: str, x: float, y: float, size: float, color: Color) -> None:
    """Centres the text on that place."""
    cr.set_font_matrix(cairo.Matrix(xx=size, yy=-size))
    cr.set_source_rgb(*color)
    cr.move_to(x - cr.text_extents(text).x_advance / 2, y - size / 3)
    cr.show_text(text)
    cr.new_path()


def draw_dot(cr: cairo.Context, place: Sample, radius: float, color: Color) -> None:
    cr.set_source_rgb(*color)
    cr.arc(place.x, place.y, radius, 0, math.tau)
    cr.fill()


def draw_line(cr: cairo.Context, places: list[Sample], width: float, color: Color) -> None:
    cr.set_source_rgb(*color)
    cr.set_line_width(width)
    for place in places:
        cr.line_to(place.x, place.y)
    cr.stroke()


def draw_grid(cr: cairo.Context) -> None:
    for x in range(0, WIDTH_M + 1, GRID_M):
        draw_line(cr, [Sample(0, x, 0), Sample(0, x, HEIGHT_M)], 0.2, GRID)
        write(cr, f"{x} m", x, -3, 2.2, TEXT)
    for y in range(0, HEIGHT_M + 1, GRID_M):
        draw_line(cr, [Sample(0, 0, y), Sample(0, WIDTH_M, y)], 0.2, GRID)
        write(cr, f"{y}", -3.5, y, 2.2, TEXT)


def draw(cr: cairo.Context, width: int, height: int, route: Route, position_ms: float) -> None:
    cr.set_source_rgb(*BACKGROUND)
    cr.paint()

    # From here on the unit is a metre, and north is up.
    scale = min(width / (WIDTH_M + 2 * MARGIN_M), height / (HEIGHT_M + 2 * MARGIN_M))
    cr.translate(width / 2, height / 2)
    cr.scale(scale, -scale)
    cr.translate(-WIDTH_M / 2, -HEIGHT_M / 2)
    cr.select_font_face("Cantarell")
    cr.set_line_join(cairo.LINE_JOIN_ROUND)

    here = route.locate(position_ms)
    behind = [sample for sample in route.samples if sample.time_ms < position_ms]
    draw_grid(cr)
    draw_line(cr, route.samples, 0.5, AHEAD)
    draw_line(cr, [*behind, here], 1, BEHIND)

    for name, time_ms in route.markers_ms.items():
        place = route.locate(time_ms)
        reached = time_ms <= position_ms
        draw_dot(cr, place, 1.2, MARKER if reached else AHEAD)

        # The name stands outside the lap, at a right angle to the way ahead.
        ahead = route.locate(time_ms + 1)
        angle = math.atan2(ahead.y - place.y, ahead.x - place.x)
        x, y = place.x + 8 * math.sin(angle), place.y - 4.5 * math.cos(angle)
        write(cr, name, x, y, 2.8, MARKER if reached else TEXT)

    draw_dot(cr, here, 2, WHITE)
    draw_dot(cr, here, 1.3, BEHIND)
    write(cr, f"{position_ms / 1000:05.2f} s", WIDTH_M / 2, HEIGHT_M / 2 + 4, 7, WHITE)
    write(cr, "Made-up lap of a kart track", WIDTH_M / 2, HEIGHT_M / 2 - 4, 2.8, TEXT)
