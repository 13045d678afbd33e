"""TweenSequence. It sets nothing, but tells what a property that began at 0 should have."""

from fractions import Fraction
from typing import NamedTuple

from .base import reached
from .playback import Playback
from .tween import ease


class Clip(NamedTuple):
    start: Fraction
    name: str
    value_to: Fraction
    duration: Fraction
    easing: int


def value_at(clips, position):
    """Of clips in the order of their starts, the last that has started rules."""
    started = [clip for clip in clips if reached(clip.start - position)]
    if not started:
        return 0
    *earlier, clip = started
    if reached(clip.start + clip.duration - position):
        return clip.value_to
    value_from = value_at(earlier, clip.start)
    fraction = max(0, position - clip.start) / clip.duration
    return value_from + (clip.value_to - value_from) * ease(clip.easing, fraction)


class TweenSequence(Playback):
    SETTINGS = {**Playback.SETTINGS, "duration_ms": 0.0}

    def __init__(self, **settings):
        super().__init__(**settings)
        self.clips = []

    def insert(self, start_ms, _, name, value_to, duration_ms, easing):
        clip = Clip(Fraction(start_ms), name, Fraction(value_to), Fraction(duration_ms), easing)
        self.clips = sorted([*self.clips, clip], key=lambda clip: clip.start)
        self.set_duration_ms(max(self.duration_ms, start_ms + duration_ms))

    def set_duration_ms(self, ms):
        if self.finished > 0 and ms > self.duration_ms:
            self.finished = 0
        super().set_duration_ms(ms)

    def value_of(self, name):
        return value_at([clip for clip in self.clips if clip.name == name], self.frame_position_ms)
