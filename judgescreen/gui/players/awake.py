"""Keeping the screens from sleeping. All that differs between operating systems is wakepy's to know."""

import logging
from threading import Event, Thread

from PySide6.QtGui import QGuiApplication


class Vigil:
    """It is kept on a thread of its own, since a desktop may take seconds to answer."""

    def __init__(self) -> None:
        self._over: Event | None = None

    def keep(self, awake: bool) -> None:
        if awake and self._over is None:
            self._over = Event()
            if has_screens():
                Thread(target=_watch, args=(self._over,), name="awake", daemon=True).start()
        elif not awake and self._over:
            self._over.set()
            self._over = None


def has_screens() -> bool:
    return QGuiApplication.platformName() != "offscreen"


def _watch(over: Event) -> None:
    try:
        from wakepy import keep

        with keep.presenting(on_fail="error"):
            over.wait()
    except Exception as error:  # Whatever the desktop lacks, the game goes on.
        logging.warning("The screens could not be kept awake: %s", " ".join(str(error).split()))
