// Opens and closes a thousand windows that each run a loop, and watches the memory.

import GLib from 'gi://GLib';
import Gtk from 'gi://Gtk?version=4.0';
import PierreGtk from 'gi://PierreGtk?version=1.0';
import System from 'system';

import {assertEqual, runTests, test} from '../support/tap.js';

// What a window's game holds. A thousand that leak are then far more than the engine's noise.
const LEVEL_BYTES = 100000;

const context = GLib.MainContext.default();

function openWindow() {
    const level = new Uint8Array(LEVEL_BYTES).fill(1);
    let drops = [];

    const canvas = new Gtk.DrawingArea({contentWidth: 30, contentHeight: 30});
    const loop = PierreGtk.WidgetLoop.new(canvas, 1000 / 60);
    PierreGtk.cancel_with_widget(loop.get_timeline(), canvas);
    loop.connect('tick', () => (drops = drops.filter(y => y < 30)));
    loop.get_timeline().every(400).connect('emit', () => drops.push(level[0]));
    loop.start();

    canvas.set_draw_func((_canvas, cr, width, height) => {
        cr.rectangle(width / 2, loop.get_alpha() * height, 10, 10);
        cr.fill();
        cr.$dispose();
    });
    const window = new Gtk.Window({child: canvas});
    window.present();
    return [window, loop];
}

function drain() {
    while (context.pending())
        context.iteration(false);
}

// Each collection frees one link of the chain from a window to its handlers.
function collect() {
    for (let round = 0; round < 5; round++) {
        System.gc();
        drain();
    }
}

function residentAfter(windows) {
    for (let count = 0; count < windows; count++) {
        const [window, loop] = openWindow();
        // Waiting for a step in every window would take a minute.
        while (count % 50 === 0 && loop.tickNumber < 0)
            context.iteration(true);
        window.destroy();
        drain();
        if (count % 50 === 49)
            collect();
    }
    const status = new TextDecoder().decode(GLib.file_get_contents('/proc/self/status')[1]);
    return Number(status.match(/RssAnon:\s*(\d+) kB/)[1]) * 1024;
}

test('memory stays flat', () => {
    const before = residentAfter(200);
    const growth = residentAfter(1000) - before;
    print(`# grew by ${growth} bytes`);
    assertEqual(growth < 100 * LEVEL_BYTES, true);
});

Gtk.init();
runTests();
