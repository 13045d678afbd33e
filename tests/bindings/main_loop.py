"""Runs the default main context, for the tests of the bindings."""

from gi.repository import GLib


def run_until(condition):
    deadline = GLib.get_monotonic_time() + 60e6
    heartbeat = GLib.timeout_add(50, lambda: True)
    while not condition():
        assert GLib.get_monotonic_time() < deadline
        GLib.MainContext.default().iteration(True)
    GLib.source_remove(heartbeat)


def run_pending():
    while GLib.MainContext.default().iteration(False):
        pass
