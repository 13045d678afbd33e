"""Each line with an ignore comment is a planted mistake. Strict mypy rejects a needless comment."""

from gi.repository import Gtk, Pierre, PierreGtk


def takes_text(_source: Pierre.TickSource, _text: str) -> None:
    pass


def takes_number(_spawner: Pierre.Spawner, _number: int) -> None:
    pass


def make_mistakes(loop: PierreGtk.WidgetLoop, spawner: Pierre.Spawner) -> None:
    Pierre.Spawnr()  # type: ignore[attr-defined]
    Pierre.Spawner(interval=40)  # type: ignore[call-arg]
    Pierre.Spawner(interval_ms="40")  # type: ignore[arg-type]
    Pierre.Spawner(emit_count=1)  # type: ignore[call-arg]
    Pierre.Spawner(gate_mode=Pierre.TickKind.FIXED)  # type: ignore[arg-type]
    Pierre.System(run_after=[1])  # type: ignore[list-item]
    PierreGtk.WidgetLoop(widget=Gtk.Adjustment())  # type: ignore[arg-type]

    spawner.active = False  # type: ignore[attr-defined]
    spawner.props.emit_count = 0  # type: ignore[misc]
    loop.props.time_scale = "fast"  # type: ignore[assignment]
    loop.pause()  # type: ignore[call-arg]
    loop.get_timeline().get_source().start()  # type: ignore[union-attr]
    Pierre.TickRunner().get_order()[0] + 1  # type: ignore[operator]

    loop.connect("tikc", lambda _loop, _info: None)  # type: ignore[call-overload]
    loop.connect("notify::speed", lambda _loop, _spec: None)  # type: ignore[call-overload]
    loop.connect("tick", takes_text)  # type: ignore[call-overload]
    loop.connect("tick", lambda _loop, info: info.delta_ms)  # type: ignore
    spawner.connect("emit", takes_number, "one")  # type: ignore[call-overload]
    Pierre.Playback().connect("marker::wave", takes_number)  # type: ignore[arg-type]

    loop.get_timeline().wait_async(10, None, takes_number)  # type: ignore[arg-type]
    loop.get_timeline().lookup("boss").cancel()  # type: ignore[union-attr]

    Pierre.CalendarTickSource().props.next_due.get_hour()  # type: ignore[union-attr]
    Pierre.CalendarTickSource.new_daily(7, 0, "monday")  # type: ignore[arg-type]
    PierreGtk.get_timeline(loop)  # type: ignore[arg-type]
