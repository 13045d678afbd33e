"""The documented rules of a tree of members, as one flat list of events in exact fractions.

A member only tells how far off its next event is, lets time pass, and fires. `member.run()` does
the rest. The classes have the methods of their namesakes in `gi.repository.Pierre`, and a getter
answers None where the documentation leaves the value open. Keep them a reading of the
documentation: a model that follows the C proves nothing.
"""

from .game_loop import GameLoop
from .playback import Playback
from .spawner import Spawner
from .timeline import StateError, Timeline
from .timer import Timer
from .timer_set import TimerSet
from .tween import Tween

__all__ = [
    "GameLoop", "Playback", "Spawner", "StateError", "Timeline", "Timer", "TimerSet", "Tween",
]
