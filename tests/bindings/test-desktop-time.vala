// SPDX-License-Identifier: MIT
// The real-time loop's slack, suspends and saves, countdowns, groups and the present.

const double HOUR_MS = 3600000;

delegate bool Condition ();

void run_until (Condition condition) {
    int64 deadline = get_monotonic_time () + TimeSpan.MINUTE;
    uint heartbeat = Timeout.add (50, () => Source.CONTINUE);

    while (!condition ()) {
        assert (get_monotonic_time () < deadline);
        MainContext.default ().iteration (true);
    }
    Source.remove (heartbeat);
}

void suspend_for_an_hour () {
    int slept_s = int.parse (Environment.get_variable ("SLEPT_S"));

    Environment.set_variable ("SLEPT_S", (slept_s + 3600).to_string (), true);
}

Pierre.RealTimeLoop make_loop () {
    var loop = new Pierre.RealTimeLoop ();

    loop.timeline.after (3 * HOUR_MS).member_name = "tea";
    return loop;
}

void test_a_group_that_nothing_holds () {
    Pierre.Timeline? group = Pierre.real_time_group ();
    var watch = WeakRef (group);
    int timeouts = 0;

    group.after (10).timeout.connect (() => timeouts++);
    group = null;
    run_until (() => watch.get () == null);
    assert (timeouts == 1);
}

void test_an_inner_group_that_is_held () {
    Pierre.Timeline inner = Pierre.real_time_group ().group ();
    Pierre.Timer timer = inner.after (30);

    run_until (() => timer.finished);
}

void test_now () {
    var before = new DateTime.now_local ();
    TimeSpan passed = Pierre.now ().difference (before);

    assert (passed >= 0 && passed < TimeSpan.MINUTE);
}

void test_a_countdown () {
    var timeline = new Pierre.Timeline (null);
    unowned var timer = timeline.after (2500);
    string log = "";

    timer.notify_every_ms = 1000;
    timer.notify["remaining-ms"].connect (() => log += "%g ".printf (timer.remaining_ms));
    timer.timeout.connect (() => log += "timeout");
    timeline.advance (5000);
    assert_cmpstr (log, CompareOperator.EQ, "2000 1000 0 timeout");
}

void test_a_slack () {
    var loop = make_loop ();
    Pierre.Timer timer = loop.timeline.after (100);

    for (int ms = 10; ms < 100; ms += 10)
        loop.timeline.after (ms);

    loop.slack_ms = 500;
    loop.start ();
    run_until (() => timer.finished);
    loop.stop ();
    assert (loop.tick_number < 3);
}

void test_slept () {
    var loop = make_loop ();
    double slept_ms = 0;

    loop.slept.connect ((ms) => slept_ms = ms);
    loop.start ();
    suspend_for_an_hour ();
    run_until (() => slept_ms > 0);
    loop.stop ();
    assert ((slept_ms - HOUR_MS).abs () < 60000);
}

void test_the_time_away_counts () {
    var first = make_loop ();
    var second = make_loop ();

    first.start ();
    var state = first.save_state ();
    first.stop ();
    suspend_for_an_hour ();

    try {
        second.restore_state (state);
    } catch (Error error) {
        assert_no_error (error);
    }

    var tea = (Pierre.Timer) second.timeline.lookup ("tea");
    assert ((tea.remaining_ms - 2 * HOUR_MS).abs () < 60000);
}

int main (string[] args) {
    Test.init (ref args);

    Test.add_func ("/vala/desktop-time/a-group-that-nothing-holds", test_a_group_that_nothing_holds);
    Test.add_func ("/vala/desktop-time/an-inner-group-that-is-held", test_an_inner_group_that_is_held);
    Test.add_func ("/vala/desktop-time/now", test_now);
    Test.add_func ("/vala/desktop-time/a-countdown", test_a_countdown);
    Test.add_func ("/vala/desktop-time/a-slack", test_a_slack);
    Test.add_func ("/vala/desktop-time/slept", test_slept);
    Test.add_func ("/vala/desktop-time/the-time-away-counts", test_the_time_away_counts);

    return Test.run ();
}
