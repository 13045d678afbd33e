"""Runs the whole programs of the README and the guides."""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import tap
from pages import PAGES, ROOT, find_program, find_programs

sys.path.append(str(ROOT / "tests/examples"))
from desktop import DesktopTest  # noqa: E402

BUILD = Path(os.environ["G_TEST_BUILDDIR"]).parent

IN_A_WINDOW = {"A game", "A player in a window"}
# What these print depends on the clock, so test_programs_on_a_clock.py runs them on a fake one.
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


class Programs(DesktopTest):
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
