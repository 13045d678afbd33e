// SPDX-License-Identifier: MIT

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

import {STATE_TYPE} from './pomodoro.js';

/** @import {Pomodoro} from './pomodoro.js' */

const FOLDER = GLib.build_filenamev([GLib.get_user_data_dir(), 'focus-timer']);
const PATH = GLib.build_filenamev([FOLDER, 'state']);

/**
 * Returns whether the action succeeded, and prints the cause if not.
 *
 * @param {() => void} action
 */
function attempt(action) {
    try {
        action();
        return true;
    } catch (error) {
        printerr(`${PATH}: ${/** @type {Error} */ (error).message}`);
        return false;
    }
}

function read() {
    const text = new TextDecoder().decode(GLib.file_get_contents(PATH)[1]);

    return GLib.Variant.parse(new GLib.VariantType(STATE_TYPE), text, null, null);
}

/**
 * Goes on from the file, if that can be done, and returns what to tell the user.
 *
 * @param {Pomodoro} pomodoro
 */
export function load(pomodoro) {
    const [file, aside] = [PATH, `${PATH}.damaged`].map(path => Gio.File.new_for_path(path));

    if (!file.query_exists(null))
        return 'There is no saved timer, so this one starts afresh.';

    if (attempt(() => pomodoro.restoreState(read())))
        return '';

    // The next save would overwrite it.
    attempt(() => file.move(aside, Gio.FileCopyFlags.OVERWRITE, null, null));
    return 'The saved timer is damaged, so this one starts afresh.';
}

/**
 * Returns what to tell the user.
 *
 * @param {Pomodoro} pomodoro
 */
export function save(pomodoro) {
    const text = `${pomodoro.saveState().print(true)}\n`;

    GLib.mkdir_with_parents(FOLDER, 0o700);
    return attempt(() => GLib.file_set_contents(PATH, text)) ? '' : 'This timer cannot be saved.';
}
