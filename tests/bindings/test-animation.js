// Repeat counts, skips, waits, sequences, springs, colours and a widget's timeline.

import Gdk from 'gi://Gdk?version=4.0';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';
import Graphene from 'gi://Graphene';
import Gtk from 'gi://Gtk?version=4.0';
import Pierre from 'gi://Pierre?version=1.0';
import PierreGtk from 'gi://PierreGtk?version=1.0';

import {assertEqual, assertThrows, runTests, test} from '../support/tap.js';
import {runUntil} from './process.js';

const {LINEAR} = Pierre.Easing;

const coordinate = name =>
    GObject.ParamSpec.double(name, null, null, GObject.ParamFlags.READWRITE, -1000, 1000, 0);
const boxed = (name, type) =>
    GObject.ParamSpec.boxed(name, null, null, GObject.ParamFlags.READWRITE, type);
const Properties = {
    x: coordinate('x'),
    y: coordinate('y'),
    color: boxed('color', Gdk.RGBA),
    place: boxed('place', Graphene.Point),
};
const Dot = GObject.registerClass({Properties},
    class extends GObject.Object {});

test('a count, a skip and a restart', () => {
    const playback = new Pierre.Playback(
        {durationMs: 100, repeatMode: Pierre.RepeatMode.ALTERNATE, repeatCount: 2});
    playback.tick(130);
    assertEqual(playback.endsReached, 1);
    playback.skip();
    assertEqual([playback.finished, playback.get_ends_reached()], [true, 2]);
    playback.restart();
    playback.tick(10);
    assertEqual(playback.positionMs, 10);
});

test('in steps', () => {
    const [loop, dot, seen] = [Pierre.GameLoop.new(null, 10), new Dot(), []];
    loop.timeline.animate(dot, 'x', 100, 100).inSteps = true;
    loop.connect('tick', () => seen.push(dot.x));
    loop.advance(35);
    assertEqual(seen, [0, 10, 20]);
});

test('easings', () => {
    const values = [Pierre.Easing.IN_QUART, Pierre.Easing.EASE_IN_OUT].map(
        easing => new Pierre.Tween({easing, positionMs: 500}).value.toFixed(4));
    assertEqual(values, ['0.0625', '0.5000']);
});

test('a sequence', () => {
    const [sequence, dot] = [new Pierre.TweenSequence(), new Dot()];
    assertEqual(sequence.durationMs, 0);
    sequence.append(dot, 'x', 10, 100, LINEAR);
    sequence.join(dot, 'y', 4, 200, LINEAR);
    sequence.append_pause(50);
    sequence.insert(250, dot, 'x', 30, 100, LINEAR);
    sequence.tick(300);
    assertEqual([sequence.durationMs, dot.x, dot.y], [350, 20, 4]);
});

test('a wait that is taken over', () => {
    const [timeline, dot] = [new Pierre.Timeline(), new Dot()];
    let finish = null;
    timeline.animate(dot, 'x', 1, 100).wait_async(null, (tween, result) => {
        finish = () => tween.wait_finish(result);
    });
    timeline.animate(dot, 'x', 2, 100);
    runUntil(() => finish);
    assertThrows(finish, Gio.IOErrorEnum, Gio.IOErrorEnum.CANCELLED);
});

test('a spring that is aimed anew and stopped', () => {
    const [timeline, dot] = [new Pierre.Timeline(), new Dot()];
    const spring = timeline.spring(dot, 'x', 100);
    spring.essential = true;
    timeline.advance(100);
    assertEqual(timeline.spring(dot, 'x', 0) === spring, true);
    assertEqual(spring.velocity.toFixed(1), '512.9');
    timeline.advance(100);
    Pierre.stop_animating(dot, null);
    timeline.advance(100);
    assertEqual([dot.x.toFixed(2), spring.get_essential()], ['35.54', true]);
    assertEqual(new Pierre.Spring({value: 3, dampingRatio: 0.5}).frameValue, 3);
});

test('colours, points and whole numbers', () => {
    const timeline = new Pierre.Timeline();
    const dot = new Dot({color: new Gdk.RGBA(), place: new Graphene.Point()});
    timeline.animate_value(dot, 'color', new Gdk.RGBA({red: 1, green: 1, blue: 1, alpha: 1}), 100);
    const sequence = timeline.sequence();
    sequence.append_value(dot, 'place', new Graphene.Point({x: 10, y: 20}), 100, LINEAR);
    sequence.join_value(dot, 'x', 8, 100, LINEAR);
    sequence.insert_value(25, dot, 'y', 0.5, 100, LINEAR);
    timeline.advance(50);
    assertEqual(dot.color.to_string(), 'rgba(255,255,255,0.5)');
    assertEqual([dot.place.x, dot.place.y, dot.x, dot.y], [5, 10, 4, 0.125]);
    assertEqual(Pierre.easing_ease(Pierre.Easing.IN_QUAD, 0.5), 0.25);
});

test('an awaited move on the timeline of a widget', async () => {
    Gtk.init();
    Gio._promisify(Pierre.Playback.prototype, 'wait_async');
    const label = new Gtk.Label({label: 'Fading'});
    const window = new Gtk.Window({child: label});
    window.present();
    const move = PierreGtk.get_timeline(label).sequence();
    move.append(label, 'opacity', 0, 50, Pierre.Easing.EASE);
    const over = move.wait_async(null);
    runUntil(() => move.finished);
    assertEqual([await over, label.opacity], [true, 0]);
    window.destroy();
});

await runTests();
