// Opens and closes windows that each run a game, and watches the objects and the memory.

import GLib from 'gi://GLib';
import Gtk from 'gi://Gtk?version=4.0';
import PierreGtk from 'gi://PierreGtk?version=1.0';
import System from 'system';

import {assertEqual, runTests, test} from '../support/tap.js';

// What a window's game holds. A thousand that leak are then far more than the engine's noise.
const LEVEL_BYTES = 100000;

const context = GLib.MainContext.default();

// As a closure it would hold the game, which holds the window: a cycle that is GTK's alone.
function clearDrawFunc(canvas) {
    canvas.set_draw_func(null);
}

// The README's game, with handlers that refer to it.
class Game {
    level = new Uint8Array(LEVEL_BYTES).fill(1);
    drops = [];
    emits = 0;

    constructor() {
        this.canvas = new Gtk.DrawingArea({contentWidth: 30, contentHeight: 30});
        this.loop = PierreGtk.WidgetLoop.new(this.canvas, 1000 / 60);
        this.loop.connect('tick', () => (this.drops = []));
        this.wave = this.loop.get_timeline().every(400);
        this.wave.memberName = 'wave';
        this.wave.connect('emit', () => this.emits++);
        this.loop.start();

        this.canvas.set_draw_func((_canvas, cr, width, height) => {
            cr.rectangle(width / 2, this.loop.get_alpha() * height, 10, 10);
            cr.fill();
            cr.$dispose();
        });
        this.canvas.connect('unrealize', clearDrawFunc);
        this.window = new Gtk.Window({child: this.canvas});
        this.window.present();
    }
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

function playOne(waitsForStep, afterClosing) {
    const game = new Game();

    while (waitsForStep && game.loop.tickNumber < 0)
        context.iteration(true);
    game.window.destroy();
    drain();
    afterClosing(game);
    drain();
}

// Returns how many of the games are still in memory.
function playAndClose(windows, afterClosing = () => {}) {
    for (let count = 0; count < windows; count++) {
        // Waiting for a step in every window would take a minute.
        playOne(count % 50 === 0, afterClosing);
        if (count % 50 === 49)
            collect();
    }
    return countGames();
}

// A WeakRef would keep its game alive until this script returns, so this reads the heap instead.
function countGames() {
    const path = GLib.build_filenamev([GLib.get_tmp_dir(), `heap-${GLib.uuid_string_random()}`]);

    System.dumpHeap(path);
    const heap = new TextDecoder().decode(GLib.file_get_contents(path)[1]);
    GLib.unlink(path);
    return heap.match(/^> \S+ \S+ level$/gm)?.length ?? 0;
}

function residentAfter(windows) {
    playAndClose(windows);
    const status = new TextDecoder().decode(GLib.file_get_contents('/proc/self/status')[1]);
    return Number(status.match(/RssAnon:\s*(\d+) kB/)[1]) * 1024;
}

test('every game is freed', () => {
    const kept = [];

    assertEqual(playAndClose(100), 0);
    assertEqual(playAndClose(50, game => kept.length < 3 && kept.push(game)), 3);
    kept.length = 0;
});

test('a save after closing holds the game and keeps nothing alive', () => {
    const save = game => assertEqual(game.loop.save_state().print(true).includes("'wave'"), true);

    assertEqual(playAndClose(50, save), 0);
});

test('a late callback starts nothing', () => {
    function callLate(game) {
        let waited = false;

        PierreGtk.get_timeline(game.canvas).every(1).connect('emit', () => game.emits++);
        game.loop.get_timeline().every(1).connect('emit', () => game.emits++);
        GLib.timeout_add(GLib.PRIORITY_DEFAULT, 5, () => !(waited = true));
        while (!waited)
            context.iteration(true);
        assertEqual(game.emits, 0);
    }

    assertEqual(playAndClose(50, callLate), 0);
});

test('memory stays flat', () => {
    const before = residentAfter(200);
    const growth = residentAfter(1000) - before;
    print(`# grew by ${growth} bytes`);
    assertEqual(growth < 100 * LEVEL_BYTES, true);
});

Gtk.init();
runTests();
