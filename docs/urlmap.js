// Where the manual finds other namespaces. The script of its theme reads this variable.
globalThis.baseURLs = [
    ['GLib', 'https://docs.gtk.org/glib/'],
    ['GObject', 'https://docs.gtk.org/gobject/'],
    ['Gio', 'https://docs.gtk.org/gio/'],
    ['Gdk', 'https://docs.gtk.org/gdk4/'],
    ['Gtk', 'https://docs.gtk.org/gtk4/'],
    ['Pierre', '../pierre-ecs-1/'],
];
