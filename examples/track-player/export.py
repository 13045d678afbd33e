# SPDX-License-Identifier: MIT
"""Writes a route as PNG frames. No clock takes part, so they are the same on every run."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import cairo
import gi
import plot
from route import Route

gi.require_version("Pierre", "1.0")
from gi.repository import Pierre  # noqa: E402

WIDTH, HEIGHT = 880, 480


def make_new_folder(parent: Path) -> Path:
    """Takes the first name that is free, so that an export never overwrites anything."""
    number = 1
    while True:
        folder = parent / f"track-frames-{number}"
        try:
            folder.mkdir()
            return folder
        except FileExistsError:
            number += 1


def write_frames(route: Route, fps: float, folder: Path) -> Iterator[float]:
    """Writes a frame each time it is resumed, and yields the fraction that is done."""
    playback = Pierre.Playback.new(route.duration_ms)
    loop = Pierre.GameLoop.new(None, 1000 / fps)
    loop.get_timeline().add(playback)

    for number in itertools.count():
        image = cairo.ImageSurface(cairo.FORMAT_RGB24, WIDTH, HEIGHT)
        plot.draw(cairo.Context(image), WIDTH, HEIGHT, route, playback.get_position_ms())
        image.write_to_png(str(folder / f"{number:04}.png"))
        yield playback.get_fraction()

        if playback.get_finished():
            return
        loop.run_for(1000 / fps)
