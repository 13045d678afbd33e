"""Uses the chess clock, and reads its title and its progress bars."""

import sys
import time

import tap
from desktop import DesktopTest, xdotool

COMMAND, sys.argv[1:] = sys.argv[1:], []

WHITE, BLACK = (0.05, 0.25, 0.45, 0.8), (0.55, 0.25, 0.95, 0.8)
WHITE_DIGITS = (0.1, 0.35, 0.4, 0.65)
BAR_ORANGE = 0xFF7800
FLAG_RED = 0xC01C28


class ChessClock(DesktopTest):
    def setUp(self):
        super().setUp()
        self.clock = self.start_on_quick_clock(*COMMAND)
        self.clock.wait_for_title("Black Starts the Clock")

    def enter(self, mnemonic, value):
        xdotool("key", f"alt+{mnemonic}", "ctrl+a", "type", value)

    def end_turn(self, title):
        xdotool("key", "space")
        self.clock.wait_for_title(title)

    def close(self):
        self.clock.close()
        self.assertEqual(self.clock.output(), "")

    def test_clicks_take_turns(self):
        self.clock.click(0.75, 0.5)
        self.clock.wait_for_title("Move 1: White")

        # It is not Black's turn, so the first of these clicks does nothing.
        self.clock.click(0.75, 0.5)
        self.clock.click(0.25, 0.5)
        self.clock.wait_for_title("Move 1: Black")
        self.end_turn("Move 2: White")
        self.close()

    def test_only_the_movers_time_runs_and_a_move_earns_the_increment(self):
        self.enter("m", "2")
        self.enter("i", "180")
        self.end_turn("Move 1: White")
        self.clock.wait_for(lambda: self.clock.count(BAR_ORANGE, WHITE), "White's bar grow")
        self.assertEqual(self.clock.count(BAR_ORANGE, BLACK), 0)

        self.end_turn("Move 1: Black")
        self.clock.wait_for(lambda: self.clock.count(BAR_ORANGE, BLACK), "Black's bar grow")
        self.assertEqual(self.clock.count(BAR_ORANGE, WHITE), 0)
        self.close()

    def test_pause_stops_time_and_turns(self):
        self.end_turn("Move 1: White")
        xdotool("key", "alt+p")
        self.clock.wait_for_title("Paused")
        picture = self.clock.wait_for_stillness(WHITE)

        xdotool("key", "space", "sleep", 1.5)
        self.assertTrue(self.clock.look(WHITE) == picture)
        xdotool("key", "alt+p")
        self.clock.wait_for_title("Move 1: White")
        self.clock.wait_for_motion(WHITE, pictures=3)
        self.close()

    def test_it_sleeps_between_seconds(self):
        self.end_turn("Move 1: White")
        self.clock.wait_for_calm(1.7)
        self.clock.wait_for_motion(WHITE, pictures=3)
        self.close()

    def test_the_last_seconds_show_tenths(self):
        """Whole seconds would give seven pictures."""
        self.enter("m", "0.1")
        self.end_turn("Move 1: White")
        self.clock.wait_for_motion(WHITE_DIGITS, pictures=15)
        self.close()

    def test_a_move_after_the_time_ran_out_in_a_stall_is_too_late(self):
        self.enter("m", "0.1")
        self.end_turn("Move 1: White")
        self.hold("space")
        time.sleep(0.3)
        with self.clock.stalled(extra_s=6):
            xdotool("keyup", "space", "sleep", 0.1)
        self.clock.wait_for_title("White Is Out of Time")
        self.close()

    def test_a_flag_falls_while_minimized(self):
        self.enter("m", "0.1")
        start = self.clock.now()
        self.end_turn("Move 1: White")
        self.clock.minimize()
        self.clock.hurry_to(start + 5)
        self.clock.wait_for_title("White Is Out of Time")
        self.assertGreaterEqual(self.clock.now() - start, 6)

        self.clock.activate()
        self.clock.wait_for(lambda: self.clock.count(FLAG_RED, WHITE), "White's side turn red")

        xdotool("key", "alt+n")
        self.clock.wait_for_title("Black Starts the Clock")
        self.clock.wait_for(lambda: not self.clock.count(FLAG_RED, WHITE), "the red go")
        self.close()


tap.main()
