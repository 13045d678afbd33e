"""Repeat counts, skips, waits, sequences, springs, colours and a widget's timeline."""

import unittest

import gi
import tap
from main_loop import run_until

gi.require_versions({"Gtk": "4.0", "Pierre": "1.0", "PierreGtk": "1.0"})
from gi.repository import Gdk, GLib, GObject, Graphene, Gtk, Pierre, PierreGtk  # noqa: E402

LINEAR = Pierre.Easing.LINEAR


class Dot(GObject.Object):
    x = GObject.Property(type=float)
    y = GObject.Property(type=float)
    color = GObject.Property(type=Gdk.RGBA)
    place = GObject.Property(type=Graphene.Point)


def parse(css):
    rgba = Gdk.RGBA()
    rgba.parse(css)
    return rgba


class Animation(unittest.TestCase):
    def test_a_count_a_skip_and_a_restart(self):
        playback = Pierre.Playback(
            duration_ms=100, repeat_mode=Pierre.RepeatMode.ALTERNATE, repeat_count=2)
        playback.tick(130)
        self.assertEqual(playback.props.ends_reached, 1)
        playback.skip()
        self.assertEqual((playback.get_finished(), playback.get_ends_reached()), (True, 2))
        playback.restart()
        playback.tick(10)
        self.assertEqual(playback.get_position_ms(), 10)

    def test_in_steps(self):
        loop, dot, seen = Pierre.GameLoop.new(None, 10), Dot(), []
        loop.get_timeline().animate(dot, "x", 100, 100).props.in_steps = True
        loop.connect("tick", lambda *_: seen.append(dot.x))
        loop.advance(35)
        self.assertEqual(seen, [0, 10, 20])

    def test_easings(self):
        for easing, value in (Pierre.Easing.IN_QUART, 0.0625), (Pierre.Easing.EASE_IN_OUT, 0.5):
            self.assertAlmostEqual(Pierre.Tween(easing=easing, position_ms=500).get_value(), value)

    def test_a_sequence(self):
        sequence, dot = Pierre.TweenSequence(), Dot()
        self.assertEqual(sequence.props.duration_ms, 0)
        sequence.append(dot, "x", 10, 100, LINEAR)
        sequence.join(dot, "y", 4, 200, LINEAR)
        sequence.append_pause(50)
        sequence.insert(250, dot, "x", 30, 100, LINEAR)
        sequence.tick(300)
        self.assertEqual((sequence.props.duration_ms, dot.x, dot.y), (350, 20, 4))

    def test_a_spring_that_is_aimed_anew_and_stopped(self):
        timeline, dot = Pierre.Timeline(), Dot()
        spring = timeline.spring(dot, "x", 100)
        spring.props.essential = True
        timeline.advance(100)
        self.assertIs(timeline.spring(dot, "x", 0), spring)
        self.assertAlmostEqual(spring.props.velocity, 512.9, 1)
        timeline.advance(100)
        Pierre.stop_animating(dot, None)
        timeline.advance(100)
        self.assertEqual((round(dot.x, 2), spring.get_essential()), (35.54, True))
        self.assertEqual(Pierre.Spring(value=3, damping_ratio=0.5).get_frame_value(), 3)

    def test_colours_points_and_whole_numbers(self):
        timeline = Pierre.Timeline()
        dot = Dot(color=parse("rgba(0,0,0,0)"), place=Graphene.Point().init(0, 0))
        timeline.animate_value(dot, "color", parse("white"), 100)
        sequence = timeline.sequence()
        sequence.append_value(dot, "place", Graphene.Point().init(10, 20), 100, LINEAR)
        sequence.join_value(dot, "x", 8, 100, LINEAR)
        sequence.insert_value(25, dot, "y", 1.0, 100, LINEAR)
        timeline.advance(50)
        self.assertEqual(dot.color.to_string(), "rgba(255,255,255,0.5)")
        self.assertEqual((dot.place.x, dot.place.y, dot.x, dot.y), (5, 10, 4, 0.25))
        self.assertEqual(Pierre.easing_ease(Pierre.Easing.IN_QUAD, 0.5), 0.25)

    def test_a_wait_that_is_taken_over(self):
        timeline, dot, results = Pierre.Timeline(), Dot(), []
        timeline.animate(dot, "x", 1, 100).wait_async(None, lambda *pair: results.append(pair))
        timeline.animate(dot, "x", 2, 100)
        run_until(lambda: results)
        with self.assertRaises(GLib.Error):
            results[0][0].wait_finish(results[0][1])

    def test_a_move_on_the_timeline_of_a_widget(self):
        label, over = Gtk.Label(label="Fading"), []
        window = Gtk.Window(child=label)
        self.addCleanup(window.destroy)
        window.present()
        move = PierreGtk.get_timeline(label).sequence()
        move.append(label, "opacity", 0, 50, Pierre.Easing.EASE)
        move.wait_async(None, lambda move, result: over.append(move.wait_finish(result)))
        run_until(lambda: over)
        self.assertEqual((over, label.get_opacity()), ([True], 0))


tap.main()
