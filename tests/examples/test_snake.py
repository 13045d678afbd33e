"""Plays Snake. The first apple lies straight ahead, and the edges wrap."""

import re
import sys
import time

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


tap.main()
