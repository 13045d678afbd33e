/* SPDX-License-Identifier: MIT */

/* One side of the clock. player.ui makes its timer, and binds the digits and the bar to it. */
[GtkTemplate (ui = "/org/example/ChessClock/player.ui")]
class ChessClock.Player : Gtk.Button {
    [GtkChild]
    public unowned Pierre.Timer timer;

    public string side { get; set; }

    static construct {
        typeof (Pierre.Timer).ensure ();
    }

    construct {
        timer.notify["finished"].connect (() => {
            if (timer.finished)
                add_css_class ("out-of-time");
            else
                remove_css_class ("out-of-time");
        });
    }

    /* Rounds up, so that it reads zero only once the time has run out. */
    [GtkCallback]
    string format_time (double remaining_ms) {
        var tenths = (int) Math.ceil (remaining_ms / 100);
        var seconds = (tenths + 9) / 10;

        if (tenths < 100)
            return "%d.%d".printf (tenths / 10, tenths % 10);

        return "%d:%02d".printf (seconds / 60, seconds % 60);
    }
}
