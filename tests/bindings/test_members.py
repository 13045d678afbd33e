"""Members, groups, playbacks, tweens, timer sets and the real clock, from Python."""

import gc
import unittest

import gi
import tap
from main_loop import run_until

gi.require_version("Pierre", "1.0")
from gi.repository import GLib, GObject, Pierre  # noqa: E402

KINDS = [
    Pierre.Spawner, Pierre.Timer, Pierre.Timeline, Pierre.TimerSet, Pierre.Playback, Pierre.Tween,
]


class Lamp(GObject.Object):
    glow = GObject.Property(type=float, minimum=0, maximum=1)
    watts = GObject.Property(type=int)


class Members(unittest.TestCase):
    def test_every_kind_is_listed_found_and_cancelled(self):
        timeline = Pierre.Timeline()
        members = [kind(member_name=kind.__name__) for kind in KINDS]
        for member in members:
            timeline.add(member)
        self.assertEqual(timeline.list_members(), members)

        for member in members:
            self.assertIs(timeline.lookup(member.get_member_name()), member)
            self.assertIs(member.props.parent_timeline, timeline)
            member.cancel()
            self.assertIsNone(member.get_parent_timeline())
        self.assertEqual((timeline.list_members(), timeline.lookup("Timer")), ([], None))

    def test_listing_neither_takes_nor_leaks_a_reference(self):
        timeline = Pierre.Timeline()
        group = timeline.group().weak_ref()
        for _ in range(3):
            self.assertEqual(timeline.list_members(), [group()])
        timeline.remove(group())
        self.assertIsNone(group())

    def test_every_property_has_its_accessors(self):
        for kind in *KINDS, Pierre.RealTimeLoop, Pierre.WallClockTickSource:
            thing = kind()
            for spec in thing.list_properties():
                name = spec.name.replace("-", "_")
                value = getattr(thing, "get_" + name)()
                self.assertEqual(thing.get_property(name), value, spec.name)
                if spec.flags & GObject.ParamFlags.WRITABLE:
                    getattr(thing, "set_" + name)(value)
                    thing.set_property(name, value)

    def test_every_kind_saves_through_member(self):
        for kind in KINDS:
            saved, copy = kind(paused=True), kind()
            self.assertEqual(Pierre.Member.save_state(saved), saved.save_state())
            Pierre.Member.restore_state(copy, saved.save_state())
            self.assertTrue(copy.get_paused(), kind)

    def test_a_missing_member_is_named(self):
        timeline = Pierre.Timeline()
        timeline.after(10).set_member_name("fuse")
        with self.assertRaisesRegex(GLib.Error, "fuse"):
            Pierre.Timeline().restore_state(timeline.save_state())

    def test_a_stopped_timer_is_finished(self):
        timer = Pierre.Timer(duration_ms=10, mode=Pierre.TimerMode.REPEATING)
        timer.stop()
        self.assertEqual((timer.tick(50), timer.props.finished), (0, True))

    def test_a_collected_owner_cancels_its_member(self):
        timeline, owner = Pierre.Timeline(), Lamp()
        timeline.every(10).set_lifetime_owner(owner)
        self.assertIs(timeline.list_members()[0].props.lifetime_owner, owner)
        del owner
        gc.collect()
        self.assertEqual(timeline.list_members(), [])

    def test_cancelling_a_group_frees_what_its_handlers_hold(self):
        timeline, enemy = Pierre.Timeline(), Lamp()
        enemy.timers = timeline.group()
        enemy.timers.every(10).connect("emit", lambda _, enemy=enemy: enemy)
        alive = enemy.weak_ref()
        del enemy
        gc.collect()
        alive().timers.cancel()
        gc.collect()
        self.assertIsNone(alive())


class Playbacks(unittest.TestCase):
    def test_markers_by_detail(self):
        playback, log = Pierre.Playback(duration_ms=100, repeat_mode="alternate"), []
        for name, at_ms in ("door", 30), ("Le café", 60), ("gone", 70):
            playback.add_marker(name, at_ms)
        playback.remove_markers("gone")
        playback.connect("marker", lambda _, name: log.append(name))
        playback.connect("marker::Le café", lambda *_: log.append(playback.props.position_ms))
        playback.connect("ended", lambda _: log.append("end"))
        playback.tick(150)
        self.assertEqual(log, ["door", "Le café", 60, "end", "Le café", 60])
        self.assertEqual((playback.props.speed, playback.props.fraction), (-1, 0.5))
        playback.restart()
        self.assertEqual(playback.props.frame_position_ms, 0)

    def test_a_subclass_of_playback(self):
        class Level(Pierre.Playback):
            def __init__(self):
                super().__init__(duration_ms=100, member_name="level")

        timeline = Pierre.Timeline()
        timeline.add(Level())
        timeline.advance(40)
        self.assertIsInstance(timeline.lookup("level"), Level)
        self.assertEqual(timeline.lookup("level").get_position_ms(), 40)

    def test_a_tween_drives_a_binding(self):
        tween, lamp = Pierre.Tween.new(1, 0, 400), Lamp()
        tween.set_easing(Pierre.Easing.IN_QUAD)
        tween.bind_property("frame-value", lamp, "glow")
        tween.tick(200)
        self.assertEqual((tween.props.value, lamp.glow), (0.75, 0.75))

    def test_animate(self):
        timeline, lamp, ends = Pierre.Timeline(), Lamp(), []
        timeline.animate(lamp, "glow", 1, 100).connect("ended", lambda _: ends.append(lamp.glow))
        timeline.animate(lamp, "watts", 60, 200)
        gc.collect()
        timeline.advance(50)
        self.assertEqual((lamp.glow, lamp.watts), (0.5, 15))
        timeline.advance(50)
        self.assertEqual(ends, [1])

        lamp = None
        gc.collect()
        self.assertEqual(timeline.list_members(), [])


class TimerSets(unittest.TestCase):
    def test_due_ids_and_lateness(self):
        def on_due(_):
            timers.clear()
            seen.append((timers.get_due(), timers.get_due_late_ms()))

        timers, seen = Pierre.TimerSet.new(), []
        timers.connect("due", on_due)
        timers.start(GLib.MAXUINT32, 30)
        timers.start_repeating(0, 20)
        self.assertEqual(timers.tick(60), 4)
        self.assertEqual(seen, [([0, GLib.MAXUINT32, 0, 0], [40, 30, 20, 0])])
        self.assertEqual((timers.get_due(), timers.get_due_late_ms()), ([], []))

    def test_reading_stopping_and_saving(self):
        timers, copy = Pierre.TimerSet(), Pierre.TimerSet()
        timers.start(7, 30)
        timers.start(8, 30)
        timers.stop(8)
        timers.tick(10.5)
        copy.restore_state(timers.save_state())
        self.assertEqual((copy.props.count, copy.contains(7), copy.contains(8)), (1, True, False))
        self.assertEqual(copy.get_remaining_ms(7), 19.5)

    def test_an_empty_set_is_true(self):
        self.assertTrue(Pierre.TimerSet() and Pierre.Timeline())


class RealTime(unittest.TestCase):
    def test_running_sources_are_not_collected(self):
        def ring(source, *_):
            source.stop()
            rung.append(type(source))

        rung, loop, clock = [], Pierre.RealTimeLoop(), Pierre.WallClockTickSource.new(20)
        timer = loop.get_timeline().after(20)
        timer.connect("timeout", lambda timer: ring(timer.get_parent_timeline().get_source()))
        clock.connect("tick", ring)
        loop.start()
        clock.start()
        alive = [loop.weak_ref(), clock.weak_ref()]
        del loop, clock, timer
        gc.collect()

        run_until(lambda: len(rung) == 2)
        gc.collect()
        self.assertCountEqual(rung, [Pierre.RealTimeLoop, Pierre.WallClockTickSource])
        self.assertEqual([source() for source in alive], [None, None])


class Calendars(unittest.TestCase):
    def test_a_daily_source_catches_up(self):
        weekend = Pierre.Weekdays.SATURDAY | Pierre.Weekdays.SUNDAY
        source, seen = Pierre.CalendarTickSource.new_daily(7, 30, weekend), []
        props = source.props
        self.assertEqual((props.date_time, props.time_zone, props.last_due), (None, None, None))
        props.second = 15
        props.time_zone = GLib.TimeZone.new_offset(3600)
        props.last_due = GLib.DateTime.new_from_unix_utc(0)
        self.assertEqual((props.hour, props.minute, props.second), (7, 30, 15))
        self.assertEqual((props.weekdays, source.get_time_zone().get_offset(0)), (weekend, 3600))

        source.connect("tick", lambda source, info: seen.append(source.get_late_ms()))
        source.start()
        run_until(lambda: seen)
        source.stop()
        self.assertGreater(seen[0], 0)
        for due in source.get_last_due(), source.get_next_due(), props.next_due:
            self.assertIn(due.format("%u %T %z"), ["6 07:30:15 +0100", "7 07:30:15 +0100"])

        source.set_weekdays(Pierre.Weekdays(0))
        self.assertIsNone(props.next_due)

    def test_a_snoozed_source_is_not_collected(self):
        def ring(source, info):
            rung.append(source.get_last_due().to_unix())
            source.set_date_time(GLib.DateTime.new_from_unix_utc(2000))

        source, rung = Pierre.CalendarTickSource.new_at(GLib.DateTime.new_from_unix_utc(1000)), []
        self.assertEqual(source.props.date_time.to_unix(), 1000)
        source.connect("tick", ring)
        source.start()
        alive = source.weak_ref()
        del source
        gc.collect()

        run_until(lambda: len(rung) == 2)
        gc.collect()
        self.assertEqual((rung, alive()), ([1000, 2000], None))


tap.main()
