// SPDX-License-Identifier: MIT

import {COLUMNS, ROWS} from './rules.js';

/** @import Cairo from 'cairo' */
/** @import {Game, Point} from './rules.js' */

/**
 * @param {Cairo.Context} cr
 * @param {Point} center
 * @param {number} radius
 */
function fillCircle(cr, {x, y}, radius) {
    cr.arc(x, y, radius, 0, 2 * Math.PI);
    cr.fill();
}

/** @param {Cairo.Context} cr */
function drawLawn(cr) {
    for (let y = 0; y < ROWS; y++) {
        for (let x = 0; x < COLUMNS; x++) {
            const shade = (x + y) % 2 * 0.02;

            cr.setSourceRGB(0.07 + shade, 0.15 + shade, 0.13 + shade);
            cr.rectangle(x - 0.5, y - 0.5, 1.05, 1.05);
            cr.fill();
        }
    }
}

/**
 * @param {Cairo.Context} cr
 * @param {Point} apple
 */
function drawApple(cr, {x, y}) {
    cr.setSourceRGB(0.93, 0.2, 0.23);
    fillCircle(cr, {x, y}, 0.38);
    cr.setSourceRGB(0.56, 0.94, 0.64);
    fillCircle(cr, {x: x + 0.12, y: y - 0.38}, 0.12);
}

/**
 * @param {Cairo.Context} cr
 * @param {Game} game
 */
function drawSnake(cr, {body, heading}) {
    for (const [i, part] of [...body.entries()].reverse()) {
        const next = body[i - 1] ?? part;
        const wraps = Math.hypot(next.x - part.x, next.y - part.y) > 1;
        const along = i / body.length;
        const radius = 0.44 - 0.14 * along;

        cr.setSourceRGB(0.56 - 0.42 * along, 0.94 - 0.3 * along, 0.5 + 0.05 * along);
        cr.setLineWidth(2 * radius);
        cr.moveTo(part.x, part.y);
        if (!wraps)
            cr.lineTo(next.x, next.y);
        cr.stroke();
        fillCircle(cr, part, radius);
    }

    cr.setSourceRGB(0.05, 0.1, 0.1);
    for (const side of [-0.2, 0.2]) {
        fillCircle(cr, {
            x: body[0].x + 0.12 * heading.x + side * heading.y,
            y: body[0].y + 0.12 * heading.y + side * heading.x,
        }, 0.09);
    }
}

/**
 * @param {Cairo.Context} cr
 * @param {number} width
 * @param {number} height
 * @param {Game} game
 */
export function drawBoard(cr, width, height, game) {
    cr.scale(width / COLUMNS, height / ROWS);
    cr.translate(0.5, 0.5);

    drawLawn(cr);
    if (game.apple)
        drawApple(cr, game.apple);
    drawSnake(cr, game);
}
