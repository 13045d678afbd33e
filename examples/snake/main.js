// SPDX-License-Identifier: MIT

import Gdk from 'gi://Gdk?version=4.0';
import GObject from 'gi://GObject';
import Gtk from 'gi://Gtk?version=4.0';
import Pierre from 'gi://Pierre?version=1.0';
import System from 'system';

import {drawBoard} from './board.js';
import {COLUMNS, Game, ROWS} from './rules.js';

const CELL_SIZE = 30;
const FIRST_INTERVAL_MS = 200;
const LAST_INTERVAL_MS = 60;
const SPEEDUP = 0.95;

const HEADINGS = new Map([
    [Gdk.KEY_Left, {x: -1, y: 0}],
    [Gdk.KEY_Right, {x: 1, y: 0}],
    [Gdk.KEY_Up, {x: 0, y: -1}],
    [Gdk.KEY_Down, {x: 0, y: 1}],
]);

class SnakeWindow extends Gtk.ApplicationWindow {
    static {
        GObject.registerClass(this);
    }

    #game = new Game();
    #spaceIsDown = false;

    // After a stall the player gets a whole interval to react, not the missed moves at once.
    #moves = new Pierre.FixedIntervalTickSource({
        interval_ms: FIRST_INTERVAL_MS,
        missed_mode: Pierre.MissedMode.DELAY,
    });

    #board = new Gtk.DrawingArea({
        content_width: COLUMNS * CELL_SIZE,
        content_height: ROWS * CELL_SIZE,
    });

    #message = new Gtk.Label({
        css_classes: ['osd', 'app-notification', 'title-4'],
        halign: Gtk.Align.CENTER,
        valign: Gtk.Align.START,
    });

    /** @param {Gtk.Application} application */
    constructor(application) {
        super({application, resizable: false, titlebar: new Gtk.HeaderBar()});

        const overlay = new Gtk.Overlay({child: this.#board});
        overlay.add_overlay(this.#message);
        this.set_child(overlay);

        this.#board.set_draw_func((_area, cr, width, height) => {
            drawBoard(cr, width, height, this.#game);
            cr.$dispose();
        });

        const keys = new Gtk.EventControllerKey();
        keys.connect('key-pressed', (_keys, keyval) => this.#onKeyPressed(keyval));
        keys.connect('key-released', (_keys, keyval) => {
            this.#spaceIsDown &&= keyval !== Gdk.KEY_space;
        });
        this.add_controller(keys);
        this.connect('notify::is-active', () => this.#onFocusChanged());

        this.#moves.connect('tick', () => this.#move());
        this.#update();
    }

    vfunc_close_request() {
        // A running source keeps itself alive.
        this.#moves.stop();
        return super.vfunc_close_request();
    }

    #move() {
        this.#game.move();

        // The interval may change at any moment, even in the source's own handler.
        this.#moves.interval_ms =
            Math.max(FIRST_INTERVAL_MS * SPEEDUP ** this.#game.score, LAST_INTERVAL_MS);

        if (this.#game.over)
            this.#moves.stop();
        this.#update();
    }

    /**
     * Unlike stop(), a pause keeps the time already waited, so pausing often wins no time.
     *
     * @param {boolean} paused
     */
    #setPaused(paused) {
        this.#moves.paused = paused;
        this.#update();
    }

    #play() {
        if (this.#game.over) {
            this.#game = new Game();
            this.#moves.interval_ms = FIRST_INTERVAL_MS;
        }
        this.#moves.start();
        this.#setPaused(false);
    }

    /** @param {number} keyval */
    #onKeyPressed(keyval) {
        const heading = HEADINGS.get(keyval);

        if (heading && !this.#game.over) {
            this.#game.turn(heading);
            this.#play();
        } else if (keyval === Gdk.KEY_space && !this.#spaceIsDown) {
            this.#spaceIsDown = true;
            if (this.#moves.running)
                this.#setPaused(!this.#moves.paused);
            else
                this.#play();
        }
        return heading !== undefined || keyval === Gdk.KEY_space;
    }

    #onFocusChanged() {
        if (this.is_active)
            return;

        // The release of a key goes to whichever window has the focus by then.
        this.#spaceIsDown = false;
        this.#setPaused(true);
    }

    #describe() {
        if (this.#game.over)
            return ['Game Over', 'Game over. Press Space to play again'];
        if (!this.#moves.running)
            return ['Snake', 'Arrow keys steer, and Space pauses'];
        if (this.#moves.paused)
            return ['Paused', 'Paused. Press Space to go on'];
        return ['Snake', ''];
    }

    #update() {
        const [state, message] = this.#describe();
        const speed = (1000 / this.#moves.interval_ms).toFixed(1);

        this.title = `${state} · Score ${this.#game.score} · ${speed} moves a second`;
        this.#message.label = message;
        this.#message.visible = message !== '';
        this.#board.queue_draw();
    }
}

const app = new Gtk.Application({application_id: 'org.example.Snake'});

app.connect('activate', () => {
    const window = app.active_window ?? new SnakeWindow(app);

    window.get_settings().gtk_application_prefer_dark_theme = true;
    window.present();
});

System.exit(app.run([System.programInvocationName, ...System.programArgs]));
