// SPDX-License-Identifier: MIT

import Pierre from 'gi://Pierre?version=1.0';

export const ROUNDS = 4;
const LONG_BREAK_FACTOR = 3;

/**
 * Rounds of focus, each followed by a break. A break begins by itself, and a focus waits for you.
 *
 * It runs on the real clock and knows no window, so minimizing one makes no difference.
 */
export class Pomodoro {
    /** @type {'focus' | 'break'} */
    phase = 'focus';
    round = 1;

    loop = new Pierre.RealTimeLoop();
    countdown = this.loop.timeline.after(0);

    /** The loop sleeps between these. They start along with the countdown, to stay in step. */
    #seconds = this.loop.timeline.every(1000);
    #getLengthMs;
    #onChanged;

    /**
     * @param {(phase: 'focus' | 'break') => number} getLengthMs
     * @param {() => void} onChanged called whenever there is something new to show
     */
    constructor(getLengthMs, onChanged) {
        this.#getLengthMs = getLengthMs;
        this.#onChanged = onChanged;
        this.#rewind();

        this.countdown.connect('timeout', () => this.skip());
        this.#seconds.connect('emit', onChanged);
    }

    /** @param {boolean} running */
    setRunning(running) {
        if (running)
            this.loop.start();
        else
            this.loop.stop();
        this.#onChanged();
    }

    /** Goes back to the start of this phase, and waits there. */
    reset() {
        this.loop.stop();
        this.#rewind();
        this.#onChanged();
    }

    /** Goes on to the next phase. */
    skip() {
        if (this.phase === 'focus') {
            this.phase = 'break';
            this.#rewind();
            this.setRunning(true);
        } else {
            this.phase = 'focus';
            this.round = this.round % ROUNDS + 1;
            this.reset();
        }
    }

    #rewind() {
        const factor = this.phase === 'break' && this.round === ROUNDS ? LONG_BREAK_FACTOR : 1;

        this.countdown.duration_ms = factor * this.#getLengthMs(this.phase);
        this.countdown.restart();
        this.#seconds.restart();
    }
}
