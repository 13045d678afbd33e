// SPDX-License-Identifier: MIT

import GLib from 'gi://GLib';
import Pierre from 'gi://Pierre?version=1.0';

export const ROUNDS = 4;
export const MIN_MINUTES = 0.1;
export const MAX_MINUTES = {focus: 180, break: 60};

/** The phase, the round, the minutes of a focus and of a break, and the state of the loop. */
export const STATE_TYPE = '(sudda{sv})';

const LONG_BREAK_FACTOR = 3;

/** @typedef {'focus' | 'break'} Phase */

/**
 * Rounds of focus, each followed by a break. A break begins by itself, and a focus waits for you.
 *
 * It runs on the real clock and knows no window, so minimizing one makes no difference.
 */
export class Pomodoro {
    /** @type {Phase} */
    phase = 'focus';
    round = 1;
    minutes = {focus: 25, break: 5};

    loop = new Pierre.RealTimeLoop();

    /** The loop sleeps between its notifications, and saves it because it has a name. */
    countdown = new Pierre.Timer({member_name: 'countdown', notify_every_ms: 1000, paused: true});

    /** Called after any change but the passing of time. */
    onChanged = () => {};

    constructor() {
        this.#rewind();
        this.countdown.connect('timeout', () => this.skip(this.countdown.get_late_ms()));
        this.loop.timeline.add(this.countdown);
        this.loop.start();
    }

    get running() {
        return !this.countdown.paused;
    }

    /** @param {boolean} running */
    setRunning(running) {
        this.countdown.paused = !running;
        this.onChanged();
    }

    /**
     * @param {Phase} phase
     * @param {number} minutes
     */
    setMinutes(phase, minutes) {
        this.minutes[phase] = minutes;
        if (phase === this.phase)
            this.#rewind();
        this.onChanged();
    }

    /** Goes back to the start of this phase, and waits there. */
    reset() {
        this.countdown.paused = true;
        this.#rewind();
        this.onChanged();
    }

    /**
     * Goes on to the next phase.
     *
     * @param {number} lateMs how long ago this one ended, as it may have while the app was closed
     */
    skip(lateMs = 0) {
        if (this.phase === 'focus') {
            this.phase = 'break';
            this.#rewind(Math.floor(lateMs / 1000) * 1000);

            // The whole break may have passed as well.
            if (this.countdown.remaining_ms === 0)
                this.skip();
            else
                this.setRunning(true);
        } else {
            this.phase = 'focus';
            this.round = this.round % ROUNDS + 1;
            this.reset();
        }
    }

    /** The loop adds the time of day, so a state does not go stale as the countdown runs. */
    saveState() {
        const {Variant} = GLib;

        return Variant.new_tuple([
            Variant.new_string(this.phase),
            Variant.new_uint32(this.round),
            Variant.new_double(this.minutes.focus),
            Variant.new_double(this.minutes.break),
            this.loop.save_state(),
        ]);
    }

    /**
     * Throws if the state is damaged, and then changes nothing.
     *
     * @param {GLib.Variant} state
     */
    restoreState(state) {
        const [phase] = state.get_child_value(0).get_string();
        const round = state.get_child_value(1).get_uint32();
        const [focus, rest] = [2, 3].map(index => state.get_child_value(index).get_double());
        const minutesFit =
            Math.min(focus, rest) >= MIN_MINUTES &&
            focus <= MAX_MINUTES.focus && rest <= MAX_MINUTES.break;

        if (phase !== 'focus' && phase !== 'break' || round < 1 || round > ROUNDS || !minutesFit)
            throw new Error('The phase, the round or a length is out of range');

        this.loop.restore_state(state.get_child_value(4));
        Object.assign(this, {phase, round, minutes: {focus, break: rest}});
    }

    /** @param {number} spentMs */
    #rewind(spentMs = 0) {
        const factor = this.phase === 'break' && this.round === ROUNDS ? LONG_BREAK_FACTOR : 1;
        const lengthMs = factor * Math.round(this.minutes[this.phase] * 60) * 1000;

        this.countdown.duration_ms = lengthMs;
        this.countdown.remaining_ms = Math.max(lengthMs - spentMs, 0);
    }
}
