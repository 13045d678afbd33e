"""Runs the programs and the fragments of the README, the guides and the API reference."""

import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import gi
import tap
from pages import COMPLETE, PAGES, ROOT, find_program, find_programs, read_blocks

sys.path.append(str(ROOT / "tests/examples"))
from desktop import DesktopTest  # noqa: E402

gi.require_versions({"Gtk": "4.0", "Pierre": "1.0", "PierreGtk": "1.0"})
from gi.repository import GLib, GObject, Gtk, Pierre, PierreGtk  # noqa: E402

BUILD = Path(os.environ["G_TEST_BUILDDIR"]).parent

IN_A_WINDOW = {"A game", "A player in a window"}
# What these print depends on the clock, so test_recipes.py runs them on a fake one.
ON_A_FAKE_CLOCK = {"A timeout", "An alarm with snooze", "While the app is closed"}


def prepare(language, source, folder):
    """Returns the command that runs the program, built against the uninstalled library."""
    path = Path(folder, "game." + {"python": "py"}.get(language, language))
    path.write_text(source)
    program = path.with_suffix("")
    environment = dict(os.environ, PKG_CONFIG_PATH=str(BUILD / "meson-uninstalled"))

    if language == "c":
        query = ["pkg-config", "--cflags", "--libs", "pierre-ecs-1"]
        # pkg-config escapes each byte of a character such as é, so split first and decode after.
        escaped = subprocess.check_output(query, env=environment, encoding="latin-1")
        flags = [os.fsdecode(flag.encode("latin-1")) for flag in shlex.split(escaped)]
        subprocess.run(["cc", "-Wall", "-Werror", path, "-o", program, *flags], check=True)
    elif language == "vala":
        options = ["-q", "-X", "-w", "--vapidir", BUILD / "pierre-ecs", "--pkg", "pierre-ecs-1"]
        options += ["--pkg", "gio-2.0"]  # The file that says so is only made for installing.
        subprocess.run(["valac", *options, path, "-o", program], env=environment, check=True)

    return {"python": [sys.executable, path], "js": ["gjs", "-m", path]}.get(language, [program])


def find_fragments():
    """Yields the Python that is no whole program, from the pages and from the doc comments."""
    texts = [page.read_text() for page in PAGES]
    for path in (ROOT / "pierre-ecs").rglob("*.c"):
        texts.append(re.sub(r"^ \* ?", "", path.read_text(), flags=re.MULTILINE))
    for text in texts:
        for _, language, source in read_blocks(text):
            if language == "python" and not COMPLETE.search(source):
                yield source


class Piece(Gtk.DrawingArea):
    x = GObject.Property(type=float)
    y = GObject.Property(type=float)


def make_surroundings(fragment):
    """What the fragments take for granted. All that reaches the library is real."""
    loop = Pierre.RealTimeLoop.new() if "slept" in fragment else Pierre.GameLoop.new(None, 10)
    source = Pierre.FixedIntervalTickSource.new(1000)
    return dict(
        {name: Piece() for name in ("banner", "board", "canvas", "piece", "victim", "window")},
        GLib=GLib, Pierre=Pierre, PierreGtk=PierreGtk, loop=loop, timeline=loop.get_timeline(),
        source=source, frames=source, runner=Pierre.TickRunner.new(loop),
        move=Pierre.System(name="move"), collide=Pierre.System(name="collide"),
        label=Gtk.Label(), progress_bar=Gtk.ProgressBar(), previous_x=0, current_x=0,
        self=mock.Mock(pulse=source), on_move_done=mock.Mock(), print=mock.Mock(),
    )


class Docs(DesktopTest):
    def test_the_programs_print_what_is_promised(self):
        languages = set()
        for page in PAGES:
            for heading, (language, source, expected) in find_programs(page):
                if heading not in IN_A_WINDOW | ON_A_FAKE_CLOCK:
                    command = prepare(language, source, self.data_home)
                    output = subprocess.check_output(command, text=True, timeout=90)
                    self.assertEqual(output, expected, f"in {page.name}:\n{source}")
                    languages.add(language)
        self.assertEqual(languages, {"c", "python", "js", "vala"})

    def test_the_fragments_run(self):
        """A wrong name raises, and a wrong argument is a fatal critical."""
        fragments = list(find_fragments())
        self.assertGreater(len(fragments), 25)
        for source in fragments:
            exec(source, make_surroundings(source))

    def prepare_program(self, page, heading):
        language, source, _ = find_program(page, heading)
        return prepare(language, source, self.data_home)

    def test_the_game_of_the_readme(self):
        program = self.start(*self.prepare_program("README.md", "A game"))
        program.wait_for_motion((0.4, 0.3, 0.6, 0.7), pictures=20)
        program.close()

    def test_the_player_pauses_and_goes_on_while_it_is_hidden(self):
        program = self.start(*self.prepare_program("docs/playback.md", "A player in a window"))
        one_row, button = (0, 0.1, 0.8, 0.12), (0.9, 0.3)
        width, pixels_a_second = 300, 5

        def pause():
            program.wait_for_motion(one_row, pictures=2)
            program.click(*button)
            program.wait_for_stillness(one_row)
            return program.count(0x000000, one_row)

        before, place = pause(), program.locate(0, 0)
        program.click(*button)
        program.wait_for_motion(one_row, pictures=2)
        program.minimize()
        time.sleep(3)
        program.activate()
        program.wait_for(lambda: program.locate(0, 0) == place, "the window come back")
        self.assertGreaterEqual((pause() - before) % width, 3 * pixels_a_second)
        program.close()


tap.main()
