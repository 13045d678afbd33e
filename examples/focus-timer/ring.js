// SPDX-License-Identifier: MIT

import Cairo from 'cairo';

/** @import {Pomodoro} from './pomodoro.js' */

const THICKNESS = 14;
const TOP = -Math.PI / 2;

/** @type {Record<Pomodoro['phase'], [number, number, number]>} */
const COLORS = {focus: [0.93, 0.33, 0.27], break: [0.2, 0.82, 0.48]};

/**
 * Draws the time that is left as an arc, which shrinks clockwise towards the top.
 *
 * @param {Cairo.Context} cr
 * @param {number} width
 * @param {number} height
 * @param {Pomodoro} pomodoro
 */
export function drawRing(cr, width, height, {phase, countdown}) {
    const radius = (Math.min(width, height) - THICKNESS) / 2;

    cr.translate(width / 2, height / 2);
    cr.setLineWidth(THICKNESS);
    cr.setLineCap(Cairo.LineCap.ROUND);

    for (const [from, alpha] of [[0, 0.18], [countdown.fraction, 1]]) {
        cr.setSourceRGBA(...COLORS[phase], alpha);
        cr.arc(0, 0, radius, TOP + 2 * Math.PI * from, TOP + 2 * Math.PI);
        cr.stroke();
    }
}
