// Usage: gjs -m time-snake-moves.js MAIN_JS
// Runs Snake, and prints the time of each move in milliseconds.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import System from 'system';

const main = Gio.File.new_for_path(System.programArgs.pop());
const {Game} = await import(main.get_parent().get_child('rules.js').get_uri());
const move = Game.prototype.move;

Game.prototype.move = function () {
    print(GLib.get_monotonic_time() / 1000);
    move.call(this);
};

await import(main.get_uri());
