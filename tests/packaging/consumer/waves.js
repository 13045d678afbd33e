// Passes the subproject's objects through the application's own typelib.

import PierreGtk from 'gi://PierreGtk?version=1.0';
import Waves from 'gi://Waves?version=1.0';

const loop = new PierreGtk.WidgetLoop({fixedDtMs: 10});
const spawner = Waves.add(loop);
while (!spawner.finished)
    loop.step_once();

print(`${spawner.emitCount} emits in ${spawner.elapsedMs} ms`);
