"""Works the track player's controls, watches its plot, and reads what it exports."""

import re
import sys
from pathlib import Path

import tap
from desktop import DesktopTest, xdotool

COMMAND, sys.argv[1:] = sys.argv[1:], []

PLOT = (0, 0.1, 1, 0.8)
EXPORT_STATUS = (0.05, 0.09, 0.95, 0.13)
LAP_S = 24
TRAIL_BLUE = 0x61AEFA


class TrackPlayer(DesktopTest):
    def setUp(self):
        super().setUp()
        self.pictures = Path(self.data_home, "pictures")
        self.pictures.mkdir()
        Path(self.data_home, "user-dirs.dirs").write_text(f'XDG_PICTURES_DIR="{self.pictures}"\n')
        self.player = self.start_on_quick_clock(*COMMAND, XDG_CONFIG_HOME=self.data_home)
        self.press(until="Paused at 0.00 s")

    def press(self, *keys, until):
        for key in keys:
            xdotool("key", key)
        with self.player.hurried():
            self.player.wait_for_title(until)

    def set_cap(self, fps):
        xdotool("key", "alt+c", "Home", *["plus"] * (fps - 1))

    def wait_for_readout(self):
        readout = re.compile(r"Playing at (\d+) fps")
        return int(self.player.wait_for(lambda: readout.match(self.player.title()), "a rate")[1])

    def export(self, name, fps):
        """Returns the frames, which take in both ends of the lap."""
        paths = [self.pictures / name / f"{number:04}.png" for number in range(LAP_S * fps + 1)]
        self.set_cap(fps)
        xdotool("key", "alt+e")
        self.player.wait_for(paths[-1].exists, "the last frame")
        self.player.wait_for_calm(0, seconds=1)
        self.assertEqual(sorted(paths[0].parent.iterdir()), paths)
        return [path.read_bytes() for path in paths]

    def close(self):
        self.player.close()
        self.assertEqual(self.player.output(), "")

    def test_it_does_not_draw_or_even_wake_while_paused(self):
        self.player.wait_for_calm(0)
        xdotool("key", "space", "alt+l")
        self.player.wait_for_motion(PLOT)
        self.assertGreater(self.player.measure_wake_ups(2), 2)

        xdotool("key", "alt+p")
        self.player.wait_for(lambda: self.player.title().startswith("Paused"), "a pause")
        self.player.wait_for_calm(0)
        self.close()

    def test_scrubbing_redraws_while_paused(self):
        dot = self.player.wait_for(lambda: self.player.count(TRAIL_BLUE, PLOT), "the plot")
        start = self.player.wait_for_stillness(PLOT)
        self.press("alt+t", "Right", until="Paused at 0.50 s")
        self.press("End", until="Paused at 24.00 s")
        self.player.wait_for(lambda: self.player.count(TRAIL_BLUE, PLOT) > 10 * dot, "the trail")
        self.press("Home", until="Paused at 0.00 s")
        self.player.wait_for(lambda: self.player.look(PLOT) == start, "the first picture")
        self.close()

    def test_it_stops_exactly_on_markers_in_both_directions(self):
        self.press("alt+m", "alt+p", until="Paused at 2.00 s")
        self.press("alt+p", until="Paused at 6.50 s")
        self.press("alt+t", "Left", until="Paused at 6.00 s")
        self.press("alt+r", "alt+p", until="Paused at 2.00 s")
        self.press("alt+p", until="Paused at 0.00 s")
        self.close()

    def test_it_stops_at_the_end_unless_it_loops(self):
        self.press("alt+t", "End", "Left", until="Paused at 23.50 s")
        self.press("alt+m", "alt+p", until="Paused at 24.00 s")
        self.press("alt+p", until="Paused at 2.00 s")

        self.press("alt+t", "End", "Left", until="Paused at 23.50 s")
        self.press("alt+l", "alt+p", until="Paused at 2.00 s")
        self.close()

    def test_playing_from_an_end_starts_at_the_other(self):
        self.press("alt+m", "alt+r", "alt+p", until="Paused at 21.50 s")
        self.press("alt+t", "End", until="Paused at 24.00 s")
        self.press("alt+r", "alt+p", until="Paused at 2.00 s")
        self.close()

    def test_the_cap_lowers_the_rate_and_keeps_the_speed(self):
        self.set_cap(2)
        start = self.player.now()
        xdotool("key", "alt+p")
        self.player.wait_for_title("Playing at 2 fps")

        # Were the steps of so long a frame capped, the lap would take several times as long.
        self.player.hurry_to(start + LAP_S - 1)
        self.player.wait_for_title("Paused at 24.00 s")
        self.assertTrue(LAP_S - 0.1 <= self.player.now() - start < 2 * LAP_S)

        xdotool("key", "alt+c", "End", "alt+l", "alt+p")
        self.player.wait_for(lambda: self.wait_for_readout() > 4, "a higher rate")
        self.close()

    def test_an_export_is_exact_and_overwrites_nothing(self):
        keepsake = self.pictures / "track-frames-1" / "0000.png"
        keepsake.parent.mkdir()
        keepsake.write_text("mine")

        seconds = self.export("track-frames-2", fps=1)
        self.assertEqual(len(set(seconds)), len(seconds))
        self.assertTrue(all(frame.startswith(b"\x89PNG") for frame in seconds))

        # Neither the playhead nor a step with no exact binary form makes any difference.
        self.press("alt+t", "Right", "alt+r", until="Paused at 0.50 s")
        self.assertTrue(self.export("track-frames-3", fps=3)[::3] == seconds)
        self.assertEqual(keepsake.read_text(), "mine")
        self.close()

    def test_an_export_that_fails_says_so_and_can_be_tried_again(self):
        self.pictures.rmdir()
        self.player.wait_for(lambda: self.player.count(TRAIL_BLUE, PLOT), "the plot")
        blank = self.player.wait_for_stillness(EXPORT_STATUS)
        xdotool("key", "alt+e")
        self.player.wait_for(lambda: self.player.look(EXPORT_STATUS) != blank, "a message")
        self.assertFalse(self.pictures.exists())

        self.pictures.mkdir()
        self.export("track-frames-1", fps=1)
        self.close()


tap.main()
