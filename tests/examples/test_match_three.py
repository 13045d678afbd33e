"""Checks the rules of the match-three game, and plays it against a copy of them."""

import array
import itertools
import random
import sys
import unittest
from pathlib import Path

import tap
from desktop import DesktopTest, xdotool

COMMAND, sys.argv[1:] = sys.argv[1:], []

sys.path.append(str(Path(COMMAND[-1]).parent))
import rules  # noqa: E402
from rules import CELLS, MOVES, SIZE  # noqa: E402

GEM_COLORS = [0xEB3351, 0x3385FF, 0x28C270, 0xFFCC33, 0xB866F5, 0xFF8533]
SQUARE_COLORS = {0x1E1E33, 0x28283D}
NEW_GAME = (0.12, 0.045)
STUCK = {(x, y): (x + y) % 3 for x, y in CELLS}


def new_game(seed, board=None):
    game = rules.Game(random.Random(seed))
    game.board = board or game.board
    return game


def play(game, a, b):
    """Makes a whole move. Returns how many times it cleared, and whether it then shuffled."""
    assert game.swap(a, b)
    cascade = 0
    while matches := rules.find_matches(game.board):
        game.clear(matches, cascade := cascade + 1)
    game.moves_left -= 1
    if stuck := game.moves_left > 0 and not rules.find_move(game.board):
        game.shuffle()
    return cascade, stuck


def find_seed(wanted):
    """Returns the first seed whose first move has such an outcome."""
    for seed in itertools.count():
        game = new_game(seed)
        if wanted(*play(game, *rules.find_move(game.board))):
            return seed


class Rules(unittest.TestCase):
    def test_lines_of_three_or_more_match(self):
        row, column = {(x, 6) for x in range(3, 7)}, {(6, y) for y in range(4, 7)}
        for cells in row, column, row | column:
            self.assertEqual(rules.find_matches(STUCK | dict.fromkeys(cells, 5)), cells)

    def test_pairs_bends_and_lines_round_the_edge_do_not(self):
        for cells in [(0, 0), (1, 0)], [(0, 0), (1, 0), (1, 1)], [(5, 0), (6, 0), (0, 0)]:
            self.assertEqual(rules.find_matches(STUCK | dict.fromkeys(cells, 5)), set())

    def test_a_deal_has_a_move_and_no_match(self):
        for seed in range(50):
            board = new_game(seed).board
            self.assertFalse(rules.find_matches(board))
            self.assertTrue(rules.find_matches(rules.swapped(board, *rules.find_move(board))))

    def test_only_a_swap_that_matches_is_made(self):
        board = STUCK | dict.fromkeys([(0, 0), (1, 0), (2, 1)], 5)
        game = new_game(0, dict(board))
        self.assertFalse(game.swap((5, 5), (5, 6)))
        self.assertEqual(game.board, board)
        self.assertTrue(game.swap((2, 0), (2, 1)))
        self.assertEqual(rules.find_matches(game.board), {(0, 0), (1, 0), (2, 0)})

    def test_gems_fall_into_gaps_and_cascades_score_more(self):
        game = new_game(0, STUCK)
        origins = game.clear({(2, 1), (2, 3), (2, 4)}, cascade=2)
        self.assertEqual([origins[2, y][1] for y in range(SIZE)], [-3, -2, -1, 0, 2, 5, 6])
        self.assertEqual([game.board[2, y] for y in (3, 4)], [STUCK[2, 0], STUCK[2, 2]])
        self.assertTrue(all(origins[cell] == cell for cell in CELLS if cell[0] != 2))
        self.assertEqual(game.score, 60)

    def test_a_shuffle_frees_a_stuck_board_with_the_same_gems(self):
        self.assertIsNone(rules.find_move(STUCK))
        game = new_game(0, STUCK)
        origins = game.shuffle()
        self.assertEqual(sorted(origins.values()), CELLS)
        self.assertEqual(game.board, {cell: STUCK[origins[cell]] for cell in CELLS})
        self.assertFalse(rules.find_matches(game.board))
        self.assertIsNotNone(rules.find_move(game.board))


class Window(DesktopTest):
    def open(self, seed=0, animations=True):
        settings = Path(self.data_home, "gtk-4.0/settings.ini")
        settings.parent.mkdir()
        settings.write_text(f"[Settings]\ngtk-enable-animations={int(animations)}\n")
        self.game = new_game(seed)
        self.table = self.start_on_quick_clock(
            *COMMAND, f"--seed={seed}", XDG_CONFIG_HOME=self.data_home
        )
        self.table.wait_for(lambda: "Score" in self.table.title(), "the deal")
        self.find_board()
        self.wait_until_settled()

    def find_board(self):
        """The theme decides how much of the window is header bar and border."""

        def find_squares():
            return [i for i, color in enumerate(self.read_pixels()) if color in SQUARE_COLORS]

        (self.left, self.top), (right, _) = self.table.locate(0, 0), self.table.locate(1, 1)
        self.stride = right - self.left
        squares = self.table.wait_for(find_squares, "the board")
        self.corner = squares[0] % self.stride, squares[0] // self.stride
        self.side = (squares[-1] % self.stride + 1 - self.corner[0]) // SIZE

    def read_pixels(self):
        pixels = bytearray(self.table.look())
        pixels[3::4] = bytes(len(pixels) // 4)
        return array.array("I", pixels)

    def find_center(self, cell):
        return [start + int((at + 0.5) * self.side) for start, at in zip(self.corner, cell)]

    def shows_the_board(self):
        pixels = self.read_pixels()
        centers = {cell: self.find_center(cell) for cell in CELLS}
        colors = {cell: pixels[y * self.stride + x] for cell, (x, y) in centers.items()}
        return colors == {cell: GEM_COLORS[kind] for cell, kind in self.game.board.items()}

    def is_between_rows(self):
        """Tells whether any gem lies across the line between two rows."""
        pixels = self.read_pixels()
        places = (self.find_center((x, y + 0.5)) for x, y in CELLS if y < SIZE - 1)
        return any(pixels[y * self.stride + x] in GEM_COLORS for x, y in places)

    def title(self, news=""):
        left = self.game.moves_left
        moves = {0: "Game over", 1: "Last move"}.get(left, f"{left} moves left")
        return f"{news}Score {self.game.score} · {moves}"

    def wait_until_settled(self, news=""):
        self.table.wait_for_title(self.title(news))
        self.table.wait_for(self.shows_the_board, "the gems that the rules have")

    def point(self, cell):
        x, y = self.find_center(cell)
        return "mousemove", self.left + x, self.top + y

    def click(self, a, b):
        xdotool(*self.point(a), "click", 1, *self.point(b), "click", 1)

    def drag(self, a, b):
        xdotool(*self.point(a), "mousedown", 1, *self.point(b), "mouseup", 1)

    def type(self, a, b):
        """The cursor must be where it starts, at the top left."""
        xdotool("key", "Left", "Up", *["Right"] * a[0], *["Down"] * a[1], "space")
        xdotool("key", "Right" if b[0] > a[0] else "Down")

    def begin_move(self, how):
        move = rules.find_move(self.game.board)
        how(*move)
        return "Shuffled · " if play(self.game, *move)[1] else ""

    def close(self):
        self.table.close()
        self.assertEqual(self.table.output(), "")

    def test_a_match_scores_and_settles_by_key_click_and_drag(self):
        self.open(find_seed(lambda cascade, _: cascade > 1))
        for how in self.type, self.click, self.drag:
            self.wait_until_settled(self.begin_move(how))
        self.assertRegex(self.table.title(), rf"Score [1-9]\d+ · {MOVES - 3} moves left")
        self.close()

    def test_a_picked_gem_can_still_be_dragged(self):
        self.open()
        xdotool(*self.point(rules.find_move(self.game.board)[0]), "click", 1)
        self.wait_until_settled(self.begin_move(self.drag))
        self.close()

    def test_a_swap_without_a_match_goes_back(self):
        self.open()
        board = self.game.board
        a, b = next(
            (a, b)
            for a, b in (((x, 0), (x, 1)) for x in range(SIZE))
            if board[a] != board[b] and not rules.find_matches(rules.swapped(board, a, b))
        )
        self.click(a, b)
        self.wait_until_settled("No match · ")
        self.close()

    def test_a_stuck_board_is_shuffled(self):
        self.open(find_seed(lambda _, stuck: stuck))
        self.wait_until_settled(self.begin_move(self.click))
        self.assertRegex(self.table.title(), "^Shuffled")
        self.close()

    def test_it_does_not_wake_while_still(self):
        self.open()
        self.table.wait_for_calm(0, seconds=1)
        self.wait_until_settled(self.begin_move(self.type))
        self.table.wait_for_calm(0)
        self.close()

    def test_a_new_game_cuts_a_deal_short(self):
        self.open()
        with self.table.stalled():
            xdotool("mousemove", *self.table.locate(*NEW_GAME), "click", "--repeat", 2, 1)
        for _ in range(2):
            self.game = rules.Game(self.game.dice)
        self.table.wait_for(self.shows_the_board, "the third deal")
        self.wait_until_settled()
        self.wait_until_settled(self.begin_move(self.click))
        self.close()

    def test_closing_in_mid_animation_is_clean(self):
        self.open()

        # The stall has it find the move and the request to close together.
        with self.table.stalled():
            self.begin_move(self.type)
            xdotool("key", "alt+F4")
        self.close()

    def test_a_whole_game_without_animations(self):
        self.open(animations=False)
        while self.game.moves_left:
            title = self.title(self.begin_move(self.click))
            self.table.wait_for(
                lambda: self.assertFalse(self.is_between_rows()) or self.table.title() == title,
                repr(title),
            )
        self.assertRegex(self.table.title(), "Game over$")
        self.table.wait_for(lambda: not self.table.count(GEM_COLORS[0]), "the banner dim the gems")

        xdotool("key", "alt+n")
        self.game = rules.Game(self.game.dice)
        self.wait_until_settled()
        self.close()


tap.main()
