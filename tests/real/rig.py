"""A private X server with two monitors, and the program running on it as a process of its own."""

import json
import os
import re
import subprocess
import sys
import time
import tomllib
from pathlib import Path

from PySide6.QtGui import QImage

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 90
"""Seconds. Only a failing test waits this long."""
NOBODY = 65534
NEEDED_ON_WINDOWS = ("SYSTEMROOT", "WINDIR", "USERPROFILE", "TEMP")
DARK = tomllib.loads((ROOT / "ui" / "themes" / "dark.toml").read_text("utf-8"))
FORECAST_CHART = (1060, 400, 290, 330)
"""Left, top, width and height in the Prep layout at 1366×768."""


def eventually(happened, what=""):
    deadline = time.monotonic() + PATIENCE
    while not (result := happened()):
        assert time.monotonic() < deadline, f"Waited in vain for {what or happened}"
        time.sleep(0.05)
    return result


def count_colour(image, colour, box):
    left, top, width, height = box
    part = image.copy(left, top, width, height).convertToFormat(QImage.Format.Format_RGB32)
    return memoryview(bytes(part.constBits())).cast("I").tolist().count(0xFF000000 | int(colour[1:], 16))


class Screens:
    """There is no window manager, so windows are where they ask to be and the keyboard is given by hand."""

    def __init__(self, folder):
        self.frame = folder / "Xvfb_screen0"
        reader, writer = os.pipe()
        options = f"-displayfd {writer} -noreset -nolisten tcp -screen 0 3200x1080x24 -fbdir".split()
        self.server = subprocess.Popen(
            ["Xvfb", *options, folder], pass_fds=[writer], stderr=subprocess.DEVNULL
        )
        os.close(writer)
        with os.fdopen(reader) as pipe:
            self.name = f":{int(pipe.readline())}"
        self.tool("xrandr", "--setmonitor", "judge", "1920/508x1080/286+0+0", "screen")
        self.plug()

    def tool(self, *command, check=True):
        environment = {**os.environ, "DISPLAY": self.name}
        words = [str(word) for word in command]
        return subprocess.run(
            words, env=environment, check=check, capture_output=True, text=True, timeout=PATIENCE
        ).stdout

    def plug(self):
        self.tool("xrandr", "--setmonitor", "players", "1280/339x720/190+1920+0", "none")

    def unplug(self):
        self.tool("xrandr", "--delmonitor", "players")

    def window(self, title):
        found = self.tool("xdotool", "search", "--onlyvisible", "--name", title, check=False).split()
        return found[0] if found else None

    def place(self, title):
        """Left, top, width and height; None while no such window is shown."""
        window = self.window(title)
        said = self.tool("xdotool", "getwindowgeometry", "--shell", window, check=False) if window else ""
        return tuple(map(int, re.findall(r"(?m)^(?:X|Y|WIDTH|HEIGHT)=(-?\d+)", said))) or None

    def picture(self):
        """Xvfb keeps its pixels at the end of a file."""
        pixels = self.frame.read_bytes()[-3200 * 1080 * 4 :]
        return QImage(pixels, 3200, 1080, QImage.Format.Format_RGB32).convertToFormat(
            QImage.Format.Format_RGB888
        )

    def close(self):
        self.server.terminate()
        self.server.wait()


class Program:
    """The source, or the built program with nothing in its environment and, under root, as nobody."""

    def __init__(self, binary, folder):
        self.folder, self.home = folder, folder / "home"
        self.started = []
        self.command = [binary] if binary else [sys.executable, "-m", "judgescreen"]
        environment = {"HOME": str(folder), "JUDGESCREEN_HOME": str(self.home), "LANG": "C.UTF-8"}
        environment |= {"XDG_RUNTIME_DIR": str(folder), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        environment |= {"PATH": ""} if binary else {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT)}
        environment |= {name: os.environ[name] for name in NEEDED_ON_WINDOWS if name in os.environ}
        self.options = {"cwd": folder, "env": environment, "encoding": "utf-8"}
        if binary and sys.platform == "linux" and os.geteuid() == 0:
            os.chown(folder, NOBODY, NOBODY)
            self.options |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}

    def run(self, *words):
        done = subprocess.run([*self.command, *words], capture_output=True, timeout=PATIENCE, **self.options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def ask(self, *words):
        return json.loads(self.run(*words, "--json"))

    def open(self, screens, *words):
        options = self.options | {"env": self.options["env"] | {"DISPLAY": screens.name}}
        self.started.append(subprocess.Popen([*self.command, *words, "--size", "1366x768"], **options))
        return self.started[-1]

    @property
    def errors(self):
        log = self.home / "logs" / "errors.log"
        return log.read_text("utf-8") if log.exists() else ""

    def close(self):
        for process in self.started:
            process.kill()
            process.wait()


class Table:
    """The Shatterlands demo in a real window: round 3, Selka's turn."""

    TITLE = "Rust Road.*Judge's Screen"

    def __init__(self, program, screens):
        self.program, self.screens = program, screens
        self.path = program.folder / "Ruß & Rost.json"
        program.run("new", self.path, "--demo")

    def open(self, *words):
        eventually(lambda: not self.screens.window(self.TITLE), "the last window to go")
        self.process = self.program.open(self.screens, self.path, *words)
        self.focus(self.TITLE)
        return self

    def focus(self, title):
        window = eventually(lambda: self.screens.window(title), f"a window called {title}")
        self.screens.tool("xdotool", "windowfocus", "--sync", window)

    def press(self, *keys):
        self.screens.tool("xdotool", "key", *keys)

    def shows(self, colour, box):
        """How many pixels of that colour are in a box of the Judge's window."""
        left, top, _, _ = self.screens.place(self.TITLE)
        return count_colour(self.screens.picture(), colour, (left + box[0], top + box[1], *box[2:]))

    @property
    def fighters(self):
        return self.program.ask("check", self.path)["combatants"]

    @property
    def order(self):
        return [who["name"] for who in self.fighters]

    @property
    def acting(self):
        return next(who["name"] for who in self.fighters if who["active"])
