/* SPDX-License-Identifier: MIT */

/* Two kinds of tick meet here: turns, which carry no time, and the wake-ups of a loop on the real
 * clock, which run the timers. */
[GtkTemplate (ui = "/org/example/ChessClock/window.ui")]
class ChessClock.Window : Gtk.ApplicationWindow {
    [GtkChild]
    unowned Player white;
    [GtkChild]
    unowned Player black;
    [GtkChild]
    unowned Gtk.Adjustment minutes;
    [GtkChild]
    unowned Gtk.Adjustment increment;
    [GtkChild]
    unowned Gtk.Widget time_control;
    [GtkChild]
    unowned Gtk.ToggleButton pause;

    /* It needs no frames, so a flag falls on time even while the window is minimized. */
    Pierre.RealTimeLoop loop = new Pierre.RealTimeLoop ();
    Pierre.ManualTickSource turns;

    public Window (Gtk.Application application) {
        Object (application: application);
    }

    construct {
        foreach (var player in new Player[] { white, black }) {
            loop.timeline.add (player.group);
            player.timer.timeout.connect (update);
        }

        new_game ();
    }

    /* A running loop keeps itself alive. */
    public override bool close_request () {
        loop.stop ();
        return base.close_request ();
    }

    /* Tick 0 starts White's clock, and each later one ends a move. */
    unowned Player player_of (int64 turn) {
        return turn % 2 == 0 ? white : black;
    }

    void on_turn (Pierre.TickInfo info) {
        var turn = info.get_tick_number ();

        if (turn > 0)
            player_of (turn - 1).timer.remaining_ms += increment.value * 1000;

        update ();
    }

    [GtkCallback]
    void new_game () {
        loop.stop ();
        turns = new Pierre.ManualTickSource ();
        turns.tick.connect (on_turn);

        foreach (var player in new Player[] { white, black }) {
            player.timer.duration_ms = minutes.value * 60 * 1000;
            player.timer.restart ();
        }

        pause.active = false;
        update ();
    }

    [GtkCallback]
    void end_turn () {
        /* Leaving an entry applies what was typed into it. */
        focus_widget = null;

        /* The time may have run out an instant ago, with its timeout yet to come. */
        var current = player_of (turns.tick_number);

        if (current.sensitive && current.timer.remaining_ms > 0)
            turns.step ();
    }

    /* A turn ends when Space goes up, since a key that is held goes down again and again. */
    [GtkCallback]
    bool on_key_pressed (uint keyval, uint keycode, Gdk.ModifierType state) {
        return keyval == Gdk.Key.space;
    }

    [GtkCallback]
    void on_key_released (uint keyval, uint keycode, Gdk.ModifierType state) {
        if (keyval == Gdk.Key.space)
            end_turn ();
    }

    [GtkCallback]
    void update () {
        var turn = turns.tick_number;
        var current = player_of (turn);
        var started = turn >= 0;
        var halted = pause.active || current.timer.finished;

        if (started && !halted)
            loop.start ();
        else
            loop.stop ();

        foreach (var player in new Player[] { white, black }) {
            player.group.paused = player != current || !started;
            player.sensitive = player == current && !halted;
            player.show_time ();
        }

        time_control.sensitive = !started;
        pause.sensitive = started && !current.timer.finished;

        if (!started)
            title = "Black Starts the Clock";
        else if (current.timer.finished)
            title = @"$(current.side) Is Out of Time";
        else if (pause.active)
            title = "Paused";
        else
            title = @"Move $(turn / 2 + 1): $(current.side)";
    }
}
