// Members, groups, playbacks, tweens, timer sets and calendar sources, from GJS.

import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import Pierre from 'gi://Pierre?version=1.0';

import {assertEqual, assertThrows, runTests, test} from '../support/tap.js';
import {collect, watch} from './process.js';

const KINDS = ['Spawner', 'Timer', 'Timeline', 'TimerSet', 'Playback', 'Tween'];
const {READWRITE, WRITABLE} = GObject.ParamFlags;

const Lamp = GObject.registerClass({
    Properties: {
        glow: GObject.ParamSpec.double('glow', '', '', READWRITE, 0, 1, 0),
        watts: GObject.ParamSpec.int('watts', '', '', READWRITE, 0, 100, 0),
    },
}, class Lamp extends GObject.Object {});

test('every kind is listed, found and cancelled', () => {
    const timeline = new Pierre.Timeline();
    KINDS.forEach(kind => timeline.add(new Pierre[kind]({memberName: kind})));
    collect();
    assertEqual(timeline.list_members().map(member => member.memberName), KINDS);

    for (const kind of KINDS) {
        const member = timeline.lookup(kind);
        assertEqual([member instanceof Pierre[kind], member.parentTimeline === timeline],
            [true, true]);
        member.cancel();
        assertEqual(member.parentTimeline, null);
    }
    assertEqual([timeline.list_members(), timeline.lookup('Timer')], [[], null]);
});

test('listing neither takes nor leaks a reference', () => {
    const timeline = new Pierre.Timeline(), isAlive = watch(timeline.group());
    for (let round = 0; round < 3; round++) {
        assertEqual(timeline.list_members().length, 1);
        collect();
    }
    timeline.list_members().forEach(member => timeline.remove(member));
    collect();
    assertEqual(isAlive(), false);
});

test('every property has its accessors', () => {
    for (const kind of [...KINDS, 'RealTimeLoop', 'WallClockTickSource']) {
        const thing = new Pierre[kind]();
        for (const spec of GObject.Object.list_properties.call(Pierre[kind])) {
            const name = spec.name.replaceAll('-', '_'), value = thing[`get_${name}`]();
            assertEqual([kind, name, thing[name] === value], [kind, name, true]);
            if (spec.flags & WRITABLE) {
                thing[`set_${name}`](value);
                thing[name] = value;
            }
        }
    }
});

test('a script may keep its own fields on a member', () => {
    for (const kind of KINDS) {
        const fields = {name: 1, owner: 2, parent: 3, timeline: 4, id: 5};
        const member = Object.assign(new Pierre[kind](), fields);
        assertEqual(Object.keys(fields).map(key => member[key]), Object.values(fields));
    }
});

test('every kind saves through Member', () => {
    const {save_state: save, restore_state: restore} = Pierre.Member.prototype;
    for (const kind of KINDS) {
        const saved = new Pierre[kind]({paused: true}), copy = new Pierre[kind]();
        assertEqual(save.call(saved).equal(saved.save_state()), true);
        restore.call(copy, saved.save_state());
        assertEqual([kind, copy.paused], [kind, true]);
    }
});

test('a missing member is an error', () => {
    const timeline = new Pierre.Timeline();
    timeline.after(10).memberName = 'fuse';
    assertThrows(() => new Pierre.Timeline().restore_state(timeline.save_state()),
        Pierre.StateError, Pierre.StateError.MISSING_KEY);
});

test('a timer pauses by its property and by its methods, and stops', () => {
    const timer = new Pierre.Timer({durationMs: 10}), seen = [];
    timer.connect('notify::paused', () => seen.push(timer.get_paused()));
    timer.paused = true;
    assertEqual(timer.tick(50), 0);
    timer.set_paused(false);
    timer.stop();
    assertEqual([seen, timer.paused, timer.tick(50), timer.finished],
        [[true, false], false, 0, true]);
});

test('a collected owner cancels its member, and runs no handler', () => {
    const timeline = new Pierre.Timeline(), spawner = timeline.every(10), seen = [];
    (() => {
        const owner = spawner.lifetimeOwner = new Lamp();
        assertEqual(spawner.lifetimeOwner === owner, true);
    })();
    spawner.connect('notify', (_, spec) => seen.push(spec.name));
    collect();
    assertEqual([timeline.list_members(), spawner.lifetimeOwner, seen], [[], null, []]);
});

test('cancelling a group frees what its handlers hold', () => {
    const timeline = new Pierre.Timeline();
    const isAlive = (() => {
        const enemy = new Lamp();
        enemy.timers = timeline.group();
        enemy.timers.every(10).connect('emit', () => enemy);
        return watch(enemy);
    })();
    collect();
    assertEqual(isAlive(), true);
    timeline.list_members().forEach(group => group.cancel());
    collect();
    assertEqual(isAlive(), false);
});

test('markers by detail', () => {
    const playback = Pierre.Playback.new(100), log = [];
    playback.repeatMode = Pierre.RepeatMode.ALTERNATE;
    for (const [name, atMs] of [['door', 30], ['Le café', 60], ['gone', 70]])
        playback.add_marker(name, atMs);
    playback.remove_markers('gone');
    playback.connect('marker', (_, name) => log.push(name));
    playback.connect('marker::Le café', () => log.push(playback.positionMs));
    playback.connect('ended', () => log.push('end'));
    playback.tick(150);
    assertEqual(log, ['door', 'Le café', 60, 'end', 'Le café', 60]);
    assertEqual([playback.speed, playback.fraction], [-1, 0.5]);
    playback.restart();
    assertEqual(playback.framePositionMs, 0);
});

test('a tween drives a binding', () => {
    const tween = Pierre.Tween.new(1, 0, 400), lamp = new Lamp();
    tween.easing = Pierre.Easing.IN_QUAD;
    tween.bind_property('frame-value', lamp, 'glow', GObject.BindingFlags.DEFAULT);
    tween.tick(200);
    assertEqual([tween.value, lamp.glow], [0.75, 0.75]);
});

test('animate', () => {
    const timeline = new Pierre.Timeline();
    (() => {
        const lamp = new Lamp(), ends = [];
        timeline.animate(lamp, 'glow', 1, 100).connect('ended', () => ends.push(lamp.glow));
        timeline.animate(lamp, 'watts', 60, 200);
        collect();
        timeline.advance(50);
        assertEqual([lamp.glow, lamp.watts], [0.5, 15]);
        timeline.advance(50);
        assertEqual(ends, [1]);
    })();
    collect();
    collect();
    assertEqual(timeline.list_members(), []);
});

test('a timer set gives due ids and lateness, which can be kept', () => {
    const timers = Pierre.TimerSet.new(), seen = [];
    timers.connect('due', () => {
        timers.clear();
        seen.push(timers.get_due(), timers.get_due_late_ms());
    });
    timers.start(GLib.MAXUINT32, 30);
    timers.start_repeating(0, 20);
    assertEqual(timers.tick(60), 4);
    assertEqual([timers.get_due(), timers.get_due_late_ms()], [[], []]);
    timers.start(5, 1);
    timers.tick(3);
    assertEqual(seen, [[0, GLib.MAXUINT32, 0, 0], [40, 30, 20, 0], [5], [2]]);
});

test('a timer set is read, stopped and saved', () => {
    const timers = new Pierre.TimerSet(), copy = new Pierre.TimerSet();
    timers.start(7, 30);
    timers.start(8, 30);
    timers.stop(8);
    timers.tick(10.5);
    copy.restore_state(timers.save_state());
    assertEqual([copy.count, copy.contains(7), copy.contains(8), copy.get_remaining_ms(7)],
        [1, true, false, 19.5]);
});

test('a daily source catches up', () => {
    const weekend = Pierre.Weekdays.SATURDAY | Pierre.Weekdays.SUNDAY;
    const source = Pierre.CalendarTickSource.new_daily(7, 30, weekend), seen = [];
    assertEqual([source.dateTime, source.timeZone, source.lastDue], [null, null, null]);
    source.second = 15;
    source.timeZone = GLib.TimeZone.new_offset(3600);
    source.lastDue = GLib.DateTime.new_from_unix_utc(0);
    collect();
    assertEqual([source.hour, source.minute, source.second, source.weekdays], [7, 30, 15, 96]);
    assertEqual(source.get_time_zone().get_offset(0), 3600);

    source.connect('tick', () => seen.push(source.get_late_ms()));
    source.start();
    while (seen.length === 0)
        GLib.MainContext.default().iteration(true);
    source.stop();
    assertEqual(seen[0] > 0, true);
    for (const due of [source.get_last_due(), source.get_next_due(), source.nextDue])
        assertEqual([due.get_day_of_week() >= 6, due.format('%T %z')], [true, '07:30:15 +0100']);

    source.set_weekdays(0);
    assertEqual(source.nextDue, null);
});

test('a source for one date is snoozed', () => {
    const source = Pierre.CalendarTickSource.new_at(GLib.DateTime.new_from_unix_utc(1000));
    const rung = [];
    source.connect('tick', () => {
        rung.push(source.lastDue.to_unix());
        source.dateTime = GLib.DateTime.new_from_unix_utc(2000);
    });
    source.start();
    while (source.running)
        GLib.MainContext.default().iteration(true);
    collect();
    assertEqual([rung, source.get_date_time().to_unix()], [[1000, 2000], 2000]);
});

runTests();
