// A timeline of 10,000 spawners with GJS handlers, beside a pure GJS loop.

import GLib from 'gi://GLib';
import Pierre from 'gi://Pierre?version=1.0';

const FRAME_MS = 1000 / 60;
const FRAMES = 120;

function measure(run) {
    const began = GLib.get_monotonic_time();
    for (let frame = 0; frame < FRAMES; frame++)
        run();
    return (GLib.get_monotonic_time() - began) / FRAMES;
}

function median(values) {
    return values.sort((a, b) => a - b)[Math.floor(values.length / 2)];
}

// Inside a function, because GJS runs top-level code many times slower.
function main() {
    GLib.random_set_seed(1);
    const intervals = Array.from({length: 10000}, () => GLib.random_double_range(500, 5000));
    const remaining = [...intervals];
    let ourEmits = 0, theirEmits = 0;
    const onOurEmit = () => void ourEmits++, onTheirEmit = () => void theirEmits++;

    const timeline = new Pierre.Timeline();
    for (const interval of intervals)
        timeline.every(interval).connect('emit', onOurEmit);

    function scan() {
        for (let index = 0; index < remaining.length; index++) {
            remaining[index] -= FRAME_MS;
            if (remaining[index] < 1e-6) {
                remaining[index] += intervals[index];
                onTheirEmit();
            }
        }
    }

    const rounds = Array.from({length: 24},
        () => [measure(() => timeline.advance(FRAME_MS)), measure(scan)]).slice(3);
    if (ourEmits !== theirEmits)
        throw new Error(`${ourEmits} emits against ${theirEmits}`);

    const ratio = median(rounds.map(([ours, theirs]) => ours / theirs));
    const baseline = median(rounds.map(([, theirs]) => theirs)).toFixed(0);
    const result = ratio > 1 ? `${ratio.toFixed(1)}× slower` : `${(1 / ratio).toFixed(1)}× faster`;
    print(`| Timeline of 10,000 from GJS | a GJS loop: ${baseline} µs a frame ` +
        `| ${result} | none | |`);
}

main();
