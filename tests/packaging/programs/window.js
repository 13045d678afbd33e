// Runs a spawner on the frame clock of a window.

import GLib from 'gi://GLib';
import Gtk from 'gi://Gtk?version=4.0';
import PierreGtk from 'gi://PierreGtk?version=1.0';

Gtk.init();

const toplevel = new Gtk.Window({child: new Gtk.DrawingArea()});
const loop = PierreGtk.WidgetLoop.new(toplevel.child, 10);
const spawner = loop.timeline.every(25);
spawner.emitLimit = 4;
spawner.connect('exhausted', () => toplevel.destroy());

toplevel.present();
loop.start();
while (loop.running)
    GLib.MainContext.default().iteration(true);

print(`${spawner.emitCount} emits in ${spawner.elapsedMs} ms`);
