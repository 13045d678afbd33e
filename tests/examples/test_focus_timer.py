"""Uses the focus timer, and reads its title, its ring and how often it wakes."""

import re
import sys
import time
from pathlib import Path

import tap
from desktop import DesktopTest, hearing_bells, xdotool

COMMAND, sys.argv[1:] = sys.argv[1:], []

TIME_OF_DAY = (0.35, 0.45, 0.65, 0.52)
NOTICE = (0.05, 0.89, 0.95, 0.97)
FOCUS_RED, BREAK_GREEN = 0xEE5445, 0x33D17A


class FocusTimer(DesktopTest):
    def open(self, **variables):
        self.timer = self.start_on_quick_clock(*COMMAND, **variables)
        self.timer.wait_for_title("25:00 · Focus 1 of 4 · Paused")
        self.timer.wait_for(lambda: self.timer.count(FOCUS_RED), "the ring")

    def seconds_left(self):
        minutes, seconds = self.timer.title().split()[0].split(":")
        return 60 * int(minutes) + int(seconds)

    def wait_for_state(self, state):
        self.timer.wait_for(lambda: self.timer.title().partition(" · ")[2] == state, state)

    def press(self, mnemonic, state):
        xdotool("key", f"alt+{mnemonic}")
        self.wait_for_state(state)

    def close(self):
        self.timer.activate()
        self.timer.close()
        self.assertEqual(self.timer.output(), "")

    def reopen(self, ahead_s, state):
        """Opens it again, with clocks that are that far ahead of the true ones."""
        self.timer = self.start_on_quick_clock(*COMMAND, ahead_s=ahead_s)
        self.wait_for_state(state)

    def read_notice(self):
        """Returns the picture of the notice, or None if it is blank."""
        self.timer.wait_for(lambda: self.timer.count(FOCUS_RED), "the ring")
        picture = self.timer.wait_for_stillness(NOTICE)
        return picture if picture != picture[:4] * (len(picture) // 4) else None

    def test_it_goes_on_after_it_was_closed(self):
        self.open()
        xdotool("key", "alt+b", "ctrl+a", "type", "10")
        began = time.time()
        self.press("s", "Focus 1 of 4")
        self.close()

        for minutes_later, state, minutes_left in (10, "Focus 1 of 4", 15), (28, "Break 1 of 4", 7):
            self.reopen(60 * minutes_later, state)
            missing_s = 60 * minutes_left - self.seconds_left()
            self.assertTrue(0 <= missing_s <= time.time() - began + 1, missing_s)
            self.timer.clean_up()

        self.reopen(3600, "Focus 2 of 4 · Paused")
        self.assertEqual(self.seconds_left(), 25 * 60)
        self.close()

    def open_old_file(self, name, closed_minutes, state):
        """The file is as 1.2 wrote it, but for its date."""
        date = f"'saved-at-us': <int64 {int(time.time() - 60 * closed_minutes) * 1_000_000}>"
        text = (Path(__file__).parent / "data" / name).read_text()
        path = Path(self.data_home, "focus-timer/state")
        path.parent.mkdir(exist_ok=True)
        path.write_text(re.sub(r"'saved-at-us': <int64 \d+>", date, text))
        self.reopen(0, state)

    def test_a_running_file_of_version_1_goes_on(self):
        for closed, state, minutes_left in (10, "Focus 2 of 4", 20), (33, "Break 2 of 4", 5):
            began = time.time()
            self.open_old_file("focus-timer-v1-running", closed, state)
            missing_s = 60 * minutes_left - self.seconds_left()
            self.assertTrue(0 <= missing_s <= time.time() - began + 2, missing_s)
            self.close()

    def test_a_paused_file_of_version_1_goes_on(self):
        self.open_old_file("focus-timer-v1-paused", 60, "Break 2 of 4 · Paused")
        self.assertEqual(self.seconds_left(), 200)
        self.press("k", "Focus 3 of 4 · Paused")
        self.assertEqual(self.seconds_left(), 40 * 60)
        self.close()

    def test_a_round_that_passes_while_it_is_closed_rings_no_bell(self):
        self.open()
        self.press("s", "Focus 1 of 4")
        self.close()

        with hearing_bells() as count_bells:
            self.reopen(86400, "Focus 2 of 4 · Paused")
            self.assertEqual(count_bells(), 0)

            self.press("s", "Focus 2 of 4")
            self.timer.clock.ahead_s += self.seconds_left()
            self.timer.wait_for(count_bells, "the bell")
        self.close()

    def test_a_pause_lasts_while_it_is_closed(self):
        self.open()
        self.press("s", "Focus 1 of 4")
        self.timer.hurry_to(self.timer.now() + 5)
        self.press("s", "Focus 1 of 4 · Paused")
        left = self.seconds_left()
        self.close()

        self.reopen(3600, "Focus 1 of 4 · Paused")
        self.assertEqual(self.seconds_left(), left)
        self.assertIsNone(self.read_notice())
        self.close()

    def test_it_says_when_it_starts_afresh(self):
        self.open()
        notices = [self.read_notice()]
        self.press("k", "Break 1 of 4")
        self.close()

        path = Path(self.data_home, "focus-timer/state")
        good = path.read_bytes()
        for damaged in (
            good[:len(good) // 2],
            b"\xff\0" * 100,
            good.replace(b"'break'", b"'nap'"),
            good.replace(b"'countdown'", b"'egg'"),
        ):
            path.write_bytes(damaged)
            self.open()
            notices.append(self.read_notice())
            self.assertIn(f"{path}: ", self.timer.output())
            self.assertEqual(path.with_suffix(".damaged").read_bytes(), damaged)
            self.timer.clean_up()

        self.assertNotIn(None, notices)
        self.assertEqual(len(set(notices)), 2)

    def test_it_says_when_it_cannot_save(self):
        Path(self.data_home, "focus-timer").touch()
        self.open()
        afresh = self.read_notice()
        self.press("s", "Focus 1 of 4")
        self.assertNotIn(self.read_notice(), (None, afresh))

    def test_it_counts_on_while_minimized(self):
        self.open()
        xdotool("key", "alt+f", "ctrl+a", "type", "0.1")
        xdotool("key", "alt+b", "ctrl+a", "type", "0.1")
        start = self.timer.now()
        self.press("s", "Focus 1 of 4")
        self.timer.minimize()

        self.timer.hurry_to(start + 5)
        self.wait_for_state("Break 1 of 4")
        self.assertGreaterEqual(self.timer.now() - start, 6)
        self.timer.hurry_to(start + 11)
        self.timer.wait_for_title("0:06 · Focus 2 of 4 · Paused")
        self.assertGreaterEqual(self.timer.now() - start, 12)
        self.close()

    def test_it_wakes_for_each_second_and_no_more(self):
        self.open()
        self.press("s", "Focus 1 of 4")
        self.timer.wait_for_calm(1.7)

        self.timer.minimize()
        self.timer.wait_for_calm(1.7)
        seen = set()
        self.timer.wait_for(
            lambda: seen.add(left := self.seconds_left()) or {left + 1, left + 2} <= seen,
            "three seconds in a row",
        )

        self.timer.activate()
        self.press("s", "Focus 1 of 4 · Paused")
        self.timer.wait_for_calm(0)
        self.close()

    def test_it_shows_the_present_straight_after_a_stall(self):
        self.open()
        self.press("s", "Focus 1 of 4")

        # Just after one second is shown, the next is not on its way.
        first = self.seconds_left()
        self.timer.wait_for(lambda: self.seconds_left() < first, "a second pass")
        with self.timer.stalled(extra_s=5):
            before = self.seconds_left()

        self.timer.wait_for(lambda: self.seconds_left() < before, "a later time")
        self.assertLessEqual(self.seconds_left(), before - 5)
        self.close()

    def test_pause_keeps_the_time_and_reset_gives_it_back(self):
        self.open()
        xdotool("key", "alt+f", "ctrl+a", "type", "2")
        xdotool("key", "Tab")
        self.timer.wait_for_title("2:00 · Focus 1 of 4 · Paused")
        self.timer.wait_for_stillness((0, 0.1, 1, 0.6))
        whole_ring = self.timer.count(FOCUS_RED)

        self.press("s", "Focus 1 of 4")
        self.timer.wait_for(lambda: self.timer.count(FOCUS_RED) < whole_ring, "the ring shrink")
        self.press("s", "Focus 1 of 4 · Paused")
        left = self.seconds_left()
        self.timer.hurry_to(self.timer.now() + 3)
        start = self.timer.now()
        self.press("s", "Focus 1 of 4")
        self.assertTrue(0 <= left - self.seconds_left() <= self.timer.now() - start + 1)

        xdotool("key", "alt+r")
        self.timer.wait_for_title("2:00 · Focus 1 of 4 · Paused")
        self.timer.wait_for(lambda: self.timer.count(FOCUS_RED) == whole_ring, "the whole ring")
        self.close()

    def test_the_fourth_break_is_long(self):
        self.open()
        for number, minutes in (1, 5), (2, 5), (3, 5), (4, 15):
            self.press("k", f"Break {number} of 4")
            self.assertIn(self.seconds_left(), range(60 * (minutes - 1), 60 * minutes + 1))
            self.timer.wait_for(lambda: self.timer.count(BREAK_GREEN), "a green ring")
            self.press("k", f"Focus {number % 4 + 1} of 4 · Paused")
        self.close()

    def test_the_time_of_day_changes_as_the_minute_turns(self):
        # A time zone in which that is ten seconds away.
        behind_s = int(time.time() + 10) % 60
        self.open(TZ=f"TEST+0:00:{behind_s:02}")

        def second():
            return (time.time() + self.timer.clock.ahead_s - behind_s) % 60

        before = self.timer.wait_for_stillness(TIME_OF_DAY)
        self.timer.hurry_to(self.timer.now() + 59 - second())
        self.timer.wait_for(lambda: self.timer.look(TIME_OF_DAY) != before, "the next minute")
        self.assertLess(second(), 30)
        self.close()


tap.main()
