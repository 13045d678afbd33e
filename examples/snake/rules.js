// SPDX-License-Identifier: MIT

/** @typedef {{x: number, y: number}} Point */

export const COLUMNS = 22;
export const ROWS = 16;

const FIRST_LENGTH = 5;
const MAX_TURNS_AHEAD = 3;

/** @type {(a: Point, b: Point) => boolean} */
const same = (a, b) => a.x === b.x && a.y === b.y;

/** A game of Snake on a board whose edges wrap. It knows moves, and nothing of time. */
export class Game {
    /** @type {Point[]} The head comes first. */
    body = Array.from({length: FIRST_LENGTH}, (_, i) => ({x: 7 - i, y: ROWS / 2}));
    /** @type {Point} */
    heading = {x: 1, y: 0};
    /** @type {Point | undefined} There is none once the snake fills the board. */
    apple = {x: 15, y: ROWS / 2};
    over = false;

    /** @type {Point[]} Turns wait here, so that two quick ones within a move both count. */
    #turns = [];

    get score() {
        return this.body.length - FIRST_LENGTH;
    }

    /** @param {Point} heading */
    turn(heading) {
        const last = this.#turns.at(-1) ?? this.heading;
        const sideways = last.x * heading.x + last.y * heading.y === 0;

        if (sideways && this.#turns.length < MAX_TURNS_AHEAD)
            this.#turns.push(heading);
    }

    move() {
        this.heading = this.#turns.shift() ?? this.heading;

        const head = {
            x: (this.body[0].x + this.heading.x + COLUMNS) % COLUMNS,
            y: (this.body[0].y + this.heading.y + ROWS) % ROWS,
        };
        const eats = this.apple !== undefined && same(head, this.apple);
        const rest = eats ? this.body : this.body.slice(0, -1);

        this.over = rest.some(part => same(part, head));
        if (this.over)
            return;

        this.body = [head, ...rest];
        if (eats)
            this.#placeApple();
    }

    #placeApple() {
        const free = [...Array(COLUMNS * ROWS).keys()]
            .map(i => ({x: i % COLUMNS, y: Math.floor(i / COLUMNS)}))
            .filter(cell => !this.body.some(part => same(part, cell)));

        this.apple = free[Math.floor(Math.random() * free.length)];
        this.over = free.length === 0;
    }
}
