// See test_scenario.py.

import GLib from 'gi://GLib';
import Pierre from 'gi://Pierre?version=1.0';
import System from 'system';

const [rateList, mode, path] = System.programArgs;
const rates = rateList.split(',').map(Number);

const loop = Pierre.GameLoop.new(null, 1000 / 60);
const meteors = new Pierre.Spawner({
    intervalMs: 400, rampToMs: 80, rampDurationMs: 5000, jitter: 0.4, seed: 7,
});
const gun = new Pierre.Spawner({intervalMs: 130, gateMode: Pierre.SpawnerGateMode.COOLDOWN});
let fuse, links = 0;

function logEmit(name) {
    print(`${name} ${loop.gameTimeMs.toFixed(9)}`);
}

function lightFuse() {
    fuse = loop.timeline.after(100 + links * 100 / 3);
    fuse.connect('timeout', () => {
        logEmit('fuse');
        links++;
        lightFuse();
    });
}

loop.timeline.add_spawner(meteors);
loop.timeline.add_spawner(gun);
lightFuse();

meteors.connect('emit', () => logEmit('meteor'));
gun.connect('emit', () => logEmit('shot'));
loop.connect('tick', (_, info) => {
    const number = info.get_tick_number();
    gun.active = number % 90 < 40;
    if (number % 37 === 0)
        gun.trigger();
    if (number === 100 || number === 359)
        loop.pause(number === 100 ? 'menu' : 'over');
});

if (mode === 'restore') {
    const text = new TextDecoder().decode(GLib.file_get_contents(path)[1]);
    const saved = GLib.Variant.parse(null, text, null, null);
    [loop, meteors, gun, fuse].forEach((part, i) => part.restore_state(saved.get_child_value(i)));
    links = saved.get_child_value(4).get_uint32();
}

for (let frame = 0; !loop.is_paused_for('over'); frame++) {
    loop.advance(1000 / rates[frame % rates.length]);
    if (frame % 50 === 0)
        loop.resume('menu');
    if (mode === 'save' && loop.gameTimeMs > 3000) {
        const states = [loop, meteors, gun, fuse].map(part => part.save_state());
        const saved = GLib.Variant.new_tuple([...states, GLib.Variant.new_uint32(links)]);
        GLib.file_set_contents(path, saved.print(true));
        break;
    }
}
