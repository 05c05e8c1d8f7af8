"""All that differs between Windows, macOS and Linux.

This imports only the standard library and `errors`: `packaging/tasks.py` uses it before anything is installed.
"""

import ctypes
import errno
import os
import re
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from judgescreen.errors import Refusal

WINDOWS, MACOS, LINUX = (sys.platform == name for name in ("win32", "darwin", "linux"))
T = TypeVar("T")

# Files and processes

PATIENCE_SECONDS = 1.0
_DEVICE = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)")


def names_a_device(file_name: str) -> bool:
    """To Windows, which looks no further than the first dot."""
    return bool(_DEVICE.match(file_name))


def may_be_held_open(error: OSError) -> bool:
    """Windows denies access to a file that a virus scanner, a sync tool or even `Path.resolve` has open."""
    return WINDOWS and isinstance(error, PermissionError)


def patiently(action: Callable[[], T]) -> T:
    """Do something to a file, giving whatever has it open a moment to let go."""
    deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.002
    while True:
        try:
            return action()
        except OSError as error:
            if not may_be_held_open(error) or time.monotonic() > deadline:
                raise
        time.sleep(pause)
        pause = min(pause * 2, 0.05)


def flush_to_disk(descriptor: int) -> None:
    """On macOS `fsync` stops at the drive's own cache. Some network disks there can do no better."""
    if sys.platform != "win32":
        import fcntl

        if hasattr(fcntl, "F_FULLFSYNC"):
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
    os.fsync(descriptor)


def reader_has_gone(error: OSError) -> bool:
    """Windows calls writing to a closed pipe an invalid argument."""
    return isinstance(error, BrokenPipeError) or (
        WINDOWS and error.errno == errno.EINVAL and not error.filename
    )


def give_way() -> None:
    """Lower this process's priority."""
    if sys.platform == "win32":
        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(5)


# Keys

MAC_STAND_INS = {
    "F1": "Ctrl+/",
    "F5": "Ctrl+1",
    "F6": "Ctrl+2",
    "F7": "Ctrl+3",
    "F9": "Ctrl+Shift+P",
    "Shift+F9": "Ctrl+Alt+P",
    # Not ⌘⌫, which Qt's text fields would let through to the command.
    "Del": "Shift+Backspace",
}
"""For the keys that a MacBook has only with Fn. Qt's Ctrl is ⌘."""
_MAC_MODIFIERS = {"Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}
_MAC_KEYS = {"Backspace": "⌫", "Enter": "Return", "Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}
_KEYS = re.compile(r"\b((Ctrl|Alt|Shift)\+)+(\w+|\S)|\b(Ctrl|Alt|Del|Backspace|F[0-9])\b")


def keys_here(keys: Sequence[str]) -> list[str]:
    """A command's keys on this system. The first is the one that its menu shows."""
    stand_ins = [MAC_STAND_INS[key] for key in keys if MACOS and key in MAC_STAND_INS]
    return list(dict.fromkeys([*stand_ins, *keys]))


def key_names(text: str) -> str:
    """Our own words, with their keys as this system names them. Never a user's, whose room may be F1."""
    return _KEYS.sub(lambda found: _mac_name(found[0]), text) if MACOS else text


def _mac_name(keys: str) -> str:
    *held, key = re.split(r"\+(?=.)", MAC_STAND_INS.get(keys, keys))
    signs = "".join(sign for name, sign in _MAC_MODIFIERS.items() if name in held)
    return signs + (_MAC_MODIFIERS | _MAC_KEYS).get(key, key)


# Windows on the screen


def may_go_full_screen() -> bool:
    """On macOS a full-screen window is a Space of its own, which is left black when the window is hidden.

    There a window without a frame covers the screen instead.
    """
    return not MACOS


def places_own_windows(qt_platform: str) -> bool:
    """Under Wayland a program cannot move a window; it can only ask the desktop to let the mouse do so."""
    return not qt_platform.startswith("wayland")


# Starting Qt, which aborts with a riddle if a Linux library is missing

LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
}
X11_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def missing_packages(x11: bool) -> list[str]:
    """The Debian and Ubuntu packages whose libraries cannot be loaded."""
    if not LINUX:
        return []
    missing = []
    for library, package in (LIBRARIES | X11_LIBRARIES if x11 else LIBRARIES).items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def install_advice(packages: list[str]) -> str:
    return f"Qt needs system libraries that are missing. On Debian or Ubuntu: sudo apt-get install {' '.join(packages)}"


def prepare_for_qt(needs_screen: bool) -> None:
    if not needs_screen:
        # A real screen would scale a screenshot, and cut it down to its own size.
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        if WINDOWS:
            os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ.get("WINDIR", ""), "Fonts")))
    if not LINUX:
        return
    platform, wayland = os.environ.get("QT_QPA_PLATFORM", ""), os.environ.get("WAYLAND_DISPLAY")
    x11 = platform.startswith("xcb") or not (platform or wayland)
    if missing := missing_packages(x11):
        raise Refusal(install_advice(missing))
    if x11 and not os.environ.get("DISPLAY"):
        raise Refusal("There is no screen to open a window on: DISPLAY is not set.")
