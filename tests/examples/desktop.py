"""Drives a program on an X display as a person would: by keys and pointer, and by looking."""

import array
import contextlib
import ctypes
import itertools
import math
import mmap
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PATIENCE_S = 90


class XImage(ctypes.Structure):
    _fields_ = [("shape", ctypes.c_int * 4), ("data", ctypes.c_void_p)]


class QuickClock(ctypes.Structure):
    """What a program shares with the test, through quick-clock.c."""

    _fields_ = [("ahead_s", ctypes.c_double), ("hurry_until_s", ctypes.c_double)]


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
    return result.stdout.strip()


def read_screen(x, y, width, height):
    """Returns the pixels of that part of a 24-bit screen, as blue, green, red and a spare byte."""
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    xlib.XDefaultRootWindow.restype = ctypes.c_ulong
    xlib.XGetImage.restype = ctypes.POINTER(XImage)
    all_planes, z_pixmap = ctypes.c_ulong(-1), 2

    display = ctypes.c_void_p(xlib.XOpenDisplay(None))
    root = ctypes.c_ulong(xlib.XDefaultRootWindow(display))
    image = xlib.XGetImage(display, root, x, y, width, height, all_planes, z_pixmap)
    pixels = ctypes.string_at(image.contents.data, 4 * width * height)
    xlib.XDestroyImage(image)
    xlib.XCloseDisplay(display)
    return pixels


@contextlib.contextmanager
def hearing_bells():
    """Yields a function that tells how often the display's bell has rung."""
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    core_keyboard, bell_events = 0x100, 1 << 8

    def count():
        xlib.XSync(display, False)
        return xlib.XPending(display)

    display = ctypes.c_void_p(xlib.XOpenDisplay(None))
    xlib.XkbSelectEvents(display, core_keyboard, bell_events, bell_events)
    xlib.XSync(display, True)
    try:
        yield count
    finally:
        xlib.XCloseDisplay(display)


class Program:
    """A running program and its one window. Places in it are fractions of its width and height."""

    def __init__(self, command, environment, ahead_s=0):
        self.log = tempfile.TemporaryFile("w+")
        with tempfile.TemporaryFile() as shared:
            shared.truncate(ctypes.sizeof(QuickClock))
            self.clock = QuickClock.from_buffer(mmap.mmap(shared.fileno(), 0))
            self.clock.ahead_s = ahead_s
            self.process = subprocess.Popen(
                command, env=environment, stdin=shared, stdout=self.log, stderr=self.log
            )
        self.window = None

    def output(self):
        """Reads without seeking, which would move the place where the program writes."""
        log = self.log.fileno()
        return os.pread(log, os.fstat(log).st_size, 0).decode(errors="replace")

    def wait_for(self, condition, what):
        deadline = time.monotonic() + PATIENCE_S
        while not (result := condition()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise AssertionError(
                    f"Never saw {what}. The title is {self.title()!r}, "
                    f"the exit status {self.process.poll()}, and the output:\n{self.output()}"
                )
            time.sleep(0.03)
        return result

    def now(self):
        """Reads the program's monotonic clock."""
        return time.monotonic() + self.clock.ahead_s

    @contextlib.contextmanager
    def hurried(self, until=math.inf):
        """The program wakes as often as ever, but its clocks jump over the sleeps in between."""
        self.clock.hurry_until_s = until
        # Any event ends the sleep that it is in.
        xdotool("set_window", "--role", "hurried", self.window)
        yield
        self.clock.hurry_until_s = 0

    def hurry_to(self, instant):
        """To see that something is not early, stop short of it and wait out the rest."""
        with self.hurried(instant):
            self.wait_for(lambda: self.now() >= instant, "the time pass")

    def find_window(self):
        search = ("search", "--onlyvisible", "--pid", self.process.pid)
        self.window = self.wait_for(lambda: xdotool(*search), "a window").split()[0]
        self.activate()

    def activate(self):
        def is_active():
            xdotool("windowactivate", self.window)
            return xdotool("getwindowfocus") == self.window

        self.wait_for(is_active, "the window take the focus")

    def title(self):
        return xdotool("getwindowname", self.window)

    def wait_for_title(self, title):
        self.wait_for(lambda: self.title() == title, f"the title {title!r}")

    def locate(self, x, y):
        """Returns that place in pixels on the screen."""
        lines = xdotool("getwindowgeometry", "--shell", self.window).split()
        box = {name: int(value) for name, value in (line.split("=") for line in lines)}
        return box["X"] + int(x * box["WIDTH"]), box["Y"] + int(y * box["HEIGHT"])

    def click(self, x, y):
        xdotool("mousemove", *self.locate(x, y), "click", 1)

    def look(self, area=(0, 0, 1, 1)):
        (left, top), (right, bottom) = self.locate(*area[:2]), self.locate(*area[2:])
        return read_screen(left, top, right - left, bottom - top)

    def count(self, color, area=(0, 0, 1, 1)):
        """Counts the pixels of exactly that color, which is written 0xRRGGBB."""
        pixels = bytearray(self.look(area))
        pixels[3::4] = bytes(len(pixels) // 4)
        return array.array("I", pixels).count(color)

    def wait_for_motion(self, area=(0, 0, 1, 1), pictures=5):
        seen = set()
        self.wait_for(lambda: seen.add(self.look(area)) or len(seen) >= pictures, "motion")

    def wait_for_stillness(self, area=(0, 0, 1, 1)):
        """Returns the picture, once it has stayed the same for half a second."""

        def still():
            before = self.look(area)
            time.sleep(0.5)
            return before if self.look(area) == before else None

        return self.wait_for(still, "the picture stand still")

    def minimize(self):
        xdotool("windowminimize", "--sync", self.window)

    @contextlib.contextmanager
    def stalled(self, extra_s=0):
        """Freezes the program, as a machine that is swapping would. A quick clock can add to it."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self.process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        self.clock.ahead_s += extra_s
        yield
        self.process.send_signal(signal.SIGCONT)

    def measure_wake_ups(self, seconds):
        """Returns in how many tenths of each second the main thread ran, from 0 to 10.

        One redraw waits for the X server any number of times, so single switches say little.
        """
        switches = []
        for _ in range(10 * seconds + 1):
            status = Path(f"/proc/{self.process.pid}/status").read_text()
            switches.append(re.findall(r"ctxt_switches:\s*(\d+)", status))
            time.sleep(0.1)
        return (len(list(itertools.groupby(switches))) - 1) / seconds

    def wait_for_calm(self, wake_ups_a_second, seconds=3):
        """Waits for a calm stretch of real time, once GTK's timeouts after a key have passed."""
        self.hurry_to(self.now() + 12)
        self.wait_for(
            lambda: self.measure_wake_ups(seconds) <= wake_ups_a_second,
            f"at most {wake_ups_a_second} wake-ups a second",
        )

    def wait_for_exit(self):
        status = self.process.wait(PATIENCE_S)
        assert status == 0, f"The exit status is {status}, and the output:\n{self.output()}"

    def close(self):
        """Has the window manager close the window, and checks that the program exits cleanly."""
        deadline = time.monotonic() + PATIENCE_S

        # A busy window manager can miss the chord.
        while self.process.poll() is None and time.monotonic() < deadline:
            if xdotool("getwindowfocus") == self.window:
                xdotool("key", "alt+F4")
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(3)
        self.wait_for_exit()

    def clean_up(self):
        self.process.kill()
        self.process.wait()
        self.log.close()


class DesktopTest(unittest.TestCase):
    def setUp(self):
        home = tempfile.TemporaryDirectory()
        self.addCleanup(home.cleanup)
        self.data_home = home.name

    def start(self, *command, ahead_s=0, **variables):
        environment = dict(os.environ, XDG_DATA_HOME=self.data_home, G_DEBUG="fatal-warnings")
        program = Program(command, environment | variables, ahead_s)
        self.addCleanup(program.clean_up)
        program.find_window()
        return program

    def start_on_quick_clock(self, *command, **variables):
        # The loader would split a whole path at its spaces.
        folders = f"{os.environ['G_TEST_BUILDDIR']}/examples:{os.environ['LD_LIBRARY_PATH']}"
        variables |= {"LD_PRELOAD": "libquick-clock.so", "LD_LIBRARY_PATH": folders}
        return self.start(*command, **variables)

    def hold(self, key):
        self.addCleanup(xdotool, "keyup", key)
        xdotool("keydown", key)
