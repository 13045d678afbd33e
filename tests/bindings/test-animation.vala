// SPDX-License-Identifier: MIT
// Repeat counts, skips, waits, sequences and a widget's timeline.

class Dot : Object {
    public double x { get; set; }
    public double y { get; set; }
}

void test_a_count_a_skip_and_a_restart () {
    var playback = new Pierre.Playback (100) { repeat_mode = ALTERNATE, repeat_count = 2 };

    playback.tick (130);
    assert (playback.ends_reached == 1);
    playback.skip ();
    assert (playback.finished && playback.ends_reached == 2);
    playback.restart ();
    playback.tick (10);
    assert (playback.position_ms == 10);
}

void test_in_steps () {
    var loop = new Pierre.GameLoop (null, 10);
    var dot = new Dot ();
    var seen = "";

    loop.timeline.animate (dot, "x", 100, 100).in_steps = true;
    loop.tick.connect (() => { seen += "%g ".printf (dot.x); });
    loop.advance (35);
    assert (seen == "0 10 20 ");
}

void test_easings () {
    var tween = new Pierre.Tween (0, 1, 100) { easing = IN_QUART, position_ms = 50 };

    assert (tween.value == 0.0625);
    tween.easing = EASE_IN_OUT;
    assert ((tween.value - 0.5).abs () < 1e-9);
}

void test_a_sequence () {
    var sequence = new Pierre.TweenSequence ();
    var dot = new Dot ();

    assert (sequence.duration_ms == 0);
    sequence.append (dot, "x", 10, 100, LINEAR);
    sequence.join (dot, "y", 4, 200, LINEAR);
    sequence.append_pause (50);
    sequence.insert (250, dot, "x", 30, 100, LINEAR);
    sequence.tick (300);
    assert (sequence.duration_ms == 350 && dot.x == 20 && dot.y == 4);
}

async void fade_twice (Gtk.Widget widget, MainLoop loop) {
    unowned var timeline = PierreGtk.get_timeline (widget);
    var move = timeline.sequence ();

    move.append (widget, "opacity", 0, 50, EASE);

    try {
        yield move.wait_async (null);
        assert (widget.opacity == 0);

        Idle.add (() => {
            timeline.animate (widget, "opacity", 0, 10);
            return Source.REMOVE;
        });
        yield timeline.animate (widget, "opacity", 1, 600000).wait_async (null);
        assert_not_reached ();
    } catch (Error error) {
        assert (error is IOError.CANCELLED && move.finished);
    }
    loop.quit ();
}

void test_moves_on_the_timeline_of_a_widget () {
    var window = new Gtk.Window () { child = new Gtk.Label ("Fading") };
    var loop = new MainLoop ();

    window.get_settings ().gtk_enable_animations = true;
    window.present ();
    fade_twice.begin (window.child, loop);
    loop.run ();
    window.destroy ();
}

int main (string[] args) {
    Test.init (ref args);
    Gtk.init ();

    Test.add_func ("/vala/animation/a-count-a-skip-and-a-restart", test_a_count_a_skip_and_a_restart);
    Test.add_func ("/vala/animation/in-steps", test_in_steps);
    Test.add_func ("/vala/animation/easings", test_easings);
    Test.add_func ("/vala/animation/a-sequence", test_a_sequence);
    Test.add_func ("/vala/animation/moves-on-a-widget", test_moves_on_the_timeline_of_a_widget);

    return Test.run ();
}
