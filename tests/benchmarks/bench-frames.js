// What a frame at 60 Hz costs from GJS, with many repeating timers of 0.5 to 5 seconds.
//
// The baseline is a plain loop over a typed array of the times left, which calls a function for
// each timer that is due. A timer set has sparse ids, and its handler calls such a function for
// each id; a spawner has one as its handler. The two sides run in turn, and must have counted the
// same. The figure is the median of the rounds' ratios of elapsed time.

import GLib from 'gi://GLib';
import Pierre from 'gi://Pierre?version=1.0';

const FRAME_MS = 1000 / 60;
const FRAMES = 120;

/** @typedef {(id: unknown) => void} OnDue */
/** @typedef {(intervals: Float64Array, onDue: OnDue) => () => void} SetUp */

/**
 * It takes all that it needs as arguments, since a closure's variables would slow the loop.
 *
 * @param {Float64Array} remaining
 * @param {Float64Array} intervals
 * @param {number} frameMs
 * @param {OnDue} onDue
 */
function scan(remaining, intervals, frameMs, onDue) {
    for (let index = 0; index < remaining.length; index++) {
        remaining[index] -= frameMs;
        if (remaining[index] < 1e-6) {
            remaining[index] += intervals[index];
            onDue(index);
        }
    }
}

/** @type {SetUp} */
function inAnArray(intervals, onDue) {
    const remaining = intervals.slice();

    return () => scan(remaining, intervals, FRAME_MS, onDue);
}

/** @type {SetUp} */
function asSpawners(intervals, onDue) {
    const timeline = new Pierre.Timeline();
    for (const interval of intervals)
        timeline.every(interval).connect('emit', onDue);

    return () => timeline.advance(FRAME_MS);
}

/** @type {SetUp} */
function inASet(intervals, onDue) {
    const set = new Pierre.TimerSet();
    intervals.forEach((ms, index) => set.start_repeating(Math.imul(index, 2654435761) >>> 0, ms));
    set.connect('due', () => {
        const ids = set.get_due();
        for (let index = 0; index < ids.length; index++)
            onDue(ids[index]);
    });

    return () => void set.tick(FRAME_MS);
}

/**
 * @param {() => void} runFrame
 * @returns {number} microseconds a frame
 */
function measure(runFrame) {
    const began = GLib.get_monotonic_time();
    for (let frame = 0; frame < FRAMES; frame++)
        runFrame();
    return (GLib.get_monotonic_time() - began) / FRAMES;
}

/** @param {number[]} values */
function median(values) {
    return values.sort((a, b) => a - b)[Math.floor(values.length / 2)];
}

/**
 * @param {string} what
 * @param {SetUp} setUp
 * @param {number} size
 * @param {number} [target] how many times faster it should be
 */
function race(what, setUp, size, target) {
    GLib.random_set_seed(1);
    const intervals = Float64Array.from({length: size}, () => GLib.random_double_range(500, 5000));
    let ourCount = 0, theirCount = 0;
    const runOurs = setUp(intervals, () => void ourCount++);
    const runTheirs = inAnArray(intervals, () => void theirCount++);

    const rounds = Array.from({length: 44}, () => [measure(runOurs), measure(runTheirs)]).slice(3);
    if (ourCount !== theirCount || ourCount === 0)
        throw new Error(`${ourCount} were due against ${theirCount}`);

    const speedup = median(rounds.map(([ours, theirs]) => theirs / ours));
    const baseline = median(rounds.map(([, theirs]) => theirs)).toFixed(0);
    const [factor, way] = speedup < 1 ? [1 / speedup, 'slower'] : [speedup, 'faster'];
    const verdict = target && speedup >= target ? 'met' : '**missed**';
    const judged = target ? `≥ ${target}× faster | ${verdict}` : 'none |';
    print(`| ${what}, from GJS | a plain GJS loop: ${baseline} µs a frame ` +
        `| ${factor.toFixed(1)}× ${way} | ${judged} |`);
}

/** @type {Record<string, () => void>} */
const ROWS = {
    'set': () => race('TimerSet of 10,000', inASet, 10000, 2),
    'large-set': () => race('TimerSet of 100,000', inASet, 100000, 2),
    'spawners': () => race('Timeline of 10,000 spawners', asSpawners, 10000),
};

// One row for each process: a loop that has called several functions is compiled to slower code.
ROWS[ARGV[0]]();
