// SPDX-License-Identifier: MIT

import Gdk from 'gi://Gdk?version=4.0';
import GObject from 'gi://GObject';
import Graphene from 'gi://Graphene';
import Gsk from 'gi://Gsk?version=4.0';
import Gtk from 'gi://Gtk?version=4.0';
import Pierre from 'gi://Pierre?version=1.0';
import PierreGtk from 'gi://PierreGtk?version=1.0';
import System from 'system';

const [FIRST_YEAR, YEARS, WEEKS, MOST_MM] = [2021, 5, 52, 80];
const [YEAR_MS, STAGGER_MS, RESPONSE_MS] = [1500, 8, 700];
const [PITCH, LEFT, TOP, BOTTOM] = [36, 64, 40, 40];
const {READWRITE} = GObject.ParamFlags;

/** @param {string} css */
function parse(css) {
    const rgba = new Gdk.RGBA();

    rgba.parse(css);
    return rgba;
}

const COLORS = ['#62a0ea', '#57e389', '#f8e45c', '#ffa348', '#dc8add'].map(parse);
const [PAPER, GRID, INK] = ['#1e1e28', '#3a3a48', '#b0b0c0'].map(parse);
const [WHITE, CLEAR] = ['white', 'rgba(0,0,0,0)'].map(parse);

/** @type {(x: number, y: number, width: number, height: number) => Graphene.Rect} */
const rect = (x, y, width, height) => new Graphene.Rect().init(x, y, width, height);

/** @type {(name: string) => GObject.ParamSpec} */
const number = name => GObject.ParamSpec.double(name, '', '', READWRITE, -1e6, 1e6, 0);

/** @type {(name: string) => GObject.ParamSpec} */
const color = name => GObject.ParamSpec.boxed(name, '', '', READWRITE, Gdk.RGBA.$gtype);

/** @type {(year: number, week: number) => number} Made-up rain: a wet season, and showers. */
const getRainMm = (year, week) =>
    38 + 24 * Math.sin(week / 8.3 + 1.9 * year) + 12 * Math.sin(week * week + 7 * year);

class Bar extends GObject.Object {
    static {
        const Properties = {mm: number('mm'), fill: color('fill'), glow: color('glow')};

        GObject.registerClass({Properties}, this);
    }

    /** @param {number} week */
    constructor(week) {
        super();
        this.mm = getRainMm(0, week);
        this.fill = COLORS[0];
        this.glow = CLEAR;
    }
}

class Chart extends Gtk.Widget {
    static {
        GObject.registerClass({Properties: {pan: number('pan')}}, this);
    }

    // It redraws the chart while anything on it moves, and sleeps otherwise.
    #timeline = PierreGtk.get_timeline(this);
    #bars = Array.from({length: WEEKS}, (_, week) => new Bar(week));
    /** @type {Bar | undefined} */
    #hovered;

    // To play the years is what the user asks for, so that goes on with animations off.
    story = this.#timeline.sequence();

    constructor() {
        super({vexpand: true, overflow: Gtk.Overflow.HIDDEN, focusable: true});
        this.pan = 0;
        this.story.paused = this.story.essential = true;

        for (let year = 1; year < YEARS; year++) {
            const moveMs = YEAR_MS - WEEKS * STAGGER_MS;

            this.#bars.forEach((bar, week) => {
                const startMs = (year - 1) * YEAR_MS + (week + 1) * STAGGER_MS;
                const easing = Pierre.Easing.IN_OUT_CUBIC;

                this.story.insert(startMs, bar, 'mm', getRainMm(year, week), moveMs, easing);
                this.story.join_value(bar, 'fill', COLORS[year], moveMs, easing);
            });
        }
        this.#addControllers();
    }

    #addControllers() {
        const [drag, swipe] = [new Gtk.GestureDrag(), new Gtk.GestureSwipe()];
        const [pointer, keys] = [new Gtk.EventControllerMotion(), new Gtk.EventControllerKey()];
        let grabbedAt = 0;

        drag.connect('drag-begin', () => {
            Pierre.stop_animating(this, 'pan');
            grabbedAt = this.pan;
            this.grab_focus();
        });
        drag.connect('drag-update', (_drag, dx) => {
            const pan = grabbedAt - dx;

            // Beyond an end, it follows the pointer only a third of the way.
            this.pan = (pan + 2 * this.#clamp(pan)) / 3;
            this.queue_draw();
        });
        swipe.connect('swipe', (_swipe, velocityX) => this.#fling(-velocityX));
        pointer.connect('motion', (_pointer, x) => {
            const week = Math.floor((x - LEFT + this.pan) / PITCH);

            this.#hover(x < LEFT ? undefined : this.#bars[week]);
        });
        pointer.connect('leave', () => this.#hover(undefined));
        keys.connect('key-pressed', (_keys, key) => {
            const way = Number(key === Gdk.KEY_Right) - Number(key === Gdk.KEY_Left);

            if (way !== 0)
                this.#fling(3000 * way);
            return way !== 0;
        });
        [drag, swipe, pointer, keys].forEach(controller => this.add_controller(controller));
    }

    /** @param {number} pan */
    #clamp(pan) {
        return Math.max(0, Math.min(pan, WEEKS * PITCH + LEFT - this.get_width()));
    }

    /** @param {number} velocity In pixels a second. */
    #fling(velocity) {
        const coast = velocity * RESPONSE_MS / 1000 / (2 * Math.PI);
        const spring = this.#timeline.spring(this, 'pan', this.#clamp(this.pan + coast));

        spring.response_ms = RESPONSE_MS;
        spring.velocity = velocity;
    }

    /** @param {Bar | undefined} bar */
    #hover(bar) {
        if (bar === this.#hovered)
            return;
        if (this.#hovered)
            this.#timeline.animate_value(this.#hovered, 'glow', CLEAR, 300);
        if (bar)
            this.#timeline.animate_value(bar, 'glow', WHITE, 100);
        this.#hovered = bar;
    }

    /** @param {number} year */
    glideTo(year) {
        this.story.paused = true;
        this.#timeline.spring(this.story, 'position-ms', year * YEAR_MS).response_ms = RESPONSE_MS;
    }

    /**
     * @param {Gtk.Snapshot} snapshot
     * @param {string} text
     * @param {number} x Of its middle.
     * @param {number} y
     * @param {Gdk.RGBA} ink
     */
    #write(snapshot, text, x, y, ink) {
        const layout = this.create_pango_layout(text);
        const [width, height] = layout.get_pixel_size();

        snapshot.save();
        snapshot.translate(new Graphene.Point({x: x - width / 2, y: y - height / 2}));
        snapshot.append_layout(layout, ink);
        snapshot.restore();
    }

    /** @param {Gtk.Snapshot} snapshot */
    vfunc_snapshot(snapshot) {
        const [width, height] = [this.get_width(), this.get_height()];
        const floor = height - BOTTOM, scale = (floor - TOP) / MOST_MM;

        snapshot.append_color(PAPER, rect(0, 0, width, height));
        for (let mm = 0; mm <= MOST_MM; mm += 20) {
            snapshot.append_color(GRID, rect(LEFT, Math.round(floor - mm * scale), width, 1));
            this.#write(snapshot, `${mm} mm`, LEFT / 2, floor - mm * scale, INK);
        }

        snapshot.push_clip(rect(LEFT, 0, width, height));
        this.#bars.forEach((bar, week) => {
            const x = LEFT + (week + 0.5) * PITCH - this.pan, top = floor - bar.mm * scale;
            const bounds = rect(x - PITCH / 2 + 4, top, PITCH - 8, floor - top);

            if (x < 0 || x > width + PITCH)
                return;
            snapshot.push_rounded_clip(new Gsk.RoundedRect().init_from_rect(bounds, 4));
            snapshot.append_color(bar.fill, bounds);
            snapshot.append_color(bar.glow, bounds);
            snapshot.pop();
            this.#write(snapshot, `${week + 1}`, x, floor + BOTTOM / 2, INK);
            if (!bar.glow.is_clear())
                this.#write(snapshot, bar.mm.toFixed(0), x, top - 14, bar.glow);
        });
        snapshot.pop();
    }
}

/** @param {Gtk.Application} application */
function openWindow(application) {
    const chart = new Chart(), {story} = chart;
    const play = new Gtk.Button({
        use_underline: true, width_request: 90, valign: Gtk.Align.CENTER,
        css_classes: ['suggested-action'],
    });
    const adjustment = new Gtk.Adjustment({upper: story.duration_ms, step_increment: 150});
    const scrubber = new Gtk.Scale({adjustment, hexpand: true});
    const years = new Gtk.Box({css_classes: ['linked'], valign: Gtk.Align.CENTER});
    const controls = new Gtk.Box({css_classes: ['toolbar']});
    const column = new Gtk.Box({orientation: Gtk.Orientation.VERTICAL});
    const window = new Gtk.ApplicationWindow({
        application, child: column, titlebar: new Gtk.HeaderBar(),
        default_width: 900, default_height: 520,
    });
    const update = () => {
        const year = FIRST_YEAR + Math.round(story.position_ms / YEAR_MS);

        play.label = story.paused ? '_Play' : '_Pause';
        scrubber.set_value(story.position_ms);
        window.title = `Rain by Week, ${year}`;
    };

    for (let year = 0; year < YEARS; year++) {
        const button = Gtk.Button.new_with_mnemonic(`${FIRST_YEAR + year}`.replace(/.$/, '_$&'));

        button.connect('clicked', () => chart.glideTo(year));
        years.append(button);
        scrubber.add_mark(year * YEAR_MS, Gtk.PositionType.BOTTOM, null);
    }
    play.connect('clicked', () => {
        Pierre.stop_animating(story, 'position-ms');
        if (story.paused && story.fraction === 1)
            story.restart();
        story.paused = !story.paused;
    });
    // Only the user emits this, so the story is not sought to where it is in every frame.
    scrubber.connect('change-value', (_scrubber, _scroll, ms) => {
        Pierre.stop_animating(story, 'position-ms');
        story.position_ms = ms;
        return true;
    });
    story.connect('ended', () => story.set_paused(true));
    story.connect('notify', update);
    update();

    [play, scrubber, years].forEach(control => controls.append(control));
    column.append(chart);
    column.append(controls);
    window.get_settings().gtk_application_prefer_dark_theme = true;
    window.present();
}

const app = new Gtk.Application({application_id: 'org.example.RainChart'});

app.connect('activate', () => openWindow(app));

System.exit(app.run([System.programInvocationName, ...System.programArgs]));
