"""Works the tick scope's controls, and watches its four balls."""

import sys

import tap
from desktop import DesktopTest, xdotool

COMMAND, sys.argv[1:] = sys.argv[1:], []

MANUAL, INTERVAL, ANIMATION, ACCUMULATOR = (
    (0.02 + column * 0.2425, 0.28, 0.25 + column * 0.2425, 0.6) for column in range(4)
)
BALLS = (0, 0.28, 1, 0.6)
STALL_RED = 0x991926


class TickScope(DesktopTest):
    def setUp(self):
        super().setUp()
        self.scope = self.start(*COMMAND)
        self.scope.wait_for_title("Tick Scope")
        self.scope.wait_for_motion(ANIMATION)

    def close(self):
        self.scope.close()
        self.assertEqual(self.scope.output(), "")

    def test_only_the_manual_ball_waits(self):
        self.scope.wait_for_motion(INTERVAL)
        self.scope.wait_for_motion(ACCUMULATOR)
        before = self.scope.wait_for_stillness(MANUAL)

        xdotool("key", "alt+m")
        self.scope.wait_for(lambda: self.scope.look(MANUAL) != before, "the manual ball move")
        self.close()

    def test_time_scale_stops_and_starts_the_balls(self):
        xdotool("key", "alt+t", "Home")
        self.scope.wait_for_stillness(BALLS)

        xdotool("key", "End")
        for lane in INTERVAL, ANIMATION, ACCUMULATOR:
            self.scope.wait_for_motion(lane)
        self.close()

    def test_rate_decides_the_length_of_a_step(self):
        start = self.scope.wait_for_stillness(MANUAL)
        xdotool("key", "alt+r", "Home", "alt+m")
        self.scope.wait_for(lambda: self.scope.look(MANUAL) != start, "the manual ball move")
        long_step = self.scope.wait_for_stillness(MANUAL)
        self.close()

        self.setUp()
        xdotool("key", "alt+r", "End", "alt+m")
        self.scope.wait_for(lambda: self.scope.look(MANUAL) != start, "the manual ball move")
        self.assertTrue(self.scope.wait_for_stillness(MANUAL) != long_step)
        self.close()

    def test_interpolation_moves_only_the_accumulators_ball(self):
        xdotool("key", "alt+t", "Home", "alt+r", "Home")
        self.scope.wait_for_stillness(BALLS)
        interval, accumulator = self.scope.look(INTERVAL), self.scope.look(ACCUMULATOR)

        xdotool("key", "alt+i")
        self.scope.wait_for(lambda: self.scope.look(ACCUMULATOR) != accumulator, "the ball move")
        self.assertTrue(self.scope.look(INTERVAL) == interval)
        self.close()

    def test_stalls_show_in_the_plots(self):
        self.assertEqual(self.scope.count(STALL_RED), 0)
        xdotool("key", "alt+s")
        self.scope.wait_for(lambda: self.scope.count(STALL_RED), "a stall")
        xdotool("key", "alt+s")
        self.scope.wait_for(lambda: not self.scope.count(STALL_RED), "the stall scroll away")
        self.close()


tap.main()
