// The real-time loop's slack, suspends and saves, countdowns, groups and the present.

import GLib from 'gi://GLib';
import Pierre from 'gi://Pierre?version=1.0';

import {assertEqual, assertThrows, runTests, test} from '../support/tap.js';
import {collect, runUntil, watch} from './process.js';

const HOUR_MS = 3_600_000;

function suspendForAnHour() {
    GLib.setenv('SLEPT_S', String(Number(GLib.getenv('SLEPT_S')) + 3600), true);
}

function makeLoop(properties = {}) {
    const loop = new Pierre.RealTimeLoop(properties);
    loop.timeline.after(3 * HOUR_MS).memberName = 'tea';
    return loop;
}

function startUnheldGroup(log) {
    const group = Pierre.real_time_group();
    group.after(10).connect('timeout', () => log.push('timeout'));
    return watch(group);
}

test('a group that nothing holds runs and then goes', () => {
    const log = [];
    const isAlive = startUnheldGroup(log);
    collect();
    runUntil(() => log.length > 0);
    collect();
    assertEqual([log, isAlive()], [['timeout'], false]);
});

function useInnerGroup(log) {
    const inner = Pierre.real_time_group().group();
    const isAlive = watch(inner.parentTimeline);
    collect();
    inner.after(30).memberName = 'named';
    inner.lookup('named').connect('timeout', () => log.push('timeout'));
    runUntil(() => log.length === 1);
    collect();
    inner.lookup('named').restart();
    runUntil(() => log.length === 2);
    return isAlive;
}

test('an inner group that is held works and then goes', () => {
    const isAlive = useInnerGroup([]);
    runUntil(() => {
        collect();
        return !isAlive();
    });
});

test('now', () => {
    const before = GLib.DateTime.new_now_local();
    assertEqual(Math.floor(Pierre.now().difference(before) / GLib.TIME_SPAN_MINUTE), 0);
});

test('a countdown', () => {
    const log = [];
    const timeline = new Pierre.Timeline();
    const timer = new Pierre.Timer({durationMs: 2500, notifyEveryMs: 1000});
    timer.connect('notify::remaining-ms', () => log.push(timer.remainingMs));
    timer.connect('timeout', () => log.push('timeout'));
    timeline.add(timer);
    timeline.advance(5000);
    assertEqual([log, timer.get_notify_every_ms()], [[2000, 1000, 0, 'timeout'], 1000]);
});

test('a slack makes timers share wake-ups', () => {
    const loop = makeLoop({slackMs: 500});
    const timers = [20, 40, 60, 80, 100].map(ms => loop.timeline.after(ms));
    loop.start();
    runUntil(() => timers[4].finished);
    loop.stop();
    assertEqual(loop.tickNumber < 3, true);
});

test('slept', () => {
    const loop = makeLoop();
    const hours = [];
    loop.connect('slept', (_, ms) => hours.push(Math.round(ms / HOUR_MS)));
    loop.start();
    suspendForAnHour();
    runUntil(() => hours.length > 0);
    loop.stop();
    assertEqual(hours, [1]);
});

test('the time away counts', () => {
    const [first, second] = [makeLoop(), makeLoop()];
    first.start();
    const text = first.save_state().print(true);
    first.stop();
    suspendForAnHour();
    second.restore_state(GLib.Variant.parse(null, text, null, null));
    assertEqual(Math.round(second.timeline.lookup('tea').remainingMs / HOUR_MS), 2);

    assertThrows(() => second.restore_state(new GLib.Variant('a{sv}', {})),
        Pierre.StateError, Pierre.StateError.MISSING_KEY);
});

runTests();
