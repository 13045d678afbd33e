"""Plays Meteors with real key and pointer events, and reads its title, its pixels and its save."""

import pathlib
import re
import signal
import sys
import time

import tap
from desktop import DesktopTest, xdotool

METEORS = sys.argv.pop(1)
SAMPLE = (pathlib.Path(__file__).parent / "data" / "meteors-v1").read_text()

READY, PLAYING, PAUSED = "Ready — Meteors", "Meteors", "Paused — Meteors"
FIELD = (0.05, 0.15, 0.95, 0.95)
NOTICE_RED = 0xA51D2D
HULL_WHITE = 0xF6F5F4


def read(text, *keys):
    """Returns the numbers in the value that the keys lead to, without its version."""
    member = re.search(rf"'{keys[0]}', '\w+', ({{.*?}})", text)
    line = (member or re.search(rf"^  '{keys[0]}': <(.*)>,?$", text, re.MULTILINE))[1]
    line = re.sub(r"'version': <.*?>", "", line)
    value = re.search(rf"'{keys[1]}': <(.*?)>", line)[1] if keys[1:] else line
    return [float(number) for number in re.findall(r"(?<!\w)-?\d[\d.e+-]*", value)]


def edit(text, **values):
    for key, value in values.items():
        text = re.sub(rf"(?m)^(  '{key}': )<.*>", rf"\1<{value}>", text)
    return text


class Window(DesktopTest):
    def setUp(self):
        super().setUp()
        self.save = pathlib.Path(self.data_home, "org.example.Meteors", "game")

    def open(self, title, save=None):
        if save is not None:
            self.save.parent.mkdir(exist_ok=True)
            self.save.write_text(save)
        game = self.start(METEORS)
        game.wait_for_title(title)
        return game

    def play(self):
        game = self.open(READY)
        xdotool("key", "Return")
        game.wait_for_title(PLAYING)
        return game

    def saved(self, *keys):
        return read(self.save.read_text(), *keys)

    def test_steers_and_fires(self):
        game = self.play()
        self.hold("space")
        self.hold("Left")
        game.wait_for(lambda: game.count(HULL_WHITE, (0, 0.8, 0.2, 0.93)), "the ship on the left")
        xdotool("keyup", "Left", "keyup", "space")
        game.close()

        self.assertLess(self.saved("ship")[0], 200)
        self.assertGreater(self.saved("gun", "emit-count")[0], 1)
        self.assertEqual(game.output(), "")

    def test_loses_no_tap(self):
        game = self.play()
        xdotool("key", "--delay", 0, "space")
        game.wait_for_motion(FIELD)
        game.close()

        self.assertEqual(self.saved("gun", "emit-count"), [1])

    def test_pause_key_stops_the_picture(self):
        game = self.play()
        game.wait_for_motion(FIELD)
        xdotool("key", "p")
        game.wait_for_title(PAUSED)
        game.wait_for_stillness(FIELD)

        xdotool("key", "p")
        game.wait_for_title(PLAYING)
        game.wait_for_motion(FIELD)
        game.close()

    def test_key_repeat_does_not_toggle_pause(self):
        game = self.play()
        self.hold("p")
        game.wait_for_title(PAUSED)

        # The X server begins to repeat a key after 660 ms.
        deadline = time.monotonic() + 2
        while time.monotonic() < deadline:
            self.assertEqual(game.title(), PAUSED)
        xdotool("keyup", "p")
        game.close()

    def test_pause_button(self):
        game = self.play()
        game.click(0.085, 0.04)
        game.wait_for_title(PAUSED)
        game.click(0.085, 0.04)
        game.wait_for_title(PLAYING)
        game.close()

    def test_losing_the_focus_pauses_and_frees_the_keys(self):
        other = self.open(READY)
        game = self.play()
        self.hold("Right")
        game.wait_for(lambda: game.count(HULL_WHITE, (0.6, 0.8, 1, 0.93)), "the ship on the right")

        other.activate()
        game.wait_for_title(PAUSED)
        xdotool("keyup", "Right")
        game.activate()
        game.wait_for_title(PLAYING)

        # With Right stuck, Left would only cancel it.
        self.hold("Left")
        game.wait_for(lambda: game.count(HULL_WHITE, (0, 0.8, 0.4, 0.93)), "the ship on the left")
        xdotool("keyup", "Left")
        game.close()

    def test_hiding_pauses_and_showing_keeps_the_players_pause(self):
        game = self.play()
        xdotool("windowminimize", game.window)
        game.wait_for_title(PAUSED)
        game.activate()
        game.wait_for_title(PLAYING)

        xdotool("key", "p")
        game.wait_for_title(PAUSED)
        xdotool("windowminimize", "--sync", game.window)
        game.activate()
        game.wait_for_stillness(FIELD)
        self.assertEqual(game.title(), PAUSED)
        game.close()

    def test_resumes_in_mid_wave(self):
        game = self.open(PAUSED, SAMPLE)
        game.close()
        for key in "score", "wave", "ship", "things", "shower":
            self.assertEqual(self.saved(key), read(SAMPLE, key))

        game = self.open(PAUSED)
        xdotool("key", "Return")
        game.wait_for_title(PLAYING)
        game.wait_for_motion(FIELD)
        xdotool("key", "ctrl+q")
        game.wait_for_exit()
        self.assertGreater(self.saved("loop", "game-time-ms"), read(SAMPLE, "loop", "game-time-ms"))
        self.assertEqual([path.name for path in self.save.parent.iterdir()], ["game"])

    def test_game_over_and_restart(self):
        x, y = read(SAMPLE, "ship")[:2]
        doom = f"[('meteor', ({x}, {y}), ({x}, {y}), (0.0, 0.0), 20.0, uint32 0)]"
        game = self.open(PAUSED, edit(SAMPLE, lives="uint32 1", things=doom))
        xdotool("key", "p")
        game.wait_for_title("Game Over — Meteors")
        xdotool("key", "Return")
        game.wait_for_title(PLAYING)
        game.close()

        self.assertEqual(self.saved("wave"), [1])
        self.assertGreater(self.saved("best"), read(SAMPLE, "score"))

    def test_finished_game_keeps_only_the_best_score(self):
        self.open(READY, edit(SAMPLE, lives="uint32 0")).close()
        self.assertEqual(self.saved("score"), [0])
        self.assertEqual(self.saved("best"), read(SAMPLE, "best"))

    def test_damaged_save_is_explained_and_kept(self):
        damage = {
            "": "is not a saved game",
            SAMPLE[:900]: "The file is incomplete",
            edit(SAMPLE, version="uint32 3"): "a newer version of Meteors",
            edit(SAMPLE, lives="uint32 77"): "“lives” in the saved state is out of range",
        }
        for number, (text, explanation) in enumerate(damage.items(), 1):
            game = self.open(READY, text)
            game.wait_for(lambda: game.count(NOTICE_RED), "the notice")
            game.close()

            aside = self.save.with_name(f"game.damaged-{number}")
            self.assertIn(explanation, game.output())
            self.assertIn(str(aside), game.output())
            self.assertEqual(aside.read_text(), text)
            self.assertEqual(self.saved("score"), [0])

    def test_failure_to_save_is_explained(self):
        self.save.parent.write_text("a file where the folder should be")
        game = self.play()
        xdotool("key", "alt+F4")
        game.wait_for(lambda: game.count(NOTICE_RED), "the notice")
        game.close()
        self.assertIn("The game could not be saved.", game.output())

    def test_saves_on_a_signal(self):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
            self.save.unlink(missing_ok=True)
            game = self.play()
            game.wait_for_motion(FIELD)
            game.process.send_signal(number)
            game.wait_for_exit()
            self.assertGreater(self.saved("loop", "game-time-ms")[0], 0)

    def test_outlives_its_terminal_under_nohup(self):
        game = self.start("nohup", METEORS)
        game.wait_for_title(READY)
        game.process.send_signal(signal.SIGHUP)
        xdotool("key", "Return")
        game.wait_for_title(PLAYING)
        game.wait_for_motion(FIELD)
        game.close()

    def test_the_game_played_last_is_resumed_and_the_other_kept(self):
        older = self.play()
        older.wait_for_motion(FIELD)
        xdotool("key", "p")
        older.wait_for_title(PAUSED)
        idle = self.open(READY)
        newer = self.play()
        xdotool("key", "space")
        newer.wait_for_motion(FIELD)
        for game in newer, idle, older:
            game.process.terminate()
        for game in newer, idle, older:
            game.wait_for_exit()

        aside = self.save.with_name("game.older-1")
        self.assertEqual(sorted(self.save.parent.iterdir()), [self.save, aside])
        self.assertEqual(self.saved("gun", "emit-count"), [1])
        self.assertGreater(read(aside.read_text(), "loop", "game-time-ms")[0], 0)
        self.assertIn(str(aside), newer.output() + older.output())


tap.main()
