// A Shell extension is enabled and disabled many times in one process, and must leave nothing.

import GLib from 'gi://GLib';
import Gio from 'gi://Gio';
import Pierre from 'gi://Pierre?version=1.0';

import {assertEqual, runTests, test} from '../support/tap.js';
import {collect, residentBytes, runUntil, watch} from './process.js';

// What an enabled extension holds. A thousand that leak are then far more than the engine's noise.
const ICON_BYTES = 100000;
const NOISE_BYTES = 8e6;

class Extension {
    polls = 0;
    ticks = 0;

    enable(iconBytes = ICON_BYTES) {
        const icon = new Uint8Array(iconBytes).fill(1);

        this.loop = Pierre.RealTimeLoop.new();
        this.loop.timeline.every(1).connect('emit', () => (this.polls += icon[0]));
        this.loop.timeline.group().after(25 * 60_000).connect('timeout', () => this.disable());
        this.loop.timeline.wait_async(60_000, null, () => icon);
        this.loop.start();

        this.clock = Pierre.WallClockTickSource.new(1);
        this.clock.connect('tick', () => (this.ticks += icon[0]));
        this.clock.start();
    }

    disable() {
        this.loop.stop();
        this.clock.stop();
        this.loop = this.clock = null;
    }
}

// Ids only grow, so every source made between two calls has an id between their results.
function nextSourceId() {
    const id = GLib.idle_add(GLib.PRIORITY_LOW, () => GLib.SOURCE_REMOVE);
    GLib.source_remove(id);
    return id;
}

function countSources(firstId, lastId) {
    let count = 0;
    for (let id = firstId; id < lastId; id++) {
        // GJS has a source of its own, which starts its next collection.
        const source = GLib.MainContext.default().find_source_by_id(id);
        count += source !== null && !source.get_name()?.startsWith('[gjs]');
    }
    return count;
}

function countDescriptors() {
    const folder = Gio.File.new_for_path('/proc/self/fd');
    const entries = folder.enumerate_children('standard::name', Gio.FileQueryInfoFlags.NONE, null);
    let count = 0;
    while (entries.next_file(null) !== null)
        count++;
    entries.close(null);
    return count;
}

// Returns what that many cycles leave behind. In each, both sources fire before `disable`.
function cycle(cycles, disable) {
    const extension = new Extension(), watched = [];
    const [firstId, descriptors, bytes] = [nextSourceId(), countDescriptors(), residentBytes()];

    for (let i = 1; i <= cycles; i++) {
        extension.polls = extension.ticks = 0;
        extension.enable();
        watched.push(...[extension.loop, extension.loop.timeline, extension.clock].map(watch));
        runUntil(() => extension.polls > 0 && extension.ticks > 0);
        disable(extension);
        if (i % 25 === 0)
            collect();
    }
    collect();
    print(`# ${cycles} cycles grew the process by ${residentBytes() - bytes} bytes`);

    return {
        sources: countSources(firstId, nextSourceId()),
        descriptors: countDescriptors() - descriptors,
        objects: watched.filter(isAlive => isAlive()).length,
        grew: residentBytes() - bytes > NOISE_BYTES,
    };
}

test('a thousand cycles leave no source, descriptor, object or memory', () => {
    cycle(100, extension => extension.disable());
    assertEqual(cycle(1000, extension => extension.disable()),
        {sources: 0, descriptors: 0, objects: 0, grew: false});
});

test('nor does a cycle leave a small allocation', () => {
    const extension = new Extension();
    function residentAfter(cycles) {
        for (let i = 1; i <= cycles; i++) {
            extension.enable(1);
            extension.disable();
            if (i % 500 === 0)
                collect();
        }
        return residentBytes();
    }
    const before = residentAfter(5000), growth = residentAfter(40000) - before;
    print(`# 40000 cycles grew the process by ${growth} bytes`);
    assertEqual(growth < NOISE_BYTES, true);
});

test('all four are left if disable() stops nothing', () => {
    const left = cycle(200, ({loop, clock}) => {
        loop.timeline.timeScale = 0.001;
        clock.intervalMs = 60_000;
    });
    assertEqual([left.sources > 0, left.descriptors > 0, left.objects, left.grew],
        [true, true, 600, true]);
});

runTests();
