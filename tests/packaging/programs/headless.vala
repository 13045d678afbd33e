// Runs a spawner on a timeout, with the core library alone.

void main () {
    var source = new Pierre.FixedIntervalTickSource (10);
    var spawner = new Pierre.Spawner (25) { emit_limit = 4 };
    source.tick.connect (info => spawner.tick (info.get_delta_ms ()));

    source.start ();
    while (!spawner.finished) {
        MainContext.default ().iteration (true);
    }
    source.stop ();

    print ("%u emits in %.0f ms\n", spawner.emit_count, spawner.elapsed_ms);
}
