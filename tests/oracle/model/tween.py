"""Tween, with the easings that are made of one curve by turning and halving it."""

import math

from .playback import Playback

CURVES = {
    1: lambda t: t**2,
    4: lambda t: t**3,
    7: lambda t: 1 - math.cos(t * math.pi / 2),
}
EASINGS = range(10)


def ease(easing, t):
    if easing == 0:
        return t
    shape = (easing - 1) % 3
    curve = CURVES[easing - shape]
    if shape == 0:
        return curve(t)
    if shape == 1:
        return 1 - curve(1 - t)
    return curve(2 * t) / 2 if 2 * t < 1 else 1 - curve(2 - 2 * t) / 2


class Tween(Playback):
    SETTINGS = {**Playback.SETTINGS, "value_from": 0.0, "value_to": 1.0, "easing": 0}

    @property
    def value(self):
        return self.value_at(self.position_ms)

    @property
    def frame_value(self):
        return self.value_at(self.frame_position_ms)

    def value_at(self, position):
        if (fraction := self.fraction_at(position)) is None:
            return self.value_to if self.finished and self.speed > 0 else None
        return self.value_from + (self.value_to - self.value_from) * ease(self.easing, fraction)
