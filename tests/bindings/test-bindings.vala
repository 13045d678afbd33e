// SPDX-License-Identifier: MIT

class Beats : Pierre.TickSource {
    public string calls = "";

    public override void start () {
        calls += "start ";
        emit_tick (FIXED, 500);
    }

    public override void stop () {
        calls += "stop";
        base.stop ();
    }
}

class SlowLoop : Pierre.GameLoop {
    public SlowLoop (Pierre.TickSource frames) {
        Object (frame_source: frames, fixed_dt_ms: 10.0);
    }

    public override void start () {
        time_scale = 0.1;
        base.start ();
    }
}

class Move : Pierre.System {
    public double moved_ms;

    public Move () {
        Object (name: "move", run_before: new string[] { "draw" });
    }

    public override void run (Pierre.TickInfo info) {
        moved_ms += info.get_delta_ms ();
    }
}

void run_until_tick (Pierre.TickSource source, int64 number) {
    while (source.tick_number < number) {
        MainContext.default ().iteration (true);
    }
}

void test_a_tick_can_be_kept () {
    var source = new Pierre.ManualTickSource ();
    Pierre.TickInfo[] kept = {};
    source.tick.connect ((info) => { kept += info; });
    source.step ();
    source.step ();

    assert_true (kept.length == 2 && kept[0].get_kind () == DISCRETE);
    assert_true (kept[0].get_tick_number () == 0 && kept[1].get_tick_number () == 1);
}

void test_a_subclass_drives_a_timeline () {
    var source = new Beats ();
    var timeline = new Pierre.Timeline (source);
    timeline.after (200).timeout.connect (() => { source.calls += "%g ".printf (timeline.now_ms); });
    source.start ();
    source.start ();
    source.stop ();

    assert_cmpstr (source.calls, EQ, "start 200 stop");
}

void test_a_subclassed_loop_chains_up () {
    var loop = new SlowLoop (new Beats ());
    loop.start ();
    loop.stop ();

    assert_true (loop.game_time_ms == 50);
}

void test_provider_and_gate () {
    var spawner = new Pierre.Spawner (1);
    var open = true;
    spawner.next_interval.connect (() => 500.5);
    spawner.query_active.connect (() => open);

    assert_true (spawner.tick (1100) == 2 && spawner.remaining_ms == 401.5);
    open = false;
    assert_true (spawner.tick (1100) == 0);
}

void test_an_interval_feeds_an_accumulator () {
    var frames = new Pierre.FixedIntervalTickSource (2.5);
    var steps = new Pierre.FixedAccumulatorTickSource (1);
    frames.tick.connect ((info) => steps.advance (info.get_delta_ms ()));
    frames.start ();
    run_until_tick (frames, 2);
    frames.stop ();

    assert_true (steps.tick_number == 6 && steps.alpha == 0.5);
}

void test_systems () {
    var runner = new Pierre.TickRunner (new Beats ());
    var move = new Move ();

    try {
        runner.add_system (new Pierre.System ("draw"));
        runner.add_system (move);
        runner.start ();
        runner.stop ();
        runner.add_system (new Move ());
        assert_not_reached ();
    } catch (Error error) {
        assert_true (error is Pierre.RunnerError.DUPLICATE_NAME);
    }

    assert_cmpstr (string.joinv (" ", runner.get_order ()), EQ, "move draw");
    assert_true (move.moved_ms == 500 && move.run_before[0] == "draw");
}

void test_saved_state () {
    var timer = new Pierre.Timer (120, ONCE) { remaining_ms = 30 };
    var copy = new Pierre.Timer (1, REPEATING);

    try {
        copy.restore_state (timer.save_state ());
        new Pierre.Spawner (1).restore_state (timer.save_state ());
        assert_not_reached ();
    } catch (Error error) {
        assert_true (error is Pierre.StateError.MISSING_KEY);
    }

    assert_true (copy.fraction == 0.75 && copy.mode == ONCE);
}

void test_destroying_the_window_stops_both_gtk_types () {
    var canvas = new Gtk.DrawingArea ();
    var window = new Gtk.Window () { child = canvas };
    var loop = new PierreGtk.WidgetLoop (canvas, 10);
    var frames = new PierreGtk.AnimationFrameTickSource (canvas);
    loop.start ();
    frames.start ();
    window.present ();
    run_until_tick (loop, 2);
    run_until_tick (frames, 2);
    window.destroy ();

    assert_false (loop.running || frames.running);
}

int main (string[] args) {
    Test.init (ref args);
    Gtk.init ();

    Test.add_func ("/vala/a-tick-can-be-kept", test_a_tick_can_be_kept);
    Test.add_func ("/vala/a-subclass-drives-a-timeline", test_a_subclass_drives_a_timeline);
    Test.add_func ("/vala/a-subclassed-loop-chains-up", test_a_subclassed_loop_chains_up);
    Test.add_func ("/vala/provider-and-gate", test_provider_and_gate);
    Test.add_func ("/vala/an-interval-feeds-an-accumulator", test_an_interval_feeds_an_accumulator);
    Test.add_func ("/vala/systems", test_systems);
    Test.add_func ("/vala/saved-state", test_saved_state);
    Test.add_func ("/vala/destroying-the-window", test_destroying_the_window_stops_both_gtk_types);

    return Test.run ();
}
