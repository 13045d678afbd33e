# SPDX-License-Identifier: MIT
"""Plays a recorded route. A Playback is the playhead, and a WidgetLoop moves it and redraws."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import cairo
import export
import gi
import plot
from route import Route, make_up_lap

gi.require_version("Gtk", "4.0")
gi.require_version("PierreGtk", "1.0")
from gi.repository import GLib, GObject, Gtk, Pierre, PierreGtk  # noqa: E402


@Gtk.Template(filename=str(Path(__file__).with_name("window.ui")))
class Window(Gtk.ApplicationWindow):
    __gtype_name__ = "TrackPlayerWindow"

    area = cast(Gtk.DrawingArea, Gtk.Template.Child())
    scrub_bar = cast(Gtk.Scale, Gtk.Template.Child())
    play_button = cast(Gtk.Button, Gtk.Template.Child())
    stop_at_markers = cast(Gtk.CheckButton, Gtk.Template.Child())
    cap = cast(Gtk.Adjustment, Gtk.Template.Child())
    readout = cast(Gtk.Label, Gtk.Template.Child())
    export_button = cast(Gtk.Button, Gtk.Template.Child())
    export_status = cast(Gtk.Label, Gtk.Template.Child())

    def __init__(self, app: Gtk.Application, route: Route) -> None:
        super().__init__(application=app)
        self.route = route
        self.set_focus(self.play_button)
        self.area.set_draw_func(self.draw)
        self.scrub_bar.set_range(0, route.duration_ms)

        self.playback = Pierre.Playback.new(route.duration_ms)
        self.playback.bind_property("frame-position-ms", self.scrub_bar.get_adjustment(), "value")
        self.playback.connect("marker", self.on_marker)
        self.playback.connect("ended", self.on_ended)
        for name, time_ms in route.markers_ms.items():
            self.playback.add_marker(name, time_ms)
            self.scrub_bar.add_mark(time_ms, Gtk.PositionType.BOTTOM, name)

        self.loop = PierreGtk.WidgetLoop.new(self.area, 1000 / 60)
        self.loop.get_timeline().add(self.playback)
        self.loop.connect("notify::measured-fps", self.show_state)
        self.cap.bind_property("value", self.loop, "max-fps", GObject.BindingFlags.SYNC_CREATE)

        self.set_playing(False)
        self.loop.start()

    def draw(self, _area: Gtk.DrawingArea, cr: cairo.Context, width: int, height: int) -> None:
        plot.draw(cr, width, height, self.route, self.playback.get_frame_position_ms())

    def set_playing(self, playing: bool) -> None:
        """The playback's pause holds it on the spot, even in a step. The loop's ends the frames."""
        self.playback.set_paused(not playing)
        if playing:
            self.loop.resume("player")
        else:
            self.loop.pause("player")
        self.show_state()

    def show_state(self, *_args: object) -> None:
        paused = self.playback.get_paused()
        fps, longest_ms = self.loop.get_measured_fps(), self.loop.get_longest_frame_ms()

        self.play_button.set_label("_Play" if paused else "_Pause")
        self.readout.set_label(f"{fps:.1f} fps, longest {longest_ms:.0f} ms" if fps else "")
        if paused:
            self.set_title(f"Paused at {self.playback.get_frame_position_ms() / 1000:.2f} s")
        else:
            self.set_title(f"Playing at {fps:.0f} fps" if fps else "Playing")

    def on_marker(self, _playback: Pierre.Playback, _name: str) -> None:
        if self.stop_at_markers.get_active():
            self.set_playing(False)

    def on_ended(self, _playback: Pierre.Playback) -> None:
        if self.playback.get_finished():
            self.set_playing(False)

    @Gtk.Template.Callback()
    def on_play_clicked(self, _button: Gtk.Button) -> None:
        end = 0 if self.playback.get_speed() < 0 else 1
        if self.playback.get_fraction() == end:
            self.playback.restart()
        self.set_playing(self.playback.get_paused())

    @Gtk.Template.Callback()
    def on_scrubbed(self, _bar: Gtk.Scale, _how: Gtk.ScrollType, position_ms: float) -> bool:
        self.playback.set_position_ms(position_ms)
        self.area.queue_draw()
        self.show_state()
        return True

    @Gtk.Template.Callback()
    def on_reverse_toggled(self, button: Gtk.CheckButton) -> None:
        self.playback.set_speed(-1 if button.get_active() else 1)

    @Gtk.Template.Callback()
    def on_loop_toggled(self, button: Gtk.CheckButton) -> None:
        mode = Pierre.RepeatMode.LOOP if button.get_active() else Pierre.RepeatMode.ONCE
        self.playback.set_repeat_mode(mode)

    @Gtk.Template.Callback()
    def on_export_clicked(self, _button: Gtk.Button) -> None:
        """Writes one frame whenever the main loop is idle, so that the window keeps answering."""
        frames = self.export_frames()
        GLib.idle_add(lambda: next(frames, GLib.SOURCE_REMOVE))

    def export_frames(self) -> Iterator[bool]:
        pictures = GLib.get_user_special_dir(GLib.UserDirectory.DIRECTORY_PICTURES)

        self.export_button.set_sensitive(False)
        try:
            folder = export.make_new_folder(Path(pictures or Path.home()))
            shown = GLib.filename_display_name(str(folder))
            for done in export.write_frames(self.route, self.cap.get_value(), folder):
                self.export_status.set_label(f"Exporting to {shown}: {done:.0%}")
                yield GLib.SOURCE_CONTINUE
            self.export_status.set_label(f"Exported to {shown}")
        except OSError as error:
            self.export_status.set_label(f"Could not export: {error}")
        self.export_button.set_sensitive(True)


def on_activate(app: Gtk.Application) -> None:
    window = app.get_active_window() or Window(app, make_up_lap())
    window.get_settings().props.gtk_application_prefer_dark_theme = True
    window.present()


if __name__ == "__main__":
    application = Gtk.Application(application_id="org.example.TrackPlayer")
    application.connect("activate", on_activate)
    sys.exit(application.run(sys.argv))
