// SPDX-License-Identifier: MIT
// An async method that yields to wait_async(), as a script.

delegate void Cancel (Game game);

class Game {
    public Pierre.GameLoop? loop = new Pierre.GameLoop (null, 1000.0 / 60);
    public Cancellable cancellable = new Cancellable ();
    public unowned Pierre.Timeline group;
    public string log = "";

    public Game () {
        group = loop.timeline.group ();
        cutscene.begin ();
    }

    async void say (string line, double ms) throws Error {
        yield group.wait_async (ms, cancellable);
        log += "%s %g, ".printf (line, loop.game_time_ms);
    }

    async void cutscene () {
        try {
            yield say ("knock", 705);
            yield say ("enter", 495);
            yield say ("bow", 1000);
        } catch (Error error) {
            log += (error is IOError.CANCELLED) ? "cancelled, " : error.message;
        } finally {
            log += "curtain";
        }
    }
}

async void flat_cutscene (Pierre.Timeline timeline, StringBuilder log) {
    try {
        foreach (var ms in new double[] { 705, 495, 1000 }) {
            yield timeline.wait_async (ms, null);
            log.append_printf ("%g, ", timeline.now_ms);
        }
    } catch (Error error) {
        log.append ("cancelled, ");
    } finally {
        log.append ("curtain");
    }
}

void run_pending () {
    while (MainContext.default ().iteration (false)) {
    }
}

void test_exact_at_any_frame_rate () {
    foreach (var rate in new int[] { 9, 24, 144 }) {
        var loop = new Pierre.GameLoop (null, 1000.0 / 60);
        var log = new StringBuilder ();
        flat_cutscene.begin (loop.timeline, log);
        for (var frame = 0; frame < 3 * rate; frame++) {
            loop.advance (1000.0 / rate);
        }

        assert_cmpstr (log.str, EQ, "705, 1200, 2200, curtain");
    }
}

void test_exact_through_nested_methods () {
    var game = new Game ();
    for (var frame = 0; frame < 30; frame++) {
        game.loop.advance (100);
        run_pending ();
    }
    assert_cmpstr (game.log, EQ, "knock 705, enter 1200, bow 2200, curtain");
}

void assert_cancelled_by (Cancel cancel) {
    var game = new Game ();
    game.loop.run_for (1000);
    run_pending ();
    cancel (game);
    assert_cmpstr (game.log, EQ, "knock 705, ");

    if (game.loop != null) {
        game.loop.run_for (2000);
    }
    run_pending ();
    assert_cmpstr (game.log, EQ, "knock 705, cancelled, curtain");
}

void test_a_cancellable () {
    assert_cancelled_by ((game) => game.cancellable.cancel ());
}

void test_cancelling_its_group () {
    assert_cancelled_by ((game) => game.group.cancel ());
}

void test_dropping_the_loop () {
    assert_cancelled_by ((game) => { game.loop = null; });
}

async void wait_in_a_helper (Pierre.Timeline timeline) throws Error {
    yield timeline.wait_async (10, null);
}

async void wait_twice (Pierre.Timeline timeline, bool in_a_helper) throws Error {
    yield timeline.wait_async (10, null);
    if (in_a_helper) {
        yield wait_in_a_helper (timeline);
    } else {
        yield timeline.wait_async (10, null);
    }
}

// The manual warns of this, which is valac's doing.
void test_only_a_helper_runs_other_sources_in_a_step () {
    foreach (var in_a_helper in new bool[] { false, true }) {
        var timeline = new Pierre.Timeline (null);
        var log = "";
        wait_twice.begin (timeline, in_a_helper);
        Idle.add (() => {
            Idle.add (() => { log += "other, "; return Source.REMOVE; }, Priority.HIGH);
            timeline.advance (20);
            log += "advanced, ";
            return Source.REMOVE;
        });
        run_pending ();

        assert_cmpstr (log, EQ, in_a_helper ? "other, advanced, " : "advanced, other, ");
    }
}

int main (string[] args) {
    Test.init (ref args);

    Test.add_func ("/vala/script/exact-at-any-frame-rate", test_exact_at_any_frame_rate);
    Test.add_func ("/vala/script/finally/cancellable", test_a_cancellable);
    Test.add_func ("/vala/script/finally/cancelling-its-group", test_cancelling_its_group);
    Test.add_func ("/vala/script/finally/dropping-the-loop", test_dropping_the_loop);
    Test.add_func ("/vala/script/nested", test_exact_through_nested_methods);
    Test.add_func ("/vala/script/helper", test_only_a_helper_runs_other_sources_in_a_step);

    return Test.run ();
}
