// SPDX-License-Identifier: MIT
// See test_scenario.py.

Pierre.GameLoop loop;
Pierre.Timer fuse;
uint links;

void log_emit (string name) {
    print ("%s %.9f\n", name, loop.game_time_ms);
}

void light_fuse () {
    fuse = loop.timeline.after (100 + links * 100.0 / 3);
    fuse.timeout.connect (() => {
        log_emit ("fuse");
        links++;
        light_fuse ();
    });
}

void play (string[] rates, string mode, string path) throws Error {
    loop = new Pierre.GameLoop (null, 1000.0 / 60);
    var meteors = new Pierre.Spawner (400) {
        ramp_to_ms = 80, ramp_duration_ms = 5000, jitter = 0.4, seed = 7
    };
    var gun = new Pierre.Spawner (130) { gate_mode = COOLDOWN };
    loop.timeline.add_spawner (meteors);
    loop.timeline.add_spawner (gun);
    light_fuse ();

    meteors.emit.connect (() => log_emit ("meteor"));
    gun.emit.connect (() => log_emit ("shot"));
    loop.tick.connect ((info) => {
        var number = info.get_tick_number ();
        gun.active = number % 90 < 40;
        if (number % 37 == 0) {
            gun.trigger ();
        }
        if (number == 100 || number == 359) {
            loop.pause (number == 100 ? "menu" : "over");
        }
    });

    if (mode == "restore") {
        string text;
        FileUtils.get_contents (path, out text);
        var saved = Variant.parse (null, text);
        loop.restore_state (saved.get_child_value (0));
        meteors.restore_state (saved.get_child_value (1));
        gun.restore_state (saved.get_child_value (2));
        fuse.restore_state (saved.get_child_value (3));
        links = saved.get_child_value (4).get_uint32 ();
    }

    for (var frame = 0; !loop.is_paused_for ("over"); frame++) {
        loop.advance (1000 / double.parse (rates[frame % rates.length]));
        if (frame % 50 == 0) {
            loop.resume ("menu");
        }
        if (mode == "save" && loop.game_time_ms > 3000) {
            var saved = new Variant.tuple ({
                loop.save_state (), meteors.save_state (), gun.save_state (), fuse.save_state (),
                new Variant.uint32 (links)
            });
            FileUtils.set_contents (path, saved.print (true));
            break;
        }
    }
}

void main (string[] args) {
    try {
        play (args[1].split (","), args[2], args[3]);
    } catch (Error failure) {
        error ("%s", failure.message);
    }
}
