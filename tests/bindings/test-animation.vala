// SPDX-License-Identifier: MIT
// Repeat counts, skips, waits, sequences, springs, colours and a widget's timeline.

class Dot : Object {
    public double x { get; set; }
    public double y { get; set; }
    public Gdk.RGBA color { get; set; }
    public Graphene.Point place { get; set; }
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

void test_a_spring () {
    var timeline = new Pierre.Timeline (null);
    var dot = new Dot ();
    var spring = timeline.spring (dot, "x", 100);

    spring.essential = true;
    timeline.advance (100);
    assert (timeline.spring (dot, "x", 0) == spring);
    assert ("%.1f".printf (spring.velocity) == "512.9");
    timeline.advance (100);
    Pierre.stop_animating (dot, null);
    timeline.advance (100);
    assert ("%.2f".printf (dot.x) == "35.54" && spring.essential);

    var alone = new Pierre.Spring () { value = 3, damping_ratio = 0.5 };

    assert (alone.frame_value == 3);
}

void test_colours_and_points () {
    var timeline = new Pierre.Timeline (null);
    var dot = new Dot ();
    var sequence = timeline.sequence ();
    Gdk.RGBA white = { 1, 1, 1, 1 };
    Graphene.Point corner = { 10, 20 };

    timeline.animate_value (dot, "color", white, 100);
    sequence.append_value (dot, "place", corner, 100, LINEAR);
    sequence.join_value (dot, "x", 8, 100, LINEAR);
    sequence.insert_value (25, dot, "y", 1.0, 100, LINEAR);
    timeline.advance (50);
    assert (dot.color.to_string () == "rgba(255,255,255,0.5)");
    assert (dot.place.x == 5 && dot.place.y == 10 && dot.x == 4 && dot.y == 0.25);
    assert (Pierre.Easing.IN_QUAD.ease (0.5) == 0.25);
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
    Test.add_func ("/vala/animation/a-spring", test_a_spring);
    Test.add_func ("/vala/animation/colours-and-points", test_colours_and_points);
    Test.add_func ("/vala/animation/moves-on-a-widget", test_moves_on_the_timeline_of_a_widget);

    return Test.run ();
}
