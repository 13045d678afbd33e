"""See test_scenario.py."""

import itertools
import sys
from pathlib import Path

import gi

gi.require_version("Pierre", "1.0")
from gi.repository import GLib, Pierre  # noqa: E402

rates, mode, path = sys.argv[1].split(","), sys.argv[2], Path(sys.argv[3])


def log_emit(_, name):
    print(f"{name} {loop.get_game_time_ms():.9f}")


def on_fuse(_):
    global links
    log_emit(None, "fuse")
    links += 1
    light_fuse()


def light_fuse():
    global fuse
    fuse = loop.get_timeline().after(100 + links * 100 / 3)
    fuse.connect("timeout", on_fuse)


def on_tick(_, info):
    number = info.get_tick_number()
    gun.set_active(number % 90 < 40)
    if number % 37 == 0:
        gun.trigger()
    if number in (100, 359):
        loop.pause("menu" if number == 100 else "over")


loop = Pierre.GameLoop.new(None, 1000 / 60)
meteors = Pierre.Spawner(interval_ms=400, ramp_to_ms=80, ramp_duration_ms=5000, jitter=0.4, seed=7)
gun = Pierre.Spawner(interval_ms=130, gate_mode=Pierre.SpawnerGateMode.COOLDOWN)
loop.get_timeline().add_spawner(meteors)
loop.get_timeline().add_spawner(gun)
fuse, links = None, 0
light_fuse()

meteors.connect("emit", log_emit, "meteor")
gun.connect("emit", log_emit, "shot")
loop.connect("tick", on_tick)

if mode == "restore":
    saved = GLib.Variant.parse(None, path.read_text())
    for index, part in enumerate([loop, meteors, gun, fuse]):
        part.restore_state(saved.get_child_value(index))
    links = saved[4]

for frame, rate in enumerate(itertools.cycle(rates)):
    loop.advance(1000 / float(rate))
    if frame % 50 == 0:
        loop.resume("menu")
    if mode == "save" and loop.get_game_time_ms() > 3000:
        states = [part.save_state() for part in (loop, meteors, gun, fuse)]
        path.write_text(GLib.Variant.new_tuple(*states, GLib.Variant("u", links)).print_(True))
        break
    if loop.is_paused_for("over"):
        break
