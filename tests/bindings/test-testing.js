// The test clock, and describe().

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Pierre from 'gi://Pierre?version=1.0';

import {assertEqual, runTests, test} from '../support/tap.js';

const [MINUTE_MS, HOUR_MS, DAY_MS] = [60_000, 3_600_000, 86_400_000];
const NOON = GLib.DateTime.new(GLib.TimeZone.new_identifier('Europe/Paris'), 2027, 3, 26, 12, 0, 0);

Gio._promisify(Pierre.Timeline.prototype, 'wait_async');

function testOnClock(name, run) {
    test(name, () => {
        const clock = Pierre.TestClock.install(NOON);
        const timers = Pierre.real_time_group();
        try {
            run(clock, timers);
        } finally {
            timers.cancel();
            clock.uninstall();
        }
    });
}

testOnClock('a week of alarms and a change of the clock', clock => {
    const rings = [];
    const alarm = Pierre.CalendarTickSource.new_daily(2, 30, Pierre.Weekdays.ALL);
    alarm.connect('tick', () => rings.push(Pierre.now().format('%R')));
    alarm.start();

    clock.advance(7 * DAY_MS);
    clock.set_time(NOON.add_days(30));
    alarm.stop();
    assertEqual(rings, ['02:30', '03:00', ...Array(5).fill('02:30'), '12:00']);
});

testOnClock('an hour awake, asleep and blocked', (clock, timers) => {
    const spawner = timers.every(MINUTE_MS);
    for (const [method, count] of [['advance', 60], ['suspend', 61], ['stall', 62]]) {
        clock[method](HOUR_MS);
        assertEqual(spawner.emitCount, count);
    }
});

testOnClock('a script that awaits goes on within an advance', (clock, timers) => {
    const times = [];
    (async () => {
        for (const minutes of [25, 5]) {
            await timers.wait_async(minutes * MINUTE_MS, null);
            times.push(Pierre.now().format('%T'));
        }
    })();
    clock.advance(HOUR_MS);
    assertEqual(times, ['12:25:00', '12:30:00']);
});

testOnClock('describe', (clock, timers) => {
    const timer = timers.after(300);
    timer.memberName = 'thé';
    clock.advance(100);
    assertEqual(timer.describe().split('\n')[0],
        'PierreTimer “thé”: once after 300 ms, due in 200 ms');
});

runTests();
