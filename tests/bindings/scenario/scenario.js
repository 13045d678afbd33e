// See test_scenario.py.

import GLib from 'gi://GLib';
import Pierre from 'gi://Pierre?version=1.0';
import System from 'system';

const [rateList, mode, path, saveTime] = System.programArgs;
const rates = rateList.split(',').map(Number);

const loop = Pierre.GameLoop.new(null, 1000 / 60);
const root = loop.timeline;

function logEvent(name) {
    print(`${name} ${loop.gameTimeMs.toFixed(9)}`);
}

function add(timeline, name, member) {
    member.memberName = name;
    timeline.add(member);
    return member;
}

function lightFuse(durationMs) {
    add(root, 'fuse', new Pierre.Timer({durationMs})).connect('timeout', fuse => {
        logEvent('fuse');
        lightFuse(fuse.durationMs + 100 / 3);
    });
}

const meteors = add(root, 'meteors', new Pierre.Spawner({
    intervalMs: 400, rampToMs: 80, rampDurationMs: 5000, jitter: 0.4, seed: 7,
}));
const gun = add(root, 'gun', new Pierre.Spawner({
    intervalMs: 130, gateMode: Pierre.SpawnerGateMode.COOLDOWN,
}));
meteors.connect('emit', () => logEvent('meteor'));
gun.connect('emit', () => logEvent('shot'));
lightFuse(100);

const key = add(root, 'key', new Pierre.Spawner({
    firstIntervalMs: 250, intervalMs: 70, paused: true,
}));
key.connect('emit', () => logEvent('key'));

const slow = add(root, 'slow', new Pierre.Timeline({timeScale: 0.5}));
const enemy = add(slow, 'enemy', new Pierre.Timeline({paused: true}));
add(enemy, 'gun', new Pierre.Spawner({intervalMs: 330})).connect('emit', () => logEvent('enemy'));
add(enemy, 'bomb', new Pierre.Timer({durationMs: 1500})).connect('timeout', () => logEvent('bomb'));

const burst = add(root, 'burst', new Pierre.Spawner({
    firstIntervalMs: 0, intervalMs: 45, emitLimit: 3, paused: true,
}));
const sparks = add(root, 'sparks', new Pierre.TimerSet());
const glow = add(slow, 'glow', new Pierre.Tween({
    valueTo: 100, durationMs: 600, easing: Pierre.Easing.OUT_QUAD, paused: true,
}));
const level = add(root, 'level', Pierre.Playback.new(2000));

burst.connect('emit', () => {
    logEvent('hit');
    sparks.start(4_000_000_000 + burst.emitCount, 400 - 47 * burst.emitCount);
});
burst.connect('exhausted', () => {
    logEvent('cleared');
    enemy.cancel();
    level.paused = false;
});
sparks.connect('due', () => {
    const lateMs = sparks.get_due_late_ms();
    sparks.get_due().forEach((spark, i) => logEvent(`spark ${spark} late ${lateMs[i].toFixed(3)}`));
});

glow.add_marker('half', 300);
for (const signal of ['marker', 'ended'])
    glow.connect(signal, () => logEvent(`glow ${glow.value.toFixed(3)}`));

level.add_marker('wave', 500);
level.add_marker('boss', 1000);
level.connect('marker', (_, name) => logEvent(name));
level.connect('marker::wave', () => {
    level.paused = true;
    enemy.paused = false;
});
level.connect('marker::boss', () => glow.set_paused(false));
level.connect('ended', () => logEvent('level-end'));

loop.connect('tick', (_, info) => {
    const number = info.get_tick_number();
    gun.active = number % 90 < 40;
    if (number % 37 === 0)
        gun.trigger();
    if (number === 120 || number === 162) {
        logEvent('key');
        key.restart();
    }
    key.paused = !(number >= 120 && number < 150 || number >= 162 && number < 171);
    if (number === 190)
        burst.paused = false;
    if (number === 100 || number === 359)
        loop.pause(number === 100 ? 'menu' : 'over');
});

if (mode === 'restore') {
    const text = new TextDecoder().decode(GLib.file_get_contents(path)[1]);
    loop.restore_state(GLib.Variant.parse(null, text, null, null));
}

for (let frame = 0; !loop.is_paused_for('over'); frame++) {
    loop.advance(1000 / rates[frame % rates.length]);
    if (frame % 50 === 0)
        loop.resume('menu');
    if (mode === 'save' && loop.gameTimeMs > Number(saveTime)) {
        GLib.file_set_contents(path, loop.save_state().print(true));
        break;
    }
}
