"""Uses each kind of thing that the stubs describe. mypy must accept it, and it must run."""

import gi

gi.require_version("Pierre", "1.0")
from gi.repository import Gio, GLib, GObject, Pierre  # noqa: E402


class Counter(Pierre.System):
    total_ms = 0.0

    def do_run(self, info: Pierre.TickInfo) -> None:
        self.total_ms += info.get_delta_ms()


def on_emit(spawner: Pierre.Spawner, counts: list[int]) -> None:
    counts.append(spawner.props.emit_count)


def on_notify(_spawner: GObject.Object, spec: GObject.ParamSpec) -> None:
    assert spec.name == "emit-count"


def on_waited(timeline: Pierre.Timeline, result: Gio.AsyncResult, log: list[str]) -> None:
    log.append(f"waited {timeline.wait_finish(result)}")


loop = Pierre.GameLoop(fixed_dt_ms=10)
counts: list[int] = []
spawner = Pierre.Spawner(interval_ms=20, gate_mode=Pierre.SpawnerGateMode.COOLDOWN)
spawner.props.jitter = 0
spawner.connect("emit", on_emit, counts)
spawner.connect("notify::emit-count", on_notify)
spawner.connect_after("query-active", lambda self: self.get_emit_count() < 2)
loop.props.timeline.add(spawner)

counter = Counter(name="count", run_after=())
runner = Pierre.TickRunner.new(loop)
runner.add_system(counter)
runner.start()
loop.advance(60)
runner.stop()

order: list[str] = runner.get_order()
state: GLib.Variant = loop.save_state()
assert (counts, order, counter.total_ms) == ([1, 2], ["count"], 60)
assert loop.restore_state(state) and Pierre.Timeline(source=None).get_source() is None

log: list[str] = []
timeline = Pierre.Timeline()
script = Pierre.Playback(duration_ms=50, repeat_mode=Pierre.RepeatMode.ONCE, member_name="script")
script.add_marker("wave", 10)
script.connect("marker::wave", lambda _script, name: log.append(name.upper()))
timeline.add(script)
timeline.wait_async(20, None, on_waited, log)
timeline.advance(30)
assert log == ["WAVE", "waited True"]
assert [member.props.member_name for member in timeline.list_members()] == ["script"]

weekend = Pierre.Weekdays.SATURDAY | Pierre.Weekdays.SUNDAY
next_due: GLib.DateTime | None = Pierre.CalendarTickSource.new_daily(7, 0, weekend).props.next_due
assert next_due is not None and next_due.get_day_of_week() in (6, 7)
assert next_due.difference(Pierre.now()) <= 7 * GLib.TIME_SPAN_DAY

Pierre.RealTimeLoop(slack_ms=50).connect("slept", lambda _loop, ms: counts.append(round(ms)))
timers: Pierre.Timeline = Pierre.real_time_group()
move: Pierre.TweenSequence = timers.sequence()
move.append(spawner, "jitter", 0.5, 100, Pierre.Easing.EASE_OUT)
move.append_value(spawner, "jitter", 0.5, 100, Pierre.Easing.LINEAR)
move.skip()
timers.cancel()
assert (spawner.props.jitter, move.props.ends_reached) == (0.5, 1)
timers.spring(spawner, "jitter", Pierre.easing_ease(Pierre.Easing.EASE, 0.5)).set_velocity(1)
Pierre.stop_animating(spawner, None)

clock: Pierre.TestClock = Pierre.TestClock.install(Pierre.now())
tea: Pierre.Timer = Pierre.real_time_group().after(180_000)
clock.advance(180_000)
clock.uninstall()
assert "finished" in tea.describe().lower()
