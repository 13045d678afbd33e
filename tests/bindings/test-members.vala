// SPDX-License-Identifier: MIT
// Members, groups, playbacks, tweens, timer sets and the real clock, from Vala.

class Lamp : Object {
    public double glow { get; set; }
    public int watts { get; set; }
}

class Enemy : Object {
    public int shots;

    public Enemy (Pierre.Timeline timeline) {
        var timers = timeline.group ();
        timers.lifetime_owner = this;
        timers.every (10).emit.connect (() => { shots++; });
    }
}

Pierre.Member[] one_of_each () {
    return {
        new Pierre.Spawner (1), new Pierre.Timer (1, ONCE), new Pierre.Timeline (null),
        new Pierre.TimerSet (), new Pierre.Playback (1), new Pierre.Tween (0, 1, 1)
    };
}

void test_every_kind_is_listed_found_and_cancelled () {
    var timeline = new Pierre.Timeline (null);
    var members = one_of_each ();
    foreach (var member in members) {
        member.member_name = member.get_type ().name ();
        timeline.add (member);
    }

    var index = 0;
    foreach (var member in timeline.list_members ()) {
        assert_true (member == members[index++] && member.parent_timeline == timeline);
        assert_true (timeline.lookup (member.member_name) == member);
        member.cancel ();
        assert_null (member.parent_timeline);
    }

    assert_true (index == members.length && timeline.list_members ().length == 0);
    assert_null (timeline.lookup ("PierreTimer"));
    foreach (unowned var member in members) {
        assert_true (member.ref_count == 1);
    }
}

void test_every_kind_saves_through_member () {
    var members = one_of_each ();
    var copies = one_of_each ();
    var timer = (Pierre.Timer) members[1];

    try {
        for (var i = 0; i < members.length; i++) {
            members[i].paused = true;
            copies[i].restore_state (members[i].save_state ());
            assert_true (copies[i].paused);
        }
        assert_true (timer.save_state ().equal (members[1].save_state ()));

        ((Pierre.Timeline) members[2]).after (10).member_name = "fuse";
        copies[2].restore_state (members[2].save_state ());
        assert_not_reached ();
    } catch (Error error) {
        assert_true (error is Pierre.StateError.MISSING_KEY && "fuse" in error.message);
    }
}

void test_a_timer_pauses_and_stops () {
    var timer = new Pierre.Timer (10, REPEATING) { paused = true };
    var changes = 0;
    timer.notify["paused"].connect (() => { changes++; });
    assert_true (timer.get_paused () && timer.tick (50) == 0);

    timer.set_paused (false);
    assert_true (!timer.paused && changes == 1 && timer.tick (50) == 5);

    timer.stop ();
    assert_true (timer.finished && timer.tick (50) == 0);
}

void test_timers_end_with_their_owner () {
    var timeline = new Pierre.Timeline (null);
    var enemy = new Enemy (timeline);
    ((Pierre.Timeline) timeline.list_members ()[0]).time_scale = 0.5;
    timeline.advance (60);
    assert_true (enemy.shots == 3 && timeline.list_members ()[0].lifetime_owner == enemy);

    enemy = null;
    assert_true (timeline.list_members ().length == 0);
}

void test_markers_by_detail () {
    var playback = new Pierre.Playback (100) { repeat_mode = ALTERNATE };
    var log = "";
    playback.add_marker ("door", 30);
    playback.add_marker ("café", 60);
    playback.add_marker ("gone", 70);
    playback.remove_markers ("gone");
    playback.marker.connect ((name) => { log += name + " "; });
    playback.marker["café"].connect (() => { log += "%g ".printf (playback.position_ms); });
    playback.ended.connect (() => { log += "end "; });
    playback.tick (150);

    assert_cmpstr (log, EQ, "door café 60 end café 60 ");
    assert_true (playback.speed == -1 && playback.fraction == 0.5 && !playback.finished);
    playback.restart ();
    assert_true (playback.frame_position_ms == 0);
}

void test_tweens () {
    var timeline = new Pierre.Timeline (null);
    var lamp = new Lamp ();
    var fade = new Pierre.Tween (1, 0, 100) { easing = IN_QUAD };
    fade.bind_property ("frame-value", lamp, "glow");
    timeline.add (fade);
    var power = timeline.animate (lamp, "watts", 60, 200);
    timeline.advance (50);

    assert_true (fade.value == 0.75 && lamp.glow == 0.75);
    assert_true (power.value_from == 0 && power.value_to == 60 && power.frame_value == 15);
    assert_true (lamp.watts == 15);
    lamp = null;
    assert_null (power.parent_timeline);
}

void test_a_timer_set () {
    var timers = new Pierre.TimerSet ();
    uint32[] due = {};
    double[] late_ms = {};
    timers.due.connect (() => {
        due = timers.get_due ();
        late_ms = timers.get_due_late_ms ();
    });
    timers.start (uint32.MAX, 30);
    timers.start_repeating (2, 20);
    timers.start (8, 30);
    timers.stop (8);

    assert_true (timers.tick (45) == 3 && timers.get_due ().length == 0);
    assert_true (due.length == 3 && due[0] == 2 && due[1] == uint32.MAX && due[2] == 2);
    assert_true (late_ms.length == 3 && late_ms[0] == 25 && late_ms[1] == 15 && late_ms[2] == 5);
    assert_true (2 in timers && !(8 in timers) && timers.get_remaining_ms (2) == 15);
    assert_true (timers.count == 1);
    timers.clear ();
    assert_true (timers.count == 0);
}

void test_the_real_clock () {
    var loop = new Pierre.RealTimeLoop () { count_sleep = false };
    var clock = new Pierre.WallClockTickSource (1000) { interval_ms = 20 };
    var spawner = loop.timeline.every (10);
    loop.start ();
    clock.start ();
    while (spawner.emit_count < 2 || clock.tick_number < 1) {
        MainContext.default ().iteration (true);
    }
    loop.stop ();
    clock.stop ();

    assert_true (spawner.missed_mode == AUTO && loop.timeline.now_ms >= 20);
    assert_true (loop.ref_count == 1 && clock.ref_count == 1);
}

void test_a_daily_source_catches_up () {
    var weekend = Pierre.Weekdays.SATURDAY | Pierre.Weekdays.SUNDAY;
    var source = new Pierre.CalendarTickSource.daily (7, 30, weekend) { second = 15 };
    assert_true (source.date_time == null && source.time_zone == null && source.last_due == null);
    source.time_zone = new TimeZone.offset (3600);
    source.last_due = new DateTime.from_unix_utc (0);
    assert_true (source.hour == 7 && source.minute == 30 && source.second == 15);
    assert_true (Pierre.Weekdays.SUNDAY in source.weekdays && source.weekdays != ALL);
    assert_true (source.time_zone.get_offset (0) == 3600);

    double late_ms = 0;
    source.tick.connect (() => { late_ms = source.get_late_ms (); });
    source.start ();
    while (source.tick_number < 0) {
        MainContext.default ().iteration (true);
    }
    source.stop ();

    assert_true (late_ms > 0 && source.last_due.get_day_of_week () >= 6);
    assert_true (source.next_due.format ("%T %z") == "07:30:15 +0100");
    source.weekdays = 0;
    assert_true (source.next_due == null);
}

void test_a_source_for_one_date_is_snoozed () {
    var source = new Pierre.CalendarTickSource.at (new DateTime.from_unix_utc (1000));
    source.tick.connect (() => { source.date_time = new DateTime.from_unix_utc (2000); });
    source.start ();
    while (source.running) {
        MainContext.default ().iteration (true);
    }

    assert_true (source.tick_number == 1 && source.last_due.to_unix () == 2000);
    assert_true (source.ref_count == 1);
}

int main (string[] args) {
    Test.init (ref args);

    Test.add_func ("/vala/members/listed", test_every_kind_is_listed_found_and_cancelled);
    Test.add_func ("/vala/members/saved", test_every_kind_saves_through_member);
    Test.add_func ("/vala/members/timer", test_a_timer_pauses_and_stops);
    Test.add_func ("/vala/members/owner", test_timers_end_with_their_owner);
    Test.add_func ("/vala/members/markers", test_markers_by_detail);
    Test.add_func ("/vala/members/tweens", test_tweens);
    Test.add_func ("/vala/members/timer-set", test_a_timer_set);
    Test.add_func ("/vala/members/real-clock", test_the_real_clock);
    Test.add_func ("/vala/members/daily", test_a_daily_source_catches_up);
    Test.add_func ("/vala/members/snooze", test_a_source_for_one_date_is_snoozed);

    return Test.run ();
}
