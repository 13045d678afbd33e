"""The library's documented rules in exact fractions, slow and plain.

The classes have the methods of their namesakes in `gi.repository.Pierre`, so one script can drive
either. Keep them a reading of the documentation: a model that follows the C proves nothing.
"""

from .accumulator import FixedAccumulatorTickSource
from .base import Unsettled
from .game_loop import GameLoop
from .spawner import Spawner
from .tick_source import TickSource
from .timeline import Timeline
from .timer import Timer

__all__ = [
    "FixedAccumulatorTickSource", "GameLoop", "Spawner", "TickSource", "Timeline", "Timer",
    "Unsettled",
]
