// An async function that awaits wait_async(), as a script.

import GLib from 'gi://GLib';
import Gio from 'gi://Gio';
import Pierre from 'gi://Pierre?version=1.0';

import {assertEqual, runTests, test} from '../support/tap.js';
import {collect, watch} from './process.js';

Gio._promisify(Pierre.Timeline.prototype, 'wait_async');

// Lets the main loop run what is pending, promises included.
function idle() {
    return new Promise(resolve => GLib.idle_add(GLib.PRIORITY_LOW, () => resolve()));
}

async function playFrames(loop, count) {
    for (let frame = 0; frame < count; frame++) {
        loop.advance(50);
        await idle();
    }
}

async function cutscene(timeline, cancellable, log) {
    try {
        for (const [line, ms] of [['knock', 705], ['enter', 495], ['bow', 1000]]) {
            await timeline.wait_async(ms, cancellable);
            log.push(`${line} ${timeline.nowMs}`);
        }
    } catch (error) {
        log.push(error.matches(Gio.IOErrorEnum, Gio.IOErrorEnum.CANCELLED) ? 'cancelled' : error);
    } finally {
        log.push('curtain');
    }
}

// `cancel` gets an object with the only references to the loop, the group and the cancellable.
async function assertCancelledBy(cancel) {
    const game = {loop: Pierre.GameLoop.new(null, 10), cancellable: new Gio.Cancellable()};
    const log = [];
    game.group = game.loop.timeline.group();
    cutscene(game.group, game.cancellable, log);
    await playFrames(game.loop, 20);
    assertEqual(log, ['knock 750']);

    cancel(game);
    game.loop?.run_for(2000);
    await idle();
    assertEqual(log, ['knock 750', 'cancelled', 'curtain']);
}

test('a script goes on after the frame in which each wait ends', async () => {
    const loop = Pierre.GameLoop.new(null, 10), log = [];
    cutscene(loop.timeline, null, log);
    await playFrames(loop, 50);
    assertEqual(log, ['knock 750', 'enter 1250', 'bow 2250', 'curtain']);
});

test('a callback comes at the due time', () => {
    const timeline = new Pierre.Timeline(), log = [];
    timeline.wait_async(705, null, (source, result) => {
        log.push(source === timeline, source.wait_finish(result), source.nowMs);
    });
    timeline.advance(1000);
    assertEqual(log, [true, true, 705]);
});

test('a script runs on the real clock', async () => {
    const loop = Pierre.RealTimeLoop.new();
    loop.start();
    const begun = GLib.get_monotonic_time();
    await loop.timeline.wait_async(20, null);
    await loop.timeline.wait_async(30, null);
    loop.stop();
    assertEqual(GLib.get_monotonic_time() - begun >= 50e3, true);
});

test('a cancellable runs finally', () => assertCancelledBy(game => game.cancellable.cancel()));

test('cancelling its group runs finally', () => assertCancelledBy(game => game.group.cancel()));

test('a reset of its loop runs finally', () => assertCancelledBy(game => game.loop.reset()));

test('dropping the loop runs finally', () => assertCancelledBy(game => {
    game.loop = game.group = null;
    collect();
}));

test('a script that has ended holds nothing', async () => {
    const root = new Pierre.Timeline(), log = [];
    const alive = [group => group.cancel(), () => root.advance(705)].map(end => {
        const group = root.group();
        group.wait_async(705, null).catch(() => {}).finally(() => {
            group.cancel();
            log.push('curtain');
        });
        end(group);
        return watch(group);
    });
    await idle();
    collect();
    assertEqual([log.length, alive.map(isAlive => isAlive())], [2, [false, false]]);
});

await runTests();
