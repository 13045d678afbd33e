"""Plays, scrubs, hovers over and flings the rain chart, with animations on and off."""

import sys
import time
from pathlib import Path

import tap
from desktop import DesktopTest, xdotool

COMMAND, sys.argv[1:] = sys.argv[1:], []

BARS = (0.1, 0.15, 0.95, 0.75)
BLUE, YELLOW, PURPLE, WHITE = 0x62A0EA, 0xF8E45C, 0xDC8ADD, 0xFFFFFF


class RainChart(DesktopTest):
    ANIMATIONS = True

    def setUp(self):
        super().setUp()
        settings = Path(self.data_home, "gtk-4.0/settings.ini")
        settings.parent.mkdir()
        settings.write_text(f"[Settings]\ngtk-enable-animations={int(self.ANIMATIONS)}\n")
        xdotool("mousemove", 0, 0)
        self.chart = self.start_on_quick_clock(*COMMAND, XDG_CONFIG_HOME=self.data_home)
        self.point_away()
        self.wait_for_bars(BLUE)
        self.first = self.chart.wait_for_stillness(BARS)

    def point_away(self):
        xdotool("mousemove", *self.chart.locate(0.02, 0.5))

    def wait_for_bars(self, color):
        self.chart.wait_for(lambda: self.chart.count(color, BARS) > 20000, f"bars of {color:06x}")

    def wait_for_first_picture(self):
        self.chart.wait_for(lambda: self.chart.look(BARS) == self.first, "the first picture")

    def close_at_rest(self):
        self.chart.wait_for_calm(0, seconds=1)
        self.chart.close()
        self.assertEqual(self.chart.output(), "")

    def test_it_plays_through_the_years(self):
        xdotool("key", "alt+p")
        self.chart.wait_for_motion(BARS, pictures=4)
        with self.chart.hurried():
            self.wait_for_bars(PURPLE)
            self.chart.wait_for_title("Rain by Week, 2025")

        xdotool("key", "alt+3")
        self.wait_for_bars(YELLOW)
        xdotool("key", "alt+1")
        self.wait_for_first_picture()
        self.close_at_rest()

    def test_the_scrubber_takes_over_from_a_glide(self):
        xdotool("key", "alt+5")
        self.chart.wait_for(lambda: self.chart.look(BARS) != self.first, "the glide")
        xdotool("mousemove", *self.chart.locate(0.3, 0.93), "mousedown", 1)
        time.sleep(0.2)
        xdotool("mousemove", *self.chart.locate(0.02, 0.93), "mouseup", 1)
        self.wait_for_first_picture()
        self.assertTrue(self.chart.wait_for_stillness(BARS) == self.first)
        self.close_at_rest()

    def test_a_hover_leaves_no_trace(self):
        for step in range(20):
            xdotool("mousemove", *self.chart.locate(0.2 + 0.02 * step, 0.7))
        self.chart.wait_for(lambda: self.chart.count(WHITE, BARS) > 1000, "a white bar")
        self.point_away()
        self.wait_for_first_picture()
        self.close_at_rest()

    def test_a_key_flings_it(self):
        self.chart.click(0.02, 0.5)
        xdotool("key", "Right")
        self.chart.wait_for(lambda: self.chart.look(BARS) != self.first, "the fling")
        self.chart.wait_for_stillness(BARS)
        xdotool("key", "Left", "Left")
        self.wait_for_first_picture()
        self.close_at_rest()

    def drag(self, start, end):
        xdotool("mousemove", *self.chart.locate(start, 0.5), "mousedown", 1)
        for step in range(1, 11):
            xdotool("mousemove", *self.chart.locate(start + (end - start) * step / 10, 0.5))
        xdotool("mouseup", 1)
        self.point_away()

    def test_a_drag_stays_and_one_beyond_the_start_springs_back(self):
        self.drag(0.7, 0.5)
        self.assertTrue(self.chart.wait_for_stillness(BARS) != self.first)
        for _ in range(3):
            self.drag(0.15, 0.9)
        self.wait_for_first_picture()
        self.close_at_rest()


class WithAnimationsOff(RainChart):
    ANIMATIONS = False


tap.main()
