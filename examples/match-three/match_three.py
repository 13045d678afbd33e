# SPDX-License-Identifier: MIT
"""A match-three game. Each move is a script, which yields the sequences that it waits for."""

import argparse
import random
import sys
from collections.abc import Iterator

import art
import cairo
import gi
import rules
from rules import CELLS, SIZE, Cell

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0", "Pierre": "1.0", "PierreGtk": "1.0"})
from gi.repository import Gdk, Gio, GLib, GObject, Gtk, Pierre, PierreGtk  # noqa: E402

ARROWS = {Gdk.KEY_Left: (-1, 0), Gdk.KEY_Right: (1, 0), Gdk.KEY_Up: (0, -1), Gdk.KEY_Down: (0, 1)}
Script = Iterator[Pierre.Playback]


class Table:
    def __init__(self, app: Gtk.Application, dice: random.Random) -> None:
        self.area = Gtk.DrawingArea(content_width=72 * SIZE, content_height=72 * SIZE)
        self.area.set_draw_func(self.draw)
        self.area.set_focusable(True)
        # It redraws the area while anything moves, and is cancelled when the window closes.
        self.timeline = PierreGtk.get_timeline(self.area)
        self.dice, self.cursor, self.cell = dice, art.Sprite(), (0, 0)

        drag, keys = Gtk.GestureDrag(), Gtk.EventControllerKey()
        drag.connect("drag-begin", lambda _, x, y: self.choose(self.find_cell(x, y)))
        drag.connect("drag-update", self.on_drag)
        keys.connect("key-pressed", self.on_key)
        self.area.add_controller(drag)
        self.area.add_controller(keys)

        button, header = Gtk.Button.new_with_mnemonic("_New Game"), Gtk.HeaderBar()
        button.connect("clicked", lambda _: self.run(self.new_game()))
        header.pack_start(button)
        header.set_title_widget(Gtk.Label(label="Match Three", css_classes=["title"]))
        self.banner = Gtk.Label(label="Game Over", css_classes=["osd", "title-1"])
        overlay = Gtk.Overlay(child=self.area)
        overlay.add_overlay(self.banner)
        status = Gtk.Label(css_classes=["title-3"], margin_top=10, margin_bottom=10)
        box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
        box.append(status)
        box.append(Gtk.AspectFrame(child=overlay, obey_child=False, vexpand=True))
        self.window = Gtk.ApplicationWindow(application=app, child=box, titlebar=header)
        self.window.bind_property("title", status, "label", GObject.BindingFlags.DEFAULT)
        self.run(self.new_game())

    def run(self, script: Script) -> None:
        """Runs the script up to its next sequence, and goes on when that has finished."""

        def resume(playback: Pierre.Playback, result: Gio.AsyncResult) -> None:
            try:
                playback.wait_finish(result)
            except GLib.Error:
                return  # A new game or the closing of the window has cancelled it.
            self.run(script)

        playback = next(script, None)
        self.ready = playback is None and self.game.moves_left > 0
        if playback is not None:
            playback.wait_async(None, resume)

    def new_game(self) -> Script:
        self.timeline.cancel()  # This ends the script of any move that is under way.
        self.game, self.picked = rules.Game(self.dice), False
        self.gems: dict[Cell, art.Sprite] = {}
        self.cursor.x, self.cursor.y = self.cell
        self.banner.hide()
        self.area.grab_focus()
        self.window.set_title("Line up three of a kind")
        yield self.fall({(x, y): (x, y - SIZE) for x, y in CELLS})
        self.report()

    def move(self, a: Cell, b: Cell) -> Script:
        yield self.slide({a: b, b: a}, 160)
        if not self.game.swap(a, b):
            yield self.slide({a: b, b: a}, 160)
            self.report("No match · ")
            return

        cascade = 0
        while matches := rules.find_matches(self.game.board):
            vanish = self.timeline.sequence()
            for cell in matches:
                vanish.join(self.gems[cell], "scale", 0, 240, Pierre.Easing.IN_BACK)
            yield vanish
            origins = self.game.clear(matches, cascade := cascade + 1)
            self.report(f"Cascade ×{cascade} · " if cascade > 1 else "")
            yield self.fall(origins)

        self.game.moves_left -= 1
        if stuck := self.game.moves_left > 0 and not rules.find_move(self.game.board):
            yield self.slide(self.game.shuffle(), 900)
        self.banner.set_visible(self.game.moves_left == 0)
        self.report("Shuffled · " if stuck else "")

    def slide(self, origins: dict[Cell, Cell], ms: float) -> Pierre.Playback:
        self.gems |= {cell: self.gems[origin] for cell, origin in origins.items()}
        slide = self.timeline.sequence()
        for x, y in origins:
            slide.join(self.gems[x, y], "x", x, ms, Pierre.Easing.IN_OUT_CUBIC)
            slide.join(self.gems[x, y], "y", y, ms, Pierre.Easing.IN_OUT_CUBIC)
        return slide

    def fall(self, origins: dict[Cell, Cell]) -> Pierre.Playback:
        before, self.gems, fall = self.gems, {}, self.timeline.sequence()
        falling = [cell for cell in CELLS if origins[cell] != cell]
        for (x, y), (_, start) in origins.items():
            gem = before.get((x, start)) or art.Sprite(x=x, y=start, kind=self.game.board[x, y])
            self.gems[x, y] = gem
            if start != y:
                # The lowest go first, so that none falls through another.
                delay = 25 * (x - falling[0][0]) + 20 * sum(c == x and r > y for c, r in falling)
                fall.insert(delay, gem, "y", y, 420 * (y - start) ** 0.4, Pierre.Easing.OUT_BOUNCE)
        return fall

    def report(self, news: str = "") -> None:
        left = self.game.moves_left
        moves = {0: "Game over", 1: "Last move"}.get(left, f"{left} moves left")
        self.window.set_title(f"{news}Score {self.game.score} · {moves}")

    def point_at(self, cell: Cell, pick: bool) -> None:
        """Moves the cursor. A gem that was picked goes along, if that is to a neighbour."""
        if cell not in self.gems:
            return
        before, was_picked = self.cell, self.picked
        swap = was_picked and abs(cell[0] - before[0]) + abs(cell[1] - before[1]) == 1
        self.cell, self.picked = cell, pick and self.ready and not swap
        self.timeline.animate(self.cursor, "x", cell[0], 90)
        self.timeline.animate(self.cursor, "y", cell[1], 90)
        if was_picked:
            self.timeline.animate(self.gems[before], "scale", 1, 120)
        if self.picked:
            self.timeline.animate(self.gems[cell], "scale", 1.25, 120)
        if swap:
            self.run(self.move(before, cell))

    def choose(self, cell: Cell) -> None:
        self.point_at(cell, pick=not self.picked or cell != self.cell)

    def find_cell(self, x: float, y: float) -> Cell:
        return int(x * SIZE // self.area.get_width()), int(y * SIZE // self.area.get_height())

    def step(self, dx: int, dy: int) -> None:
        self.point_at((self.cell[0] + dx, self.cell[1] + dy), pick=False)

    def on_drag(self, drag: Gtk.GestureDrag, dx: float, dy: float) -> None:
        holding = self.ready and self.find_cell(*drag.get_start_point()[1:]) == self.cell
        if holding and (far := max(abs(dx), abs(dy))) > 0.4 * self.area.get_width() / SIZE:
            self.picked = True
            self.step(*((int(dx / far), 0) if abs(dx) == far else (0, int(dy / far))))

    def on_key(self, _keys: Gtk.EventControllerKey, key: int, *_details: object) -> bool:
        if key in ARROWS:
            self.step(*ARROWS[key])
        elif key in (Gdk.KEY_space, Gdk.KEY_Return):
            self.choose(self.cell)
        return key in (*ARROWS, Gdk.KEY_space, Gdk.KEY_Return)

    def draw(self, _area: Gtk.DrawingArea, cr: cairo.Context, width: int, height: int) -> None:
        cr.scale(width / SIZE, height / SIZE)
        art.draw(cr, list(self.gems.values()), self.cursor)


def on_activate(app: Gtk.Application, seed: int | None) -> None:
    window = app.get_active_window() or Table(app, random.Random(seed)).window
    window.get_settings().props.gtk_application_prefer_dark_theme = True
    window.present()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="A match-three game.")
    parser.add_argument("--seed", type=int, help="deal the same gems every time")
    application = Gtk.Application(application_id="org.example.MatchThree")
    application.connect("activate", on_activate, parser.parse_args().seed)
    sys.exit(application.run(None))
