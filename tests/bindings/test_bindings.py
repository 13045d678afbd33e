import gc
import os
import subprocess
import sys
import unittest
import weakref
from unittest import mock

import gi
import tap
from main_loop import run_until

gi.require_version("Gtk", "4.0")
gi.require_version("Pierre", "1.0")
gi.require_version("PierreGtk", "1.0")
from gi.repository import GLib, Gtk, Pierre, PierreGtk  # noqa: E402


def run_script(source):
    prelude = "import gi; gi.require_version('Pierre', '1.0'); from gi.repository import Pierre\n"
    done = subprocess.run([sys.executable, "-c", prelude + source], capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


def fail(*_):
    raise RuntimeError("thrown by a handler")


class Beats(Pierre.TickSource):
    def __init__(self):
        super().__init__()
        self.calls = []

    def do_start(self):
        self.calls.append("start")
        self.emit_tick(Pierre.TickKind.FIXED, 500)

    def do_stop(self):
        self.calls.append("stop")


class Bindings(unittest.TestCase):
    def test_a_tick_can_be_kept(self):
        source, kept = Pierre.ManualTickSource.new(), []
        source.connect("tick", lambda _, info: kept.append(info))
        source.tick()
        source.tick()
        del source
        gc.collect()
        self.assertEqual(
            [(info.get_kind(), info.get_tick_number(), info.get_delta_ms()) for info in kept],
            [(Pierre.TickKind.DISCRETE, 0, 0), (Pierre.TickKind.DISCRETE, 1, 0)],
        )

    def test_a_subclass_drives_a_timeline(self):
        source = Beats()
        timeline = Pierre.Timeline.new(source)
        timeline.after(200).connect("timeout", lambda _: source.calls.append(timeline.props.now_ms))
        source.start()
        source.start()
        source.stop()
        self.assertEqual(source.calls, ["start", 200, "stop"])

    def test_a_subclassed_loop_chains_up(self):
        class Loop(Pierre.GameLoop):
            def do_start(self):
                self.props.time_scale = 0.1
                Pierre.GameLoop.do_start(self)

        loop = Loop(frame_source=Beats(), fixed_dt_ms=10)
        loop.start()
        loop.stop()
        self.assertEqual(loop.get_game_time_ms(), 50)

    def test_provider_and_gate(self):
        spawner, answers = Pierre.Spawner(), [True, False]
        spawner.connect("next-interval", lambda _: 500.5)
        spawner.connect("query-active", lambda _: answers.pop(0))
        self.assertEqual(spawner.tick(1100), 2)
        self.assertEqual(spawner.props.remaining_ms, 401.5)
        self.assertEqual(spawner.tick(1100), 0)

    def test_a_handler_that_throws_stops_nothing(self):
        source, ticks = Pierre.FixedAccumulatorTickSource.new(10), []
        source.connect("tick", fail)
        source.connect("tick", lambda _, info: ticks.append(info.get_tick_number()))
        provided, gated = Pierre.Spawner(), Pierre.Spawner()
        provided.connect("next-interval", fail)
        gated.connect("query-active", fail)

        with mock.patch("sys.excepthook") as hook:
            self.assertEqual(source.advance(30), 3)
            self.assertEqual(provided.tick(5000), 1)
            self.assertEqual(gated.tick(5000), 0)
        self.assertEqual(ticks, [0, 1, 2])
        self.assertEqual(hook.call_count, 6)

    def test_a_provider_that_closes_over_its_owner_is_collected(self):
        class Owner:
            def __init__(self):
                self.interval_ms = 10
                self.spawner = Pierre.Spawner()
                self.spawner.connect("next-interval", lambda _: self.interval_ms)

        owner = Owner()
        self.assertEqual(owner.spawner.tick(30), 3)
        owner_ref, spawner_ref = weakref.ref(owner), owner.spawner.weak_ref()
        del owner
        gc.collect()
        self.assertEqual((owner_ref(), spawner_ref()), (None, None))

    def test_collecting_a_running_subclass_calls_no_vfunc(self):
        source = Beats()
        source.start()
        calls, source_ref = source.calls, source.weak_ref()
        del source
        gc.collect()
        self.assertEqual((source_ref(), calls), (None, ["start"]))

    def test_a_running_source_is_not_collected(self):
        def on_tick(source, info):
            gc.collect()
            if info.get_tick_number() == 20:
                source.stop()
                ticks.append(info.get_delta_ms())

        source, ticks = Pierre.FixedIntervalTickSource.new(1.5), []
        source.connect("tick", on_tick)
        source.start()
        del source
        run_until(lambda: ticks)
        self.assertEqual(ticks, [1.5])

    def test_systems(self):
        class Move(Pierre.System):
            def do_run(self, info):
                log.append(info.get_delta_ms())

        log, runner = [], Pierre.TickRunner.new(Beats())
        draw = Pierre.System(name="draw", run_after=["move"])
        draw.connect("run", lambda system, _: log.append(system.get_run_after()))
        runner.add_system(draw)
        with self.assertRaises(GLib.Error) as caught:
            runner.start()
        error = caught.exception
        self.assertTrue(error.matches(Pierre.runner_error_quark(), Pierre.RunnerError.UNKNOWN_NAME))

        runner.add_system(Move(name="move"))
        runner.start()
        runner.stop()
        self.assertEqual((runner.get_order(), log), (["move", "draw"], [500, ["move"]]))

    def test_saved_state(self):
        timer, copy = Pierre.Timer(remaining_ms=30, duration_ms=120), Pierre.Timer()
        copy.restore_state(timer.save_state())
        self.assertEqual(copy.props.fraction, 0.75)
        with self.assertRaisesRegex(GLib.Error, "interval-ms"):
            Pierre.Spawner().restore_state(timer.save_state())

    def test_destroying_the_window_stops_both_gtk_types(self):
        canvas = Gtk.DrawingArea()
        window = Gtk.Window(child=canvas)
        kinds = [PierreGtk.WidgetLoop, PierreGtk.AnimationFrameTickSource]
        sources = [kind(widget=canvas) for kind in kinds]
        for source in sources:
            source.start()
        window.present()
        run_until(lambda: all(source.get_tick_number() > 2 for source in sources))
        window.destroy()
        self.assertEqual([source.get_running() for source in sources], [False, False])

    def test_exit_while_running(self):
        script = """
from gi.repository import GLib
loop = Pierre.GameLoop.new(Pierre.FixedIntervalTickSource.new(1), 1)
loop.get_timeline().every(2).connect("emit", lambda _: loop)
loop.start()
while loop.get_tick_number() < 5:
    GLib.MainContext.default().iteration(True)
print("leaving")
"""
        self.assertEqual(run_script(script), (0, "leaving\n", ""))
        in_handler = 'import sys; loop.connect("tick", lambda *_: sys.exit(3)); loop.advance(5)'
        self.assertEqual(run_script(script + in_handler), (3, "leaving\n", ""))

    def test_the_core_does_not_load_gtk(self):
        script = "Pierre.GameLoop(); print('libgtk' in open('/proc/self/maps').read())"
        self.assertEqual(run_script(script), (0, "False\n", ""))

    def test_memory_stays_flat(self):
        def resident_after(cycles):
            for _ in range(cycles):
                loop, kept = Pierre.GameLoop.new(None, 10), []
                loop.connect("tick", lambda _, info, kept=kept: kept.append(info))
                loop.get_timeline().every(7).connect("next-interval", lambda _: 7.0)
                loop.start()
                self.assertEqual(loop.advance(15), 1)
                loop.stop()
            gc.collect()
            with open("/proc/self/statm") as statm:
                return int(statm.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")

        before = resident_after(5000)
        # Less than the smallest allocation, 16 bytes, for each cycle.
        self.assertLess(resident_after(100_000) - before, 16 * 100_000)


tap.main()
