"""The library's documented rules in exact fractions, slow and plain.

The classes have the methods of their namesakes in `gi.repository.Pierre`, so one script can drive
either, and a getter answers None where the documentation leaves the value open. Keep them a reading
of the documentation: a model that follows the C proves nothing.
"""

from .base import StateError, Unsettled
from .game_loop import GameLoop
from .playback import Playback
from .spawner import Spawner
from .tick_source import FixedAccumulatorTickSource
from .timeline import Timeline
from .timer import Timer
from .timer_set import TimerSet
from .tween import Tween
from .tween_sequence import TweenSequence

__all__ = [
    "FixedAccumulatorTickSource", "GameLoop", "Playback", "Spawner", "StateError", "Timeline",
    "Timer", "TimerSet", "Tween", "TweenSequence", "Unsettled",
]
