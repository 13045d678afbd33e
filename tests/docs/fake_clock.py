"""Starts the script again on the fake clock, whose module is the argument."""

import ctypes
import os
import sys

MODULE = os.path.abspath(sys.argv[1])
if os.environ.get("LD_PRELOAD") != MODULE:
    os.execve(sys.executable, [sys.executable, *sys.argv], dict(os.environ, LD_PRELOAD=MODULE))

from gi.repository import GLib  # noqa: E402

MINUTE = 60_000
HOUR = 60 * MINUTE

clock = ctypes.CDLL(MODULE)
clock.fake_clock_install(None)


def stall(ms):
    clock.fake_clock_spend(ctypes.c_double(ms))


def suspend(ms):
    clock.fake_clock_suspend(ctypes.c_double(ms))


def set_time(date_time):
    clock.fake_clock_set_wall(ctypes.c_int64(date_time.to_unix() * 1_000_000))


def run_for(ms):
    main_loop = GLib.MainLoop()
    GLib.timeout_add(ms, main_loop.quit)
    main_loop.run()
