"""Plays Snake. The first apple lies straight ahead, and the edges wrap."""

import re
import sys
import time
from pathlib import Path

import tap
from desktop import DesktopTest, xdotool

COMMAND, sys.argv[1:] = sys.argv[1:], []

BOARD = (0, 0.25, 1, 1)


class Snake(DesktopTest):
    def setUp(self):
        super().setUp()
        self.snake = self.start(*COMMAND)

    def status(self):
        title = re.fullmatch(r"(.*) · Score (\d+) · (\S+) moves a second", self.snake.title())
        return title[1], int(title[2]), float(title[3])

    def wait_for_state(self, state):
        self.snake.wait_for(lambda: self.status()[0] == state, state)

    def close(self):
        self.snake.close()
        self.assertEqual(self.snake.output(), "")

    def test_eating_speeds_it_up(self):
        first_speed = self.status()[2]
        xdotool("key", "Right")
        self.snake.wait_for(lambda: self.status()[1] > 0, "a score")
        self.assertGreater(self.status()[2], first_speed)
        self.close()

    def test_pause_holds_through_key_repeat(self):
        xdotool("key", "Right")
        self.snake.wait_for_motion(BOARD, pictures=3)
        self.hold("space")
        self.wait_for_state("Paused")
        picture = self.snake.wait_for_stillness(BOARD)

        # The X server begins to repeat a key after 660 ms.
        time.sleep(1.5)
        self.assertTrue(self.snake.look(BOARD) == picture)

        xdotool("keyup", "space", "key", "space")
        self.wait_for_state("Snake")
        self.snake.wait_for_motion(BOARD, pictures=3)
        self.close()

    def test_pause_keeps_the_partial_interval(self):
        """It only ever runs for a quarter of its interval at a time, and still gets there."""

        def nudge():
            xdotool("key", "--delay", 0, "space", "sleep", 0.05, "key", "--delay", 0, "space")
            return self.status()[1] > 0

        self.snake.wait_for(nudge, "a score")
        self.wait_for_state("Paused")
        self.close()

    def test_game_over_and_restart(self):
        def coil():
            xdotool("key", "Up", "Left", "Down", "Right")
            return self.status()[0] == "Game Over"

        self.snake.wait_for(coil, "the snake bite itself")
        xdotool("key", "space")
        self.wait_for_state("Snake")
        self.snake.wait_for_motion(BOARD, pictures=3)
        self.close()


class StalledSnake(DesktopTest):
    def test_no_double_move_follows_a_stall(self):
        gjs, _, main = COMMAND
        snake = self.start(gjs, "-m", Path(__file__).with_name("time-snake-moves.js"), main)

        def read_moves_ms():
            return [float(line) for line in snake.output().splitlines()]

        def wait_for_moves(count):
            total = len(read_moves_ms()) + count
            snake.wait_for(lambda: len(read_moves_ms()) >= total, "a move")

        # There is no apple this way, so the interval stays at 200 ms. The stalls end at
        # different points of it.
        xdotool("key", "Up")
        wait_for_moves(1)
        for stall_s in 0.6, 0.64, 0.68, 0.72, 0.76:
            with snake.stalled():
                time.sleep(stall_s)
            wait_for_moves(3)
        snake.close()

        moves = read_moves_ms()
        gaps = [later - earlier for earlier, later in zip(moves, moves[1:])]
        after_stalls = sorted(gap for stall, gap in zip(gaps, gaps[1:]) if stall >= 600)
        self.assertGreaterEqual(len(after_stalls), 5)

        # A busy machine may hold a move back before it is printed, so one gap may look short.
        self.assertGreater(after_stalls[1], 150, after_stalls)


tap.main()
