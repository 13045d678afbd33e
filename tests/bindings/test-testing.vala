// SPDX-License-Identifier: MIT
// The test clock, and describe().

const double MINUTE_MS = 60000;
const double HOUR_MS = 3600000;
const double DAY_MS = 86400000;

DateTime make_noon () {
    try {
        return new DateTime (new TimeZone.identifier ("Europe/Paris"), 2027, 3, 26, 12, 0, 0);
    } catch (Error error) {
        assert_not_reached ();
    }
}

void test_a_week_of_alarms () {
    var clock = Pierre.TestClock.install (make_noon ());
    var alarm = new Pierre.CalendarTickSource.daily (2, 30, Pierre.Weekdays.ALL);
    string rings = "";

    alarm.tick.connect (() => rings += Pierre.now ().format ("%R "));
    alarm.start ();
    clock.advance (7 * DAY_MS);
    clock.set_time (make_noon ().add_days (30));
    assert (rings == "02:30 03:00 02:30 02:30 02:30 02:30 02:30 12:00 ");

    alarm.stop ();
    clock.uninstall ();
}

void test_awake_asleep_and_blocked () {
    var clock = Pierre.TestClock.install (make_noon ());
    var spawner = Pierre.real_time_group ().every (MINUTE_MS);

    clock.advance (HOUR_MS);
    assert (spawner.emit_count == 60);
    clock.suspend (HOUR_MS);
    assert (spawner.emit_count == 61);
    clock.stall (HOUR_MS);
    assert (spawner.emit_count == 62);

    spawner.cancel ();
    clock.uninstall ();
}

void test_describe () {
    var timer = new Pierre.Timer (300, Pierre.TimerMode.ONCE) { member_name = "thé" };

    assert (timer.describe () == "PierreTimer “thé”: once after 300 ms, due in 300 ms\n" +
                                 "No time reaches it: it is on no timeline");
}

int main (string[] args) {
    Test.init (ref args);

    Test.add_func ("/vala/testing/a-week-of-alarms", test_a_week_of_alarms);
    Test.add_func ("/vala/testing/awake-asleep-and-blocked", test_awake_asleep_and_blocked);
    Test.add_func ("/vala/testing/describe", test_describe);

    return Test.run ();
}
