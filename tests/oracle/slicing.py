"""Stages that cut the same time into other ticks, and log only what must not depend on that."""

import random
from fractions import Fraction

from stages import Stage

NANOSECOND = 1e-6


class UncutStage(Stage):
    """Logs only what does not depend on how time is cut into advances."""

    def __init__(self, library):
        super().__init__(library)
        self.fallen = []

    def record(self, name, event, readings):
        if event == "fell due":
            self.fallen.append((name, event, {"id": readings["id"]}))
        elif event != "due":
            super().record(name, event, {**readings, "late_ms": None, "gates_asked": None})

    def collect_sets(self):
        """Logs all that fell due in each set, with what a pause or a removal has held back."""
        for actor in self.actors["set"]:
            actor.leave()
            actor.subject.set_paused(False)
            actor.tick(0.0)
        self.log += sorted(self.fallen, key=lambda entry: entry[0])


class CutStage(UncutStage):
    """Cuts each advance into frames, and into pieces that end on round times or have no length."""

    PIECES = [1000 / 60, 1000 / 144, 10.0, 10.0, 5.0, 20.0, 0.0, 0.7]

    def advance(self, dt_ms):
        choose = random.Random(dt_ms + len(self.everyone())).choice
        while (piece := choose(self.PIECES)) < dt_ms:
            self.root.tick(piece)
            dt_ms -= piece
        super().advance(dt_ms)


class SlicedStage(UncutStage):
    """Takes the members off the root for each advance, and ticks them by hand from due to due."""

    def advance(self, dt_ms):
        if dt_ms < 0 or self.root.subject.get_paused():
            return
        self.by_hand, rest = self.root.subject.list_members(), Fraction(dt_ms)
        self.root.subject.clear()
        self.tick_all(0.0)
        while rest >= NANOSECOND:
            waits = (member.get_remaining_ms() for member in self.by_hand)
            piece = min([float(rest), *(wait for wait in waits if wait >= NANOSECOND)])
            self.tick_all(piece)
            rest -= Fraction(piece)
        for member in self.by_hand:
            self.root.subject.add(member)

    def tick_all(self, dt_ms):
        self.root.subject.advance(dt_ms)
        for member in self.by_hand:
            member.tick(dt_ms)
            # A handler may have made its own member due again, or left it to be scheduled.
            while self.may_be_due(member) and member.tick(0):
                pass

    def may_be_due(self, member):
        # A repeating timer that is due reads as being in its next period.
        is_timer = any(actor.subject is member for actor in self.actors["timer"])
        return is_timer or member.get_remaining_ms() < NANOSECOND

    def record(self, name, event, readings):
        # A spawner that has yet to begin foresees its first interval only on a timeline.
        if readings.get("elapsed_ms") == readings.get("remaining_ms") == 0:
            readings = {**readings, "remaining_ms": None}
        super().record(name, event, {**readings, "parent": None})
