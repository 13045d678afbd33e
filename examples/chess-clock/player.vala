/* SPDX-License-Identifier: MIT */

/* One side of the clock. player.ui makes its timers. */
[GtkTemplate (ui = "/org/example/ChessClock/player.ui")]
class ChessClock.Player : Gtk.Button {
    const double TENTHS_BELOW_MS = 10000;

    /* The time that this side has left. */
    [GtkChild]
    public unowned Pierre.Timer timer;
    /* Wakes the loop when the digits are next to change. notify-progress on the other timer would
     * wake it 60 times a second. */
    [GtkChild]
    unowned Pierre.Timer next_digit;
    [GtkChild]
    unowned Gtk.Label digits;
    [GtkChild]
    unowned Gtk.ProgressBar bar;

    /* Holds both timers, so that one pause stops them together. */
    public Pierre.Timeline group = new Pierre.Timeline (null);

    public string side { get; set; }

    static construct {
        typeof (Pierre.Timer).ensure ();
    }

    construct {
        group.add (timer);
        group.add (next_digit);
        next_digit.timeout.connect (show_time);

        timer.notify["finished"].connect (() => {
            if (timer.finished)
                add_css_class ("out-of-time");
            else
                remove_css_class ("out-of-time");
        });
    }

    /* Rounds up, so that it reads zero only once the time has run out. */
    public void show_time () {
        var remaining_ms = timer.remaining_ms;
        var unit_ms = remaining_ms > TENTHS_BELOW_MS ? 1000 : 100;
        var units = (int) Math.ceil (remaining_ms / unit_ms);

        if (unit_ms == 1000)
            digits.label = "%d:%02d".printf (units / 60, units % 60);
        else
            digits.label = "%d.%d".printf (units / 10, units % 10);

        bar.fraction = timer.fraction;
        next_digit.remaining_ms = remaining_ms - (units - 1) * unit_ms;
    }
}
