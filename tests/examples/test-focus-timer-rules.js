// The rules of the focus timer, on a test clock and with no window.

import GLib from 'gi://GLib';
import Pierre from 'gi://Pierre?version=1.0';

import {Pomodoro, STATE_TYPE} from '../../examples/focus-timer/pomodoro.js';
import {assertEqual, runTests, test} from '../support/tap.js';

const MINUTE_MS = 60_000;

let clock, pomodoro;

// Each test starts with a focus that is running.
function testRule(name, run) {
    test(name, () => {
        clock = Pierre.TestClock.install(GLib.DateTime.new_utc(2027, 1, 4, 9, 0, 0));
        pomodoro = new Pomodoro();
        pomodoro.setRunning(true);
        try {
            run();
        } finally {
            pomodoro.loop.stop();
            clock.uninstall();
        }
    });
}

function assertShows(expected) {
    const {phase, round, countdown, running} = pomodoro;
    const minutes = countdown.remaining_ms / MINUTE_MS;

    assertEqual(`${phase} ${round}, ${minutes} left${running ? '' : ', paused'}`, expected);
}

function closeFor(minutes) {
    const text = pomodoro.saveState().print(true);

    pomodoro.loop.stop();
    clock.advance(minutes * MINUTE_MS);
    pomodoro = new Pomodoro();
    pomodoro.restoreState(GLib.Variant.parse(new GLib.VariantType(STATE_TYPE), text, null, null));
    clock.advance(0);
}

testRule('a break begins by itself, a focus waits, and the fourth break is long', () => {
    for (const [round, breakMinutes] of [[1, 5], [2, 5], [3, 5], [4, 15]]) {
        assertShows(`focus ${round}, 25 left`);
        clock.advance(25 * MINUTE_MS);
        assertShows(`break ${round}, ${breakMinutes} left`);
        clock.advance(60 * MINUTE_MS);
        assertShows(`focus ${round % 4 + 1}, 25 left, paused`);
        pomodoro.setRunning(true);
    }
});

testRule('it wakes for each second, and not while it is paused', () => {
    let wakeUps = 0;

    pomodoro.loop.connect('tick', () => wakeUps++);
    clock.advance(10 * MINUTE_MS);
    pomodoro.setRunning(false);
    clock.advance(60 * MINUTE_MS);
    assertEqual(wakeUps, 600);
    assertShows('focus 1, 15 left, paused');
});

for (const [away, pass] of Object.entries({
    'a suspend': minutes => clock.suspend(minutes * MINUTE_MS),
    'a stall': minutes => clock.stall(minutes * MINUTE_MS),
    'a restart': closeFor,
})) {
    testRule(`${away} counts, into the break and beyond it`, () => {
        pass(10);
        assertShows('focus 1, 15 left');
        pass(17);
        assertShows('break 1, 3 left');
        pass(4);
        assertShows('focus 2, 25 left, paused');
    });

    testRule(`${away} may cover a whole round`, () => {
        pass(24 * 60);
        assertShows('focus 2, 25 left, paused');
    });

    testRule(`a pause lasts through ${away}`, () => {
        clock.advance(5 * MINUTE_MS);
        pomodoro.setRunning(false);
        pass(60);
        assertShows('focus 1, 20 left, paused');
    });
}

testRule('setting the clock while it is open changes nothing', () => {
    clock.set_time(Pierre.now().add_hours(3));
    clock.advance(MINUTE_MS);
    assertShows('focus 1, 24 left');
});

testRule('its own lengths, a reset and a skip', () => {
    pomodoro.setMinutes('break', 10);
    pomodoro.setMinutes('focus', 50);
    closeFor(20);
    assertShows('focus 1, 30 left');
    pomodoro.reset();
    assertShows('focus 1, 50 left, paused');
    pomodoro.skip();
    clock.advance(MINUTE_MS);
    assertShows('break 1, 9 left');
});

runTests();
