import GObject from 'gi://GObject';
import Gio from 'gi://Gio';
import Gtk from 'gi://Gtk?version=4.0';
import Pierre from 'gi://Pierre?version=1.0';
import PierreGtk from 'gi://PierreGtk?version=1.0';
import System from 'system';

import {assertEqual, assertThrows, runTests, test} from '../support/tap.js';
import {collect, residentBytes, runUntil} from './process.js';

// Runs a script in a process of its own, in which warnings are not fatal.
function runScript(source) {
    const launcher = Gio.SubprocessLauncher.new(
        Gio.SubprocessFlags.STDOUT_PIPE | Gio.SubprocessFlags.STDERR_PIPE);
    launcher.unsetenv('G_DEBUG');
    const child = launcher.spawnv(['gjs', '-c', `const {GLib, Pierre} = imports.gi; ${source}`]);
    const [, output, errors] = child.communicate_utf8(null, null);
    return {status: child.get_exit_status(), output: output.trim(), errors};
}

const Beats = GObject.registerClass(class Beats extends Pierre.TickSource {
    calls = [];

    vfunc_start() {
        this.calls.push('start');
        this.emit_tick(Pierre.TickKind.FIXED, 500);
    }

    vfunc_stop() {
        this.calls.push('stop');
    }
});

test('a tick can be kept', () => {
    const source = new Pierre.ManualTickSource(), kept = [];
    source.connect('tick', (_, info) => kept.push(info));
    source.tick();
    source.tick();
    collect();
    assertEqual(kept.map(info => [info.get_kind(), info.get_tick_number(), info.get_delta_ms()]),
        [[Pierre.TickKind.DISCRETE, 0, 0], [Pierre.TickKind.DISCRETE, 1, 0]]);
});

test('a subclass drives a timeline', () => {
    const source = new Beats(), timeline = Pierre.Timeline.new(source);
    timeline.after(200).connect('timeout', () => source.calls.push(timeline.nowMs));
    source.start();
    source.start();
    source.stop();
    assertEqual(source.calls, ['start', 200, 'stop']);
    timeline.source = null;
});

test('a subclassed loop chains up', () => {
    const Loop = GObject.registerClass(class Loop extends Pierre.GameLoop {
        vfunc_start() {
            this.timeScale = 0.1;
            super.vfunc_start();
        }
    });
    const loop = new Loop({frameSource: new Beats(), fixedDtMs: 10});
    loop.start();
    loop.stop();
    assertEqual(loop.gameTimeMs, 50);
});

test('provider and gate', () => {
    const spawner = new Pierre.Spawner(), answers = [true, false];
    spawner.connect('next-interval', () => 500.5);
    spawner.connect('query-active', () => answers.shift());
    assertEqual([spawner.tick(1100), spawner.remainingMs, spawner.tick(1100)], [2, 401.5, 0]);
});

test('a handler that throws stops nothing', () => {
    const {output, errors} = runScript(`
        const fail = () => { throw new Error('thrown by a handler'); };
        const source = Pierre.FixedAccumulatorTickSource.new(10), ticks = [];
        source.connect('tick', fail);
        source.connect('tick', (_, info) => ticks.push(info.get_tick_number()));
        const provided = new Pierre.Spawner(), gated = new Pierre.Spawner();
        provided.connect('next-interval', fail);
        gated.connect('query-active', fail);
        print(source.advance(30), ticks, provided.tick(5000), gated.tick(5000));`);
    assertEqual([output, errors.match(/thrown by a handler/g).length], ['3 0,1,2 1 0', 6]);
});

test('undefined changes nothing', () => {
    const {status, output, errors} = runScript(`
        const objects = [Pierre.FixedIntervalTickSource, Pierre.FixedAccumulatorTickSource,
            Pierre.Spawner, Pierre.Timer, Pierre.Timeline, Pierre.GameLoop].map(Type => new Type());
        const numbers = ['interval_ms', 'fixed_dt_ms', 'max_steps_per_frame', 'ramp_to_ms',
            'ramp_duration_ms', 'jitter', 'remaining_ms', 'duration_ms', 'time_scale'];
        const methods = ['tick', 'advance', 'after', 'every', ...numbers.map(n => 'set_' + n)];
        const readings = [...numbers, 'alpha', 'now_ms', 'tick_number'];
        let calls = 0, changes = 0;
        for (const object of objects) {
            const read = () => readings.map(name => object[name]).join();
            const before = read();
            for (const method of methods.filter(name => name in object)) {
                object[method](undefined);
                calls++;
            }
            for (const name of numbers.filter(name => name in object)) {
                object[name] = undefined;
                calls++;
            }
            changes += read() !== before;
        }
        const [provided, gated] = ['next-interval', 'query-active'].map(signal => {
            const spawner = new Pierre.Spawner();
            spawner.connect(signal, () => undefined);
            return spawner;
        });
        print(calls, changes, provided.tick(5000), gated.tick(5000), objects[2].tick(5000));`);
    assertEqual([status, output], [0, '35 0 1 0 5']);
    assertEqual(errors.match(/CRITICAL|WARNING/g).length, 35);
});

test('a provider that closes over its owner is collected', () => {
    class Owner {
        intervalMs = 10;
        spawner = new Pierre.Spawner();

        constructor() {
            this.spawner.connect('next-interval', () => this.intervalMs);
        }
    }
    // A binding group holds its source weakly.
    const group = new GObject.BindingGroup();
    (() => {
        const owner = new Owner();
        assertEqual(owner.spawner.tick(30), 3);
        group.source = owner.spawner;
        assertEqual(group.source === owner.spawner, true);
    })();
    collect();
    assertEqual(group.source, null);
});

test('collecting a running subclass calls no vfunc', () => {
    const group = new GObject.BindingGroup();
    const calls = (() => {
        const source = group.source = new Beats();
        source.start();
        return source.calls;
    })();
    collect();
    assertEqual([group.source, calls], [null, ['start']]);
});

test('a running source is not collected', () => {
    const ticks = [];
    (() => {
        const source = Pierre.FixedIntervalTickSource.new(1.5);
        source.connect('tick', (self, info) => {
            System.gc();
            if (info.get_tick_number() === 20) {
                self.stop();
                ticks.push(info.get_delta_ms());
            }
        });
        source.start();
    })();
    runUntil(() => ticks.length > 0);
    assertEqual(ticks, [1.5]);
});

test('systems', () => {
    const log = [], runner = Pierre.TickRunner.new(new Beats());
    const Move = GObject.registerClass(class Move extends Pierre.System {
        vfunc_run(info) {
            log.push(info.get_delta_ms());
        }
    });
    const draw = new Pierre.System({name: 'draw', runAfter: ['move']});
    draw.connect('run', system => log.push(system.get_run_after()));
    runner.add_system(draw);
    assertThrows(() => runner.start(), Pierre.RunnerError, Pierre.RunnerError.UNKNOWN_NAME);

    runner.add_system(new Move({name: 'move'}));
    runner.start();
    runner.stop();
    assertEqual([runner.get_order(), log], [['move', 'draw'], [500, ['move']]]);
});

test('a system keeps ticks from on_run, and from vfunc_run with ref', () => {
    const source = new Pierre.ManualTickSource(), runner = Pierre.TickRunner.new(source), kept = [];
    const ByHandler = GObject.registerClass(class ByHandler extends Pierre.System {
        on_run(info) {
            kept.push(info);
        }
    });
    const ByVfunc = GObject.registerClass(class ByVfunc extends Pierre.System {
        vfunc_run(info) {
            kept.push(info.ref());
        }
    });
    for (const Type of [ByHandler, ByVfunc]) {
        runner.remove_system('system');
        runner.add_system(new Type());
        runner.start();
        source.tick();
        source.tick();
    }
    runner.stop();
    collect();
    assertEqual(kept.map(info => info.get_tick_number()), [0, 1, 2, 3]);
});

test('saved state', () => {
    const timer = new Pierre.Timer({remainingMs: 30, durationMs: 120}), copy = new Pierre.Timer();
    copy.restore_state(timer.save_state());
    assertEqual(copy.fraction, 0.75);
    assertThrows(() => new Pierre.Spawner().restore_state(timer.save_state()),
        Pierre.StateError, Pierre.StateError.MISSING_KEY);
});

test('destroying the window stops both GTK types', () => {
    Gtk.init();
    const canvas = new Gtk.DrawingArea(), window = new Gtk.Window({child: canvas});
    const sources = [
        new PierreGtk.WidgetLoop({widget: canvas}),
        PierreGtk.AnimationFrameTickSource.new(canvas),
    ];
    sources.forEach(source => source.start());
    window.present();
    runUntil(() => sources.every(source => source.tickNumber > 2));
    window.destroy();
    assertEqual(sources.map(source => source.running), [false, false]);
});

test('exit while running', () => {
    const script = `
        const loop = Pierre.GameLoop.new(Pierre.FixedIntervalTickSource.new(1), 1);
        loop.timeline.every(2).connect('emit', () => loop);
        loop.start();
        while (loop.tickNumber < 5)
            GLib.MainContext.default().iteration(true);
        print('leaving');`;
    const inHandler = 'loop.connect("tick", () => imports.system.exit(3)); loop.advance(5);';
    assertEqual(runScript(script), {status: 0, output: 'leaving', errors: ''});
    assertEqual(runScript(script + inHandler), {status: 3, output: 'leaving', errors: ''});
});

test('memory stays flat', () => {
    function residentAfter(cycles) {
        for (let cycle = 1; cycle <= cycles; cycle++) {
            const loop = Pierre.GameLoop.new(null, 10), kept = [];
            loop.connect('tick', (_, info) => kept.push(info));
            loop.timeline.every(7).connect('next-interval', () => 7);
            loop.start();
            assertEqual(loop.advance(15), 1);
            loop.stop();
            if (cycle % 2000 === 0)
                collect();
        }
        return residentBytes();
    }
    const before = residentAfter(20000);
    // The engine's own heap wanders by a few megabytes. One leaked object a cycle would be thirty.
    assertEqual(residentAfter(100000) - before < 8e6, true);
});

runTests();
