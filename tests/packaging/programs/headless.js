// Runs a spawner on a timeout, with the core library alone.

import GLib from 'gi://GLib';
import Pierre from 'gi://Pierre?version=1.0';

const source = new Pierre.FixedIntervalTickSource({intervalMs: 10});
const spawner = new Pierre.Spawner({intervalMs: 25, emitLimit: 4});
source.connect('tick', (_, info) => spawner.tick(info.get_delta_ms()));

source.start();
while (!spawner.finished)
    GLib.MainContext.default().iteration(true);
source.stop();

print(`${spawner.emitCount} emits in ${spawner.elapsedMs} ms`);
