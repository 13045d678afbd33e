"""See test_scenario.py."""

import itertools
import sys
from pathlib import Path

import gi

gi.require_version("Pierre", "1.0")
from gi.repository import GLib, Pierre  # noqa: E402

rates, mode, path = sys.argv[1].split(","), sys.argv[2], Path(sys.argv[3])
save_time = float(sys.argv[4])


def log(name):
    print(f"{name} {loop.get_game_time_ms():.9f}")


def add(timeline, name, member):
    member.set_member_name(name)
    timeline.add(member)
    return member


def on_fuse(fuse):
    log("fuse")
    light_fuse(fuse.get_duration_ms() + 100 / 3)


def light_fuse(ms):
    add(root, "fuse", Pierre.Timer(duration_ms=ms)).connect("timeout", on_fuse)


def on_wave(*_):
    level.set_paused(True)
    enemy.set_paused(False)


def on_hit(_):
    log("hit")
    sparks.start(4_000_000_000 + burst.get_emit_count(), 400 - 47 * burst.get_emit_count())


def on_cleared(_):
    log("cleared")
    enemy.cancel()
    level.set_paused(False)


def on_sparks(_):
    for spark, late_ms in zip(sparks.get_due(), sparks.get_due_late_ms()):
        log(f"spark {spark} late {late_ms:.3f}")


def on_glow(*_):
    log(f"glow {glow.get_value():.3f}")


def on_tick(_, info):
    number = info.get_tick_number()
    gun.set_active(number % 90 < 40)
    if number % 37 == 0:
        gun.trigger()
    if number in (120, 162):
        log("key")
        key.restart()
    key.set_paused(not (120 <= number < 150 or 162 <= number < 171))
    if number == 190:
        burst.set_paused(False)
    if number in (100, 359):
        loop.pause("menu" if number == 100 else "over")


loop = Pierre.GameLoop.new(None, 1000 / 60)
root = loop.get_timeline()
loop.connect("tick", on_tick)

meteors = Pierre.Spawner(interval_ms=400, ramp_to_ms=80, ramp_duration_ms=5000, jitter=0.4, seed=7)
gun = Pierre.Spawner(interval_ms=130, gate_mode=Pierre.SpawnerGateMode.COOLDOWN)
add(root, "meteors", meteors).connect("emit", lambda _: log("meteor"))
add(root, "gun", gun).connect("emit", lambda _: log("shot"))
light_fuse(100)

key = add(root, "key", Pierre.Spawner(first_interval_ms=250, interval_ms=70, paused=True))
key.connect("emit", lambda _: log("key"))

slow = add(root, "slow", Pierre.Timeline(time_scale=0.5))
enemy = add(slow, "enemy", Pierre.Timeline(paused=True))
add(enemy, "gun", Pierre.Spawner(interval_ms=330)).connect("emit", lambda _: log("enemy"))
add(enemy, "bomb", Pierre.Timer(duration_ms=1500)).connect("timeout", lambda _: log("bomb"))

burst = Pierre.Spawner(first_interval_ms=0, interval_ms=45, emit_limit=3, paused=True)
add(root, "burst", burst).connect("emit", on_hit)
burst.connect("exhausted", on_cleared)
sparks = add(root, "sparks", Pierre.TimerSet())
sparks.connect("due", on_sparks)

glow = Pierre.Tween(value_to=100, duration_ms=600, easing=Pierre.Easing.OUT_QUAD, paused=True)
add(slow, "glow", glow).add_marker("half", 300)
glow.connect("marker", on_glow)
glow.connect("ended", on_glow)

level = add(root, "level", Pierre.Playback.new(2000))
level.add_marker("wave", 500)
level.add_marker("boss", 1000)
level.connect("marker", lambda _, name: log(name))
level.connect("marker::wave", on_wave)
level.connect("marker::boss", lambda *_: glow.set_paused(False))
level.connect("ended", lambda _: log("level-end"))

if mode == "restore":
    loop.restore_state(GLib.Variant.parse(None, path.read_text()))

for frame, rate in enumerate(itertools.cycle(rates)):
    loop.advance(1000 / float(rate))
    if frame % 50 == 0:
        loop.resume("menu")
    if mode == "save" and loop.get_game_time_ms() > save_time:
        path.write_text(loop.save_state().print_(True))
        break
    if loop.is_paused_for("over"):
        break
