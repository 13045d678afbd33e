// SPDX-License-Identifier: MIT

import GObject from 'gi://GObject';
import Gtk from 'gi://Gtk?version=4.0';
import Pango from 'gi://Pango';
import Pierre from 'gi://Pierre?version=1.0';
import System from 'system';

import {MAX_MINUTES, MIN_MINUTES, Pomodoro, ROUNDS} from './pomodoro.js';
import {drawRing} from './ring.js';
import {load, save} from './store.js';

/** @import {Phase} from './pomodoro.js' */

const MINUTE_MS = 60_000;
const RING_SIZE = 300;

/**
 * Rounds up, so that it reads zero only once the time has run out.
 *
 * @param {number} ms
 */
function formatTime(ms) {
    const seconds = Math.ceil(ms / 1000);

    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/**
 * @param {Partial<Gtk.Box.ConstructorProps>} properties
 * @param {Gtk.Widget[]} children
 */
function makeBox(properties, children) {
    const box = new Gtk.Box({halign: Gtk.Align.CENTER, valign: Gtk.Align.CENTER, ...properties});

    children.forEach(child => box.append(child));
    return box;
}

/**
 * @param {string} label
 * @param {() => void} onClicked
 */
function makeButton(label, onClicked) {
    const button = new Gtk.Button({label, use_underline: true, width_request: 92});

    button.connect('clicked', onClicked);
    return button;
}

/**
 * @param {string} label
 * @param {Pomodoro} pomodoro
 * @param {Phase} phase
 */
function makeSetting(label, pomodoro, phase) {
    const adjustment = new Gtk.Adjustment({
        lower: MIN_MINUTES,
        upper: MAX_MINUTES[phase],
        step_increment: 1,
        value: pomodoro.minutes[phase],
    });
    const entry = new Gtk.SpinButton({adjustment, digits: 1, numeric: true});

    adjustment.connect('value-changed', () => pomodoro.setMinutes(phase, adjustment.value));
    return makeBox({orientation: Gtk.Orientation.VERTICAL, spacing: 4}, [
        new Gtk.Label({label, use_underline: true, mnemonic_widget: entry}),
        entry,
    ]);
}

class FocusWindow extends Gtk.ApplicationWindow {
    static {
        GObject.registerClass(this);
    }

    #pomodoro = new Pomodoro();
    #notice = new Gtk.Label({label: load(this.#pomodoro), css_classes: ['dim-label']});
    #wallClock = new Pierre.WallClockTickSource({interval_ms: MINUTE_MS});

    #ring = new Gtk.DrawingArea({content_width: RING_SIZE, content_height: RING_SIZE});
    #round = new Gtk.Label({css_classes: ['title-4']});
    #timeOfDay = new Gtk.Label({css_classes: ['dim-label']});
    #digits = new Gtk.Label({
        attributes: Pango.AttrList.from_string('0 -1 scale 5, 0 -1 font-features "tnum"'),
    });

    #start = makeButton('_Start', () => {
        // Leaving an entry applies what was typed into it.
        this.#start.grab_focus();
        this.#pomodoro.setRunning(!this.#pomodoro.running);
    });

    #settings = makeBox({spacing: 18}, [
        makeSetting('_Focus (minutes)', this.#pomodoro, 'focus'),
        makeSetting('_Break (minutes)', this.#pomodoro, 'break'),
    ]);

    /** @param {Gtk.Application} application */
    constructor(application) {
        super({application, titlebar: new Gtk.HeaderBar()});
        this.#layOut();

        this.#ring.set_draw_func((_area, cr, width, height) => {
            drawRing(cr, width, height, this.#pomodoro);
            cr.$dispose();
        });

        this.#pomodoro.onChanged = () => {
            this.#notice.label = save(this.#pomodoro);
            this.#update();
        };
        this.#pomodoro.countdown.connect('notify::remaining-ms', () => this.#update());
        this.#pomodoro.countdown.connect('timeout', countdown => {
            // What ended long ago, as while the app was closed, needs no bell.
            if (countdown.get_late_ms() < MINUTE_MS)
                this.get_display().beep();
        });
        this.#update();

        this.#wallClock.connect('tick', () => this.#showTimeOfDay());
        this.#wallClock.start();
        this.#showTimeOfDay();
    }

    vfunc_close_request() {
        save(this.#pomodoro);

        // Each keeps itself alive while it runs.
        this.#pomodoro.loop.stop();
        this.#wallClock.stop();
        return super.vfunc_close_request();
    }

    #layOut() {
        const orientation = Gtk.Orientation.VERTICAL;
        const dial = new Gtk.Overlay({child: this.#ring});
        const buttons = makeBox({spacing: 12}, [
            makeButton('_Reset', () => this.#pomodoro.reset()),
            this.#start,
            makeButton('S_kip', () => this.#pomodoro.skip()),
        ]);

        dial.add_overlay(makeBox({orientation}, [this.#round, this.#digits, this.#timeOfDay]));
        this.set_child(
            makeBox({orientation, spacing: 24}, [dial, buttons, this.#settings, this.#notice]));
        this.set_default_size(400, 600);
        this.#start.add_css_class('suggested-action');
        this.set_focus(this.#start);
    }

    #showTimeOfDay() {
        this.#timeOfDay.label = `It is ${Pierre.now().format('%R')}`;
    }

    #update() {
        const {phase, round, countdown, running} = this.#pomodoro;
        const name = `${phase === 'focus' ? 'Focus' : 'Break'} ${round} of ${ROUNDS}`;
        const time = formatTime(countdown.remaining_ms);

        this.title = `${time} · ${name}${running ? '' : ' · Paused'}`;
        this.#round.label = name;
        this.#digits.label = time;
        this.#start.label = running ? 'Pau_se' : '_Start';
        this.#settings.sensitive = !running;
        this.#ring.queue_draw();
    }
}

const app = new Gtk.Application({application_id: 'org.example.FocusTimer'});

app.connect('startup', () => new FocusWindow(app));
app.connect('activate', () => app.active_window?.present());

System.exit(app.run([System.programInvocationName, ...System.programArgs]));
