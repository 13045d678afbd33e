"""Runs Meteors without a display, and validates the files that describe it."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

import tap

METEORS, DESKTOP_FILE, METAINFO = (sys.argv.pop(1) for _ in range(3))


def run(*command):
    environment = {k: v for k, v in os.environ.items() if not k.endswith("DISPLAY")}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


class Headless(unittest.TestCase):
    def play(self, seed, seconds):
        result = run(METEORS, "--headless", "--seed", str(seed), "--seconds", str(seconds))
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout.splitlines()[1:]

    def test_a_seed_decides_the_game(self):
        self.assertEqual(self.play(7, 40), self.play(7, 40))
        self.assertNotEqual(self.play(7, 40), self.play(8, 40))

    def test_plays_for_the_time_given(self):
        last = re.fullmatch(r" *(\d+) ms +time up +wave \d+, score (\d+).*", self.play(1, 10)[-1])
        self.assertEqual(int(last[1]), 10000)
        self.assertGreater(int(last[2]), 0)

    def test_stops_at_game_over(self):
        self.assertRegex(self.play(4294967295, 2147483647)[-1], "game over .* ships 0")

    def test_refuses_bad_options(self):
        for options in (
            "--headless --seed -1",
            "--headless --seed 4294967296",
            "--headless --seconds -1",
            "--headless --seconds soon",
            "--seed 1",
        ):
            result = run(METEORS, *options.split())
            self.assertEqual((result.returncode, result.stdout), (1, ""), options)
            self.assertIn(options.split()[-2], result.stderr)


class Metadata(unittest.TestCase):
    def test_desktop_file(self):
        result = run("desktop-file-validate", DESKTOP_FILE)
        self.assertEqual((result.returncode, result.stdout), (0, ""))

    def test_metainfo(self):
        result = run("appstreamcli", "validate", "--no-net", METAINFO)
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_the_metainfo_has_what_flathub_requires(self):
        component = ElementTree.parse(METAINFO)
        self.assertTrue(component.findtext("developer[@id]/name"))
        self.assertTrue(component.findtext("screenshots/screenshot/caption"))
        address = component.findtext("screenshots/screenshot[@type='default']/image")
        self.assertTrue((Path(__file__).parents[2] / address.partition("pierre-ecs/")[2]).is_file())

    def test_a_keyboard_is_only_recommended(self):
        component = ElementTree.parse(METAINFO)
        self.assertEqual(component.findtext("recommends/control"), "keyboard")
        self.assertIsNone(component.find("requires/control"))


tap.main()
