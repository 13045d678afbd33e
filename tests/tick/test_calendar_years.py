"""Holds a calendar source against a model on zoneinfo, through years of random use.

The source runs on the real main loop. The argument is the fake clock. PIERRE_SOAK=1 runs longer.
Instants are in microseconds since 1970. Due times are whole seconds, and all else happens near the
middle of a second, so that the few microseconds which a wake-up takes decide nothing.
"""

import ctypes
import os
import random
import sys
import unittest
from collections import Counter
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import gi
import tap

FAKE_CLOCK = os.path.abspath(sys.argv[1])
if os.environ.get("LD_PRELOAD") != FAKE_CLOCK:
    os.execve(sys.executable, [sys.executable, *sys.argv], dict(os.environ, LD_PRELOAD=FAKE_CLOCK))

gi.require_version("Pierre", "1.0")
from gi.repository import GLib, Pierre  # noqa: E402

YEARS_PER_ZONE = 300 if os.environ.get("PIERRE_SOAK") == "1" else 14
ZONES = ["Australia/Lord_Howe", "America/Santiago", "Europe/Paris", "Europe/Dublin", "UTC"]

SECOND = 1_000_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

clock = ctypes.CDLL(FAKE_CLOCK)
clock.fake_clock_install(None)
now = GLib.get_real_time


def to_local(instant, zone):
    return datetime.fromtimestamp(instant // SECOND, ZoneInfo(zone)).replace(tzinfo=None)


@cache
def reach(local, zone):
    """Returns when the clocks of the zone first show that time or a later one, and how often."""
    guesses = {int(local.replace(tzinfo=ZoneInfo(zone), fold=f).timestamp()) for f in (0, 1)}
    instants = [guess * SECOND for guess in guesses]
    shown = [instant for instant in instants if to_local(instant, zone) == local]
    if shown:
        return min(shown), "plain" if len(shown) == 1 else "repeated"

    instant = min(instants) // MINUTE * MINUTE
    while to_local(instant, zone) < local:
        instant += MINUTE
    return instant, "skipped"


@cache
def list_transitions(year, zone):
    """Returns, to the half hour, the instants at which the zone's offset changes."""
    def offset(instant):
        return datetime.fromtimestamp(instant // SECOND, ZoneInfo(zone)).utcoffset()

    start, _ = reach(datetime(year, 1, 1), "UTC")
    days = [d for d in range(start, start + 365 * DAY, DAY) if offset(d) != offset(d + DAY)]
    return [
        next(t for t in range(day, day + 2 * DAY, HOUR // 2) if offset(t) != offset(day))
        for day in days
    ]


class Model:
    """The documented rules. A running source has dealt with all time up to `seen`."""

    def __init__(self, local_zone):
        self.settings = dict(date_time=None, hour=0, minute=0, second=0, weekdays=127,
                             time_zone=None, last_due=None)
        self.local_zone, self.running, self.seen = local_zone, False, None
        self.was_given_last_due = False  # since it last stopped
        self.overdue = None  # the tick that the settings before a change owe

    def get_zone(self):
        return self.settings["time_zone"] or self.local_zone

    def heeds_last_due(self, at):
        return self.settings["last_due"] is not None and self.settings["last_due"] - at <= DAY

    def get_start(self, at):
        catches_up = self.was_given_last_due and self.heeds_last_due(at)
        return min(self.settings["last_due"], at) if catches_up else at

    def is_daily(self):
        return self.settings["date_time"] is None

    def start(self, at):
        if not self.running:
            self.running, self.seen = True, self.get_start(at)
            if self.is_daily() and not self.was_given_last_due:
                self.settings["last_due"] = max(self.settings["last_due"] or at, at)

    def stop(self):
        if self.running:
            self.running, self.was_given_last_due, self.overdue = False, False, None

    def set_last_due(self, value, at):
        self.was_given_last_due = value is not None
        if self.settings["last_due"] != value:
            self.settings["last_due"] = value
            self.seen, self.overdue = self.get_start(at), None

    def set(self, name, value, at):
        if name == "last_due":
            self.set_last_due(value, at)
        elif self.settings[name] != value:
            due, _ = self.get_next(at)
            self.overdue = due if self.running and due is not None and due <= at else None
            self.settings[name], self.seen = value, at
            if self.running and self.is_daily() and self.overdue is None:
                valid = self.settings["last_due"] if self.heeds_last_due(at) else at
                self.settings["last_due"] = max(valid, at)

    def list_occurrences(self, at, seen):
        if not self.is_daily():
            return [(self.settings["date_time"], "once")]

        today = to_local(at, self.get_zone()).date()
        of_day = time(*(self.settings[name] for name in ("hour", "minute", "second")))
        dates = [today + timedelta(days) for days in range(-8, 17)]
        occurrences = [
            reach(datetime.combine(date, of_day), self.get_zone())
            for date in dates if self.settings["weekdays"] >> date.weekday() & 1
        ]
        return [(due, kind) for due, kind in occurrences if due > seen]

    def get_next(self, at):
        seen = min(self.seen, at) if self.running else self.get_start(at)
        left = [
            (due, kind) for due, kind in self.list_occurrences(at, seen)
            if not self.heeds_last_due(max(due, at)) or due > self.settings["last_due"]
        ]
        passed = [(due, kind) for due, kind in left if due <= at]
        if self.overdue is not None:
            passed.append((self.overdue, "overdue at a change"))
        return max(passed) if passed else min(left, default=(None, None))

    def run(self, at, until):
        """Yields what each tick is for, when it comes, and the kind of its occurrence."""
        while self.running:
            due, kind = self.get_next(at)
            self.overdue = None
            if due is None and not self.is_daily():
                self.stop()
            if due is None or due > until:
                self.seen = until
                return
            at = self.seen = max(due, at)
            left_behind = self.is_daily() and any(
                other <= at for other, _ in self.list_occurrences(at, due))
            self.settings["last_due"] = at if left_behind else due
            yield due, at, kind


def to_instant(date_time):
    return date_time and date_time.to_unix() * SECOND + date_time.get_microsecond()


def to_property(name, value):
    if value is None:
        return None
    if name in ("date_time", "last_due"):
        return GLib.DateTime.new_from_unix_utc(0).add(value)
    if name == "time_zone":
        return GLib.TimeZone.new_identifier(value)
    return Pierre.Weekdays(value) if name == "weekdays" else value


class Year:
    """Does the same random things to a source and to the model, and compares them after each."""

    def __init__(self, test, zone, seed, met):
        self.test, self.zone, self.met = test, zone, met
        self.random = random.Random(f"{zone} {seed}")
        self.year = self.random.randrange(2020, 2036)
        self.transitions = list_transitions(self.year, zone)
        self.model, self.source, self.ticks = Model(zone), Pierre.CalendarTickSource(), []
        self.history = [f"{zone}, seed {seed}"]

    def play(self):
        start, _ = reach(datetime(self.year, 1, 1), "UTC")
        clock.fake_clock_set_wall(ctypes.c_int64(start + SECOND // 2))
        weights = {
            self.wait: 8, self.set_time_of_day: 2, self.set_weekdays: 1, self.set_zone: 1,
            self.set_date_time: 1, self.set_last_due: 1, self.suspend: 2, self.set_clock: 3,
            self.restart: 2, self.stop: 1, self.start: 4, self.stall: 2, self.set_back_and_act: 2,
        }
        self.restart()
        try:
            while now() < start + 365 * DAY:
                for transition in self.transitions:
                    if 0 < transition - now() < 2 * DAY and self.random.random() < 0.8:
                        self.history.append(f"{to_local(now(), 'UTC')} aim_at")
                        self.aim_at(transition)
                [act] = self.random.choices(list(weights), weights.values())
                self.history.append(f"{to_local(now(), 'UTC')} {act.__name__}")
                act()
                self.compare()
        except AssertionError as error:
            story = [self.history[0], *self.history[1:][-12:], str(self.model.settings)]
            raise AssertionError("\n".join(story)) from error
        finally:
            self.source.stop()

    def compare(self):
        source, model = self.source, self.model
        self.test.assertEqual(source.get_running(), model.running)
        self.test.assertEqual(to_instant(source.get_last_due()), model.settings["last_due"])
        self.test.assertEqual(to_instant(source.get_next_due()), model.get_next(now())[0])

    def on_tick(self, source, info):
        self.ticks.append((to_instant(source.get_last_due()), now(), source.get_late_ms()))

    def run(self, span, jump=0):
        """Runs the main loop. A pending jump of the clock comes a second into that."""
        began = now() // SECOND * SECOND + SECOND // 2
        main_loop = GLib.MainLoop()
        GLib.timeout_add((began + SECOND + span - now()) // 1000, main_loop.quit)
        main_loop.run()

        expected = list(self.model.run(began, began + SECOND))
        expected += self.model.run(began + SECOND + jump, now())
        self.test.assertEqual([tick[0] for tick in self.ticks], [tick[0] for tick in expected])

        for (due, came, late_ms), (_, should_come, kind) in zip(self.ticks, expected):
            self.test.assertGreaterEqual(came, due)
            self.test.assertAlmostEqual(came, should_come, delta=5000)
            self.test.assertAlmostEqual(late_ms, (came - due) / 1000)
            if self.model.settings["last_due"] == should_come != due:
                self.model.settings["last_due"] = came
                self.met["left behind"] += 1
            self.met[kind] += 1
            self.met["late"] += should_come > due
        self.ticks.clear()

    def pick_span(self):
        """Time slows down near a transition, so that much happens there."""
        distance = min((abs(at - now()) for at in self.transitions), default=365 * DAY)
        limit = self.random.choice([HOUR, DAY, 3 * DAY, 20 * DAY])
        return self.random.randrange(SECOND, min(limit, distance + HOUR), SECOND)

    def pick_instant(self):
        return now() // SECOND * SECOND + self.random.choice([-1, 1]) * self.pick_span()

    def set(self, name, value):
        self.source.set_property(name, to_property(name, value))
        self.model.set(name, value, now())

    def wait(self):
        self.run(self.pick_span())

    def suspend(self, span=None):
        span = span or self.pick_span()
        clock.fake_clock_suspend_later(ctypes.c_double(1000), ctypes.c_double(span / 1000))
        self.run(SECOND, span)

    def stall(self):
        """The main loop is blocked, so what follows may find a tick overdue."""
        clock.fake_clock_spend(ctypes.c_double(self.pick_span() / 1000))
        self.random.choice([self.set_time_of_day, self.set_weekdays, self.compare])()

    def set_back_and_act(self):
        """Sets the clock back to before a tick, then edits the source or switches it off and on."""
        self.start()
        due, _ = self.model.get_next(now())
        if due is None or due - now() > 20 * DAY:
            return
        self.run(max(due - now(), 0) // SECOND * SECOND + SECOND)
        self.set_clock(-self.random.randrange(MINUTE, self.random.choice([HOUR, 2 * DAY]), SECOND))
        acts = self.random.choice([
            [self.stop, self.start], [self.stop, self.set_time_of_day, self.start], [self.restart],
            [self.set_weekdays], [self.set_time_of_day], [self.set_zone],
        ])
        self.met["act before last-due"] += self.model.heeds_last_due(now())
        for act in acts:
            act()
            self.compare()
        self.run(2 * DAY)

    def set_clock(self, step=None):
        step = step or self.random.choice([-1, 1]) * self.pick_span()
        clock.fake_clock_step_wall_later(ctypes.c_double(1000), ctypes.c_double(step / 1000))
        self.run(SECOND, step)
        self.met["far back" if step <= -DAY else "back" if step < 0 else "forward"] += 1

    def aim_at(self, transition):
        """Goes through a transition, with a time of day that it skips or repeats, or nearly."""
        before = to_local(transition - SECOND, self.zone) + timedelta(seconds=1)
        shift = to_local(transition, self.zone) - before
        share = self.random.choice([0, 1, -0.001, *(self.random.random() for _ in range(7))])
        self.set_time_of_day(before + shift * share)
        self.set("weekdays", 127)
        self.set("time_zone", self.random.choice([None, self.zone]))
        self.start()
        span = (transition - now()) // SECOND * SECOND + self.random.randrange(0, 2 * HOUR, SECOND)
        self.random.choice([self.run, self.run, self.suspend])(span)

    def set_time_of_day(self, local=None):
        local = local or to_local(self.pick_instant(), self.zone)
        self.set("date_time", None)
        for name in "hour", "minute", "second":
            self.set(name, getattr(local, name))

    def set_weekdays(self):
        one_day, any_days = 1 << self.random.randrange(7), self.random.randrange(128)
        self.set("weekdays", self.random.choice([0, one_day, any_days, *[127] * 4]))

    def set_zone(self):
        self.set("time_zone", self.random.choice([None] * 10 + [self.zone] * 10 + ZONES))

    def set_date_time(self):
        self.set("date_time", self.pick_instant())

    def set_last_due(self):
        same = self.model.settings["last_due"]
        self.set("last_due", self.random.choice([None, same, self.pick_instant()]))

    def start(self):
        self.source.start()
        self.model.start(now())

    def stop(self):
        self.source.stop()
        self.model.stop()

    def restart(self):
        """The app quits, and later makes a new source from what it stored, perhaps elsewhere."""
        stored = dict(self.model.settings, last_due=to_instant(self.source.get_last_due()))
        names = self.random.sample(list(stored), len(stored))
        self.stop()
        self.wait()
        os.environ["TZ"] = self.model.local_zone = self.random.choice([self.zone] * 15 + ZONES)
        self.source = Pierre.CalendarTickSource(**{n: to_property(n, stored[n]) for n in names})
        self.source.connect("tick", self.on_tick)
        self.model.was_given_last_due = stored["last_due"] is not None
        self.start()


class Years(unittest.TestCase):
    def play(self, zone, kinds=("skipped", "repeated")):
        met = Counter()
        for seed in range(YEARS_PER_ZONE):
            Year(self, zone, seed, met).play()
        print(f"# {zone}: {dict(met)}")
        for kind in (*kinds, "plain", "once", "late", "forward", "back", "far back",
                     "act before last-due", "overdue at a change", "left behind"):
            self.assertGreaterEqual(met[kind], 5, kind)

    def test_a_change_of_half_an_hour(self):
        self.play("Australia/Lord_Howe")

    def test_a_change_at_midnight(self):
        self.play("America/Santiago")

    def test_a_change_of_an_hour(self):
        self.play("Europe/Paris")

    def test_daylight_saving_in_winter(self):
        self.play("Europe/Dublin")

    def test_no_change(self):
        self.play("UTC", kinds=())


tap.main()
