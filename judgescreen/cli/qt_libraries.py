"""Naming the Linux libraries that Qt needs, since without them it aborts with a riddle.

This imports only the standard library and `errors`: `packaging/tasks.py` uses it before anything is installed.
"""

import ctypes
import os
import sys

from judgescreen.errors import Refusal

ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
}
FOR_X11 = {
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
    if not sys.platform.startswith("linux"):
        return []
    missing = []
    for library, package in (ALWAYS | FOR_X11 if x11 else ALWAYS).items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def install_advice(packages: list[str]) -> str:
    return f"Qt needs system libraries that are missing. On Debian or Ubuntu: sudo apt-get install {' '.join(packages)}"


def require_qt_libraries(needs_screen: bool) -> None:
    if not sys.platform.startswith("linux"):
        return
    platform, wayland = os.environ.get("QT_QPA_PLATFORM", ""), os.environ.get("WAYLAND_DISPLAY")
    screen = wayland or os.environ.get("DISPLAY")
    if not screen and not platform and not needs_screen:
        platform = os.environ["QT_QPA_PLATFORM"] = "offscreen"
    x11 = platform.startswith("xcb") or not (platform or wayland)
    if missing := missing_packages(x11):
        raise Refusal(install_advice(missing))
    if x11 and not screen:
        raise Refusal("There is no screen to open a window on: DISPLAY is not set.")
