// The main context, the garbage collector and the memory of a test's own process.

import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import System from 'system';

import {assertEqual} from '../support/tap.js';

const context = GLib.MainContext.default();

export function runUntil(condition) {
    const deadline = GLib.get_monotonic_time() + 60e6;
    const heartbeat = GLib.timeout_add(GLib.PRIORITY_DEFAULT, 50, () => true);
    while (!condition()) {
        assertEqual(GLib.get_monotonic_time() < deadline, true);
        context.iteration(true);
    }
    GLib.source_remove(heartbeat);
}

export function collect() {
    for (let round = 0; round < 3; round++) {
        System.gc();
        while (context.pending())
            context.iteration(false);
    }
}

// Returns a function that tells whether the GObject is still alive.
export function watch(object) {
    // A binding group holds its source weakly.
    const group = new GObject.BindingGroup({source: object});
    return isAlive.bind(null, group);
}

function isAlive(group) {
    return group.source !== null;
}

export function residentBytes() {
    const status = new TextDecoder().decode(GLib.file_get_contents('/proc/self/status')[1]);
    return Number(status.match(/RssAnon:\s*(\d+) kB/)[1]) * 1024;
}
