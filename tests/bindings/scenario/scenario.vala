// SPDX-License-Identifier: MIT
// See test_scenario.py.

Pierre.GameLoop loop;

void log_event (string name) {
    print ("%s %.9f\n", name, loop.game_time_ms);
}

T add<T> (Pierre.Timeline timeline, string name, T member) {
    ((Pierre.Member) member).member_name = name;
    timeline.add ((Pierre.Member) member);
    return member;
}

void light_fuse (double ms) {
    add (loop.timeline, "fuse", new Pierre.Timer (ms, ONCE)).timeout.connect ((fuse) => {
        log_event ("fuse");
        light_fuse (fuse.duration_ms + 100.0 / 3);
    });
}

void add_meteors_and_gun () {
    var meteors = add (loop.timeline, "meteors", new Pierre.Spawner (400) {
        ramp_to_ms = 80, ramp_duration_ms = 5000, jitter = 0.4, seed = 7
    });
    var gun = add (loop.timeline, "gun", new Pierre.Spawner (130) { gate_mode = COOLDOWN });

    meteors.emit.connect (() => log_event ("meteor"));
    gun.emit.connect (() => log_event ("shot"));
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
}

void add_key () {
    var key = add (loop.timeline, "key", new Pierre.Spawner (70) {
        first_interval_ms = 250, paused = true
    });

    key.emit.connect (() => log_event ("key"));
    loop.tick.connect ((info) => {
        var number = info.get_tick_number ();
        if (number == 120 || number == 162) {
            log_event ("key");
            key.restart ();
        }
        key.paused = !(120 <= number < 150 || 162 <= number < 171);
    });
}

Pierre.Spawner add_burst () {
    var burst = add (loop.timeline, "burst", new Pierre.Spawner (45) {
        first_interval_ms = 0, emit_limit = 3, paused = true
    });
    var sparks = add (loop.timeline, "sparks", new Pierre.TimerSet ());

    loop.tick.connect ((info) => {
        if (info.get_tick_number () == 190) {
            burst.paused = false;
        }
    });
    burst.emit.connect (() => {
        log_event ("hit");
        sparks.start (4000000000U + burst.emit_count, 400 - 47 * burst.emit_count);
    });
    sparks.due.connect (() => {
        unowned var due = sparks.get_due ();
        for (var i = 0; i < due.length; i++) {
            log_event ("spark %u late %.3f".printf (due[i], sparks.get_due_late_ms ()[i]));
        }
    });
    return burst;
}

void add_level (Pierre.Spawner burst) {
    var slow = add (loop.timeline, "slow", new Pierre.Timeline (null) { time_scale = 0.5 });
    Object? enemy = new Object ();
    var attacks = add (slow, "enemy", new Pierre.Timeline (null) {
        lifetime_owner = enemy, paused = true
    });
    add (attacks, "gun", new Pierre.Spawner (330)).emit.connect (() => log_event ("enemy"));
    add (attacks, "bomb", new Pierre.Timer (1500, ONCE)).timeout.connect (() => log_event ("bomb"));

    var glow = add (slow, "glow", new Pierre.Tween (0, 100, 600) {
        easing = OUT_QUAD, paused = true
    });
    glow.add_marker ("half", 300);
    glow.marker.connect (() => log_event ("glow %.3f".printf (glow.value)));
    glow.ended.connect (() => log_event ("glow %.3f".printf (glow.value)));

    var level = add (loop.timeline, "level", new Pierre.Playback (2000));
    level.add_marker ("wave", 500);
    level.add_marker ("boss", 1000);
    level.marker.connect ((name) => log_event (name));
    level.marker["wave"].connect (() => {
        level.paused = true;
        attacks.paused = false;
    });
    level.marker["boss"].connect (() => { glow.paused = false; });
    level.ended.connect (() => log_event ("level-end"));

    burst.exhausted.connect (() => {
        log_event ("cleared");
        enemy = null;
        level.paused = false;
    });
}

void play (string[] rates, string mode, string path, double save_time) throws Error {
    loop = new Pierre.GameLoop (null, 1000.0 / 60);
    add_meteors_and_gun ();
    light_fuse (100);
    add_key ();
    add_level (add_burst ());

    if (mode == "restore") {
        string text;
        FileUtils.get_contents (path, out text);
        loop.restore_state (Variant.parse (null, text));
    }

    for (var frame = 0; !loop.is_paused_for ("over"); frame++) {
        loop.advance (1000 / double.parse (rates[frame % rates.length]));
        if (frame % 50 == 0) {
            loop.resume ("menu");
        }
        if (mode == "save" && loop.game_time_ms > save_time) {
            FileUtils.set_contents (path, loop.save_state ().print (true));
            break;
        }
    }
}

void main (string[] args) {
    try {
        play (args[1].split (","), args[2], args[3], double.parse (args[4]));
    } catch (Error failure) {
        error ("%s", failure.message);
    }
}
