/* SPDX-License-Identifier: MIT */

int main (string[] args) {
    var app = new Gtk.Application ("org.example.ChessClock", 0);

    app.startup.connect (() => {
        var style = new Gtk.CssProvider ();

        style.load_from_resource ("/org/example/ChessClock/chess-clock.css");
        Gtk.StyleContext.add_provider_for_display (Gdk.Display.get_default (), style,
                                                   Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION);
    });

    app.activate.connect (() => {
        var window = app.active_window ?? new ChessClock.Window (app);

        window.present ();
    });

    return app.run (args);
}
