// Runs a spawner on the frame clock of a window.

void main () {
    Gtk.init ();

    var window = new Gtk.Window () { child = new Gtk.DrawingArea () };
    var loop = new PierreGtk.WidgetLoop (window.child, 10);
    var spawner = loop.timeline.every (25);
    spawner.emit_limit = 4;
    spawner.exhausted.connect (() => window.destroy ());

    window.present ();
    loop.start ();
    while (loop.running) {
        MainContext.default ().iteration (true);
    }

    print ("%u emits in %.0f ms\n", spawner.emit_count, spawner.elapsed_ms);
}
