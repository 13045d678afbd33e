"""TickSource and TickInfo."""

from .base import Object

FIXED, VARIABLE = 1, 2


class TickInfo(Object):
    pass


class TickSource(Object):
    def __init__(self, **settings):
        super().__init__(**settings)
        self.tick_number = -1
        self.running = False

    def start(self):
        self.running = True

    def stop(self):
        self.running = False

    def emit_tick(self, kind, delta_ms):
        self.tick_number += 1
        self.signal("tick", TickInfo(kind=kind, delta_ms=delta_ms, tick_number=self.tick_number))
