# SPDX-License-Identifier: MIT
"""The rules of the game, which know nothing of time or drawing."""

import random

SIZE, KINDS, MOVES = 7, 6, 20
CELLS = [(x, y) for x in range(SIZE) for y in range(SIZE)]

Cell = tuple[int, int]
Board = dict[Cell, int]


def find_matches(board: Board) -> set[Cell]:
    rows = [[(x + i, y) for i in range(3)] for x, y in CELLS if x + 2 < SIZE]
    lines = rows + [[(y, x) for x, y in row] for row in rows]
    return {cell for a, b, c in lines if board[a] == board[b] == board[c] for cell in (a, b, c)}


def swapped(board: Board, a: Cell, b: Cell) -> Board:
    return board | {a: board[b], b: board[a]}


def find_move(board: Board) -> tuple[Cell, Cell] | None:
    pairs = (((x, y), b) for x, y in CELLS for b in ((x + 1, y), (x, y + 1)) if b in board)
    return next((pair for pair in pairs if find_matches(swapped(board, *pair))), None)


class Game:
    def __init__(self, dice: random.Random) -> None:
        self.dice, self.score, self.moves_left = dice, 0, MOVES
        self.board = {cell: index % KINDS for index, cell in enumerate(CELLS)}
        self.shuffle()

    def swap(self, a: Cell, b: Cell) -> bool:
        """Swaps two neighbours, if that makes a match."""
        if legal := bool(find_matches(board := swapped(self.board, a, b))):
            self.board = board
        return legal

    def clear(self, matches: set[Cell], cascade: int) -> dict[Cell, Cell]:
        """Scores and refills. Returns where each gem came from: a new one, from above the board."""
        self.score += 10 * len(matches) * cascade
        origins: dict[Cell, Cell] = {}
        for x in range(SIZE):
            column = [(x, y) for y in range(-SIZE, SIZE) if (x, y) not in matches]
            origins |= {(x, y): origin for y, origin in enumerate(column[-SIZE:])}
        new = {cell: self.dice.randrange(KINDS) for cell in origins.values() if cell[1] < 0}
        self.board = {cell: (self.board | new)[origin] for cell, origin in origins.items()}
        return origins

    def shuffle(self) -> dict[Cell, Cell]:
        """Leaves a move but no match. Returns where each gem came from."""
        while True:
            origins = dict(zip(CELLS, self.dice.sample(CELLS, len(CELLS))))
            board = {cell: self.board[origin] for cell, origin in origins.items()}
            if not find_matches(board) and find_move(board):
                self.board = board
                return origins
