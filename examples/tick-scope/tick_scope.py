# SPDX-License-Identifier: MIT
"""Shows the same bouncing ball under each of the four tick sources."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import gi
import lanes
import plots

gi.require_version("Gtk", "4.0")
gi.require_version("PierreGtk", "1.0")
from gi.repository import Gtk, Pierre, PierreGtk  # noqa: E402

HERE = Path(__file__).parent
STALL_S = 0.3
STALL_INTERVAL_MS = 2500

Found = TypeVar("Found")


class Scope:
    def __init__(self, app: Gtk.Application) -> None:
        self.builder = Gtk.Builder.new_from_file(str(HERE / "window.ui"))
        self.window = self.find("window", Gtk.Window)
        self.rate = self.find("rate", Gtk.Adjustment)
        self.time_scale = self.find("time_scale", Gtk.Adjustment)
        self.interpolate = self.find("interpolate", Gtk.CheckButton)
        self.window.set_application(app)
        self.areas: list[Gtk.DrawingArea] = []
        self.stalled = False

        self.settings = lanes.Settings()
        self.frames = PierreGtk.AnimationFrameTickSource(widget=self.window)
        manual = lanes.ManualLane(self.settings)
        self.lanes = [
            manual,
            lanes.IntervalLane(self.settings),
            lanes.AnimationFrameLane(self.frames, self.settings),
            lanes.AccumulatorLane(self.frames, self.settings),
        ]
        self.frames.connect("tick", self.on_frame)

        stalls = Pierre.Spawner(interval_ms=STALL_INTERVAL_MS, active=False)
        stalls.connect("emit", self.stall)
        Pierre.Timeline(source=self.frames).add(stalls)

        stall_box = self.find("stalls", Gtk.CheckButton)
        stall_box.connect("notify::active", lambda s, _: stalls.set_active(s.get_active()))
        self.find("step", Gtk.Button).connect("clicked", lambda _: manual.source.tick())
        self.rate.connect("value-changed", self.apply_settings)
        self.time_scale.connect("value-changed", self.apply_settings)
        self.interpolate.connect("notify::active", self.apply_settings)
        self.window.connect("close-request", self.on_close_request)
        self.apply_settings()

        for column, lane in enumerate(self.lanes):
            self.add_column(column, lane)
            lane.source.start()

    def find(self, name: str, kind: type[Found]) -> Found:
        found = self.builder.get_object(name)
        assert isinstance(found, kind)
        return found

    def add_column(self, column: int, lane: lanes.Lane) -> None:
        def area(draw: Callable[..., None], height: int, expand: bool = False) -> Gtk.DrawingArea:
            widget = Gtk.DrawingArea(content_height=height, vexpand=expand, css_classes=["plot"])
            widget.set_draw_func(draw, lane)
            self.areas.append(widget)
            return widget

        def label(text: str, style: str) -> Gtk.Label:
            return Gtk.Label(
                label=text, css_classes=[style], xalign=0, yalign=0, wrap=True, width_request=220
            )

        widgets = [
            label(lane.title, "title"),
            label(lane.advice, "advice"),
            area(plots.draw_ball, 150, expand=True),
            label("Delta, 0 to 200 ms", "dim-label"),
            area(plots.draw_deltas, 64),
            label("Steps per frame, 0 to 8", "dim-label"),
            area(plots.draw_steps, 64),
        ]
        for row, widget in enumerate(widgets):
            self.find("grid", Gtk.Grid).attach(widget, column, row, 1, 1)

    def apply_settings(self, *_args: object) -> None:
        self.settings.step_ms = 1000 / self.rate.get_value()
        self.settings.time_scale = self.time_scale.get_value()
        self.settings.interpolate = self.interpolate.get_active()
        for lane in self.lanes:
            lane.apply_settings()

    def on_frame(self, _frames: Pierre.TickSource, _info: Pierre.TickInfo) -> None:
        for lane in self.lanes:
            lane.end_frame(self.stalled)
        for area in self.areas:
            area.queue_draw()
        self.stalled = False

    def stall(self, _stalls: Pierre.Spawner) -> None:
        """Blocks the main loop, as a slow disk or a long garbage collection would."""
        time.sleep(STALL_S)
        self.stalled = True

    def on_close_request(self, _window: Gtk.Window) -> bool:
        for lane in self.lanes:
            lane.source.stop()
        return False


def on_activate(app: Gtk.Application) -> None:
    window = app.get_active_window() or Scope(app).window
    style = Gtk.CssProvider()
    style.load_from_path(str(HERE / "style.css"))
    Gtk.StyleContext.add_provider_for_display(
        window.get_display(), style, Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION
    )
    window.get_settings().props.gtk_application_prefer_dark_theme = True
    window.present()


if __name__ == "__main__":
    application = Gtk.Application(application_id="org.example.TickScope")
    application.connect("activate", on_activate)
    sys.exit(application.run(sys.argv))
