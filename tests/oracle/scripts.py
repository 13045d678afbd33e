"""Strategies for casts, and for the operations to run on them.

Times come from short lists of round and awkward values, so that ties, and deadlines that land on
the end of a tick, are the common case. Arbitrary times are mixed in.
"""

import math

from hypothesis import strategies as st

from harness import ROUNDS
from stages import Call, Cue

FRAMES = [10.0, 1000 / 60, 1000 / 144, 1000 / 24, 1000 / 30, 0.1, 1.0]
DELTAS = [*FRAMES, 0.0, 20.0, 50.0, 95.0, 100.0, 250.0, 300.0, -5.0]
# Short of a round time by less than a nanosecond, and by more. No sum of them is on the edge.
NEAR_MISSES = [100 - 3e-7, 100 - 3e-6]
WAITS = [50.0, 100.0, 20.0, 30.0, 40.0, 250.0, 1000 / 60, 1000 / 7, 100 / 3, 1000.0]
LONG_DELTAS = [1000 / 60, 1000 / 144, 0.0, 100.0, 1000.0, 2500.0, 1000 / 3, 9999.0, 12000.0]
LONG_WAITS = [1000.0, 2500.0, 4000.0, 10000 / 3, 9990.0, 10000.0, 10010.0, 15000.0, 30000.0, 36e5]
STEPS = [10.0, 1000 / 60, 1000 / 144, 20.0, 50.0, 1000 / 30]
SCALES = [1.0, 0.0, 0.1, 0.5, 1.5, 2.0, 16.0]
ODD_ANSWERS = [0.0, -5.0, math.nan, math.inf]
BOOLEANS = [False, True]


def pick(*choices):
    # Hypothesis describes a strategy on many draws, which is slow if that lists every choice.
    return st.sampled_from(range(len(choices))).map(lambda index: choices[index])


def positive(waits):
    """Ends for a ramp. One down to 0 halves for ever, so rounding decides how often it emits."""
    return [wait for wait in waits if wait > 0]


def weighted(*choices):
    """Like one_of(), for pairs of a weight and a strategy."""
    bag = pick(*(strategy for weight, strategy in choices for _ in range(weight)))
    return st.composite(lambda draw: draw(draw(bag)))()


def calls(kind, actors=1, **verbs):
    """Each verb is as likely as another, and lists its values, or has None if it takes none."""
    options = []
    for verb, values in verbs.items():
        arguments = [()] if values is None else [(value,) for value in values]
        options += [(verb, arguments[i % len(arguments)]) for i in range(max(12, len(arguments)))]
    return pick(*(Call(kind, who, *option) for option in options for who in range(actors)))


def arbitrary(kind, verb, longest):
    microseconds = st.integers(0, int(longest * 1000))
    return microseconds.map(lambda us: Call(kind, 0, verb, (us / 1000,)))


def cues(kind, actors, actions):
    parts = st.tuples(pick(*range(actors)), st.lists(actions, max_size=3))
    return parts.map(lambda drawn: Cue(kind, *drawn))


def own_cues(kind, actors, actions):
    """Cues with which an actor only acts on itself."""
    return cues(kind, actors, actions.map(lambda call: call._replace(who=None)))


def script(*choices):
    """Draws lists of lists: they run far longer than one list does, and shrink as well."""
    scenes = st.lists(st.lists(weighted(*choices), min_size=1), min_size=4)
    return scenes.map(lambda lists: sum(lists, []) * ROUNDS)


def spawners(waits, odd_answers=ODD_ANSWERS):
    return st.tuples(st.just("spawner"), st.fixed_dictionaries({
        "interval_ms": pick(*waits),
        "gate_mode": pick(0, 1),
        "active": pick(True, True, True, False),
        "gated": pick(False, False, True),
        "emit_limit": pick(0, 0, 0, 1, 3, 8),
        "jitter": pick(0.0, 0.0, 0.3),
        "seed": pick(0, 1, 2**32 - 1),
        "ramp_to_ms": pick(*positive(waits)),
        "ramp_duration_ms": pick(0.0, 0.0, 4 * waits[0], 20 * waits[0]),
        "answers": weighted(
            (3, st.none()), (1, st.lists(pick(*waits, *odd_answers), min_size=1, max_size=4))),
    }))


def timers(waits):
    return st.tuples(st.just("timer"), st.fixed_dictionaries({
        "duration_ms": pick(*waits), "mode": pick(0, 1), "notify_progress": pick(*BOOLEANS),
    }))


def steppers(kind):
    return st.tuples(st.just(kind), st.fixed_dictionaries({
        "fixed_dt_ms": pick(*STEPS), "max_steps_per_frame": pick(8, 1, 3, 20),
    }))


def members(waits, odd_answers=ODD_ANSWERS, **size):
    return st.lists(spawners(waits, odd_answers) | timers(waits), **size)


def spawner_actions(waits, actors=1):
    return weighted(
        (2, calls("spawner", actors, set_active=BOOLEANS, trigger=None)),
        (2, calls("spawner", actors, reset=None, restart=None,
                  set_remaining_ms=[*waits, 0.0, -2.5 * waits[0]])),
        (2, calls("spawner", actors, set_interval_ms=waits, set_gate_mode=[0, 1],
                  set_emit_limit=[0, 1, 2, 5], set_jitter=[0.0, 0.25, 0.5], set_seed=[0, 7],
                  set_ramp_to_ms=positive(waits),
                  set_ramp_duration_ms=[0.0, 10 * waits[0]])))


def timer_actions(waits, actors=1):
    return calls("timer", actors, restart=None, set_remaining_ms=[*waits, 0.0],
                 set_duration_ms=waits, set_mode=[0, 1], set_paused=BOOLEANS)


def state_actions(kind, actors=1):
    return calls(kind, actors, reload=None, save=None, roll_back=None)


def stepper_actions(kind):
    return calls(kind, set_fixed_dt_ms=STEPS, set_max_steps_per_frame=[1, 2, 8, 20], start=None,
                 stop=None)


def timeline_actions(waits, actors):
    """What both a program and a handler may do to a timeline and its members."""
    return weighted(
        (8, spawner_actions(waits, actors)),
        (5, timer_actions(waits, actors)),
        (2, calls("spawner", actors, join=None, leave=None)),
        (2, calls("timer", actors, join=None, leave=None)),
        (2, calls("stage", after=[*waits, 0.0], every=waits)),
        (1, calls("stage", look_at_all=None, after=waits, clear=None)))


def timeline_operations(waits, actors, actions):
    """The weighted choices of a script, but for those that move time."""
    return (
        (6, actions),
        (3, cues("spawner", actors, actions)),
        (3, cues("timer", actors, actions)),
        (1, calls("spawner", actors, agree=BOOLEANS)),
        (1, state_actions("spawner", actors) | state_actions("timer", actors)),
        (1, calls("stage", look_at_all=None, reload_all=None)))
