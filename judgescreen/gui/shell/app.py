"""Starting and ending the program."""

import gc
import logging
import signal
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QEvent, QMimeData, QSocketNotifier, QUrl, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from judgescreen.errors import Refusal
from judgescreen.gui.exchange.importing import offer_import
from judgescreen.gui.shell.campaigns import demo_file
from judgescreen.gui.shell.features import COMMANDS, PANELS
from judgescreen.gui.shell.layouts import IN_PLAY
from judgescreen.gui.shell.window import JudgeWindow
from judgescreen.resources import home, shipped
from judgescreen.storage.campaign_file import CampaignFile
from judgescreen.storage.format import is_campaign
from judgescreen.storage.preferences import Preferences


class Launch(Struct, frozen=True):
    campaign: Path | None = None
    demo: str | None = None
    screenshot: Path | None = None
    layout: str | None = None
    size: tuple[int, int] | None = None
    theme: Literal["dark", "light"] | None = None


class Application(QApplication):
    file_offered = Signal(Path)
    """By the Finder or the Dock, which do not use the command line."""

    def event(self, event: QEvent) -> bool:
        # macOS also offers each word of the command line, and so the script that Python was given.
        if isinstance(event, QFileOpenEvent) and event.file() != sys.argv[0] and Path(event.file()).is_file():
            self.file_offered.emit(Path(event.file()))
            return True
        return super().event(event)


def take_file(window: JudgeWindow, path: Path) -> None:
    """A campaign is opened, and anything else is treated as if dropped on the window."""
    if is_campaign(path):
        window.campaigns.open(path)
        return
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path)])
    offer_import(window.desk, dropped)


def launch(wishes: Launch) -> None:
    application = Application(["judgescreen"])
    application.setApplicationName("judgescreen")
    application.setDesktopFileName("judgescreen")
    application.setWindowIcon(QIcon(str(shipped("assets", "icon.svg"))))
    # A blinking cursor would wake an idle laptop twice a second for hours.
    application.setCursorFlashTime(0)
    _log_to_file()
    qInstallMessageHandler(lambda kind, context, message: _log_qt(message))
    with lasting_objects():
        window = open_window(wishes)
    try:
        if wishes.screenshot:
            _take_screenshots(window, wishes.screenshot)
            return
        report_errors_in(window)
        application.file_offered.connect(partial(take_file, window))
        with _SignalsClose(window):
            application.exec()
    finally:
        window.desk.detach()


@contextmanager
def lasting_objects() -> Iterator[None]:
    """What is made inside lives for good, so the collector need not walk it as it loads, nor ever after."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        # Each action copies the scene, which the usual threshold would have collected several times over.
        gc.set_threshold(30_000)
        gc.enable()


def open_window(wishes: Launch) -> JudgeWindow:
    preferences = Preferences.load()
    preferences.theme = wishes.theme or preferences.theme
    preferences.read_only = wishes.screenshot is not None
    if wishes.screenshot:
        preferences.layouts, preferences.players_open, preferences.curtain = {}, False, False
    window = JudgeWindow(preferences, PANELS, COMMANDS)
    window.take_place(wishes.size or ((1366, 768) if wishes.screenshot else None))
    path = wishes.campaign or next(iter(preferences.recent_paths), None)
    if wishes.demo:
        try:
            path = demo_file(wishes.demo)
        except Refusal as refusal:
            if wishes.screenshot:
                raise
            window.show_start_page(str(refusal))
            return window
    if path is None:
        window.show_start_page()
    elif wishes.screenshot:
        # Nobody is there to read the start page's message, so a refusal goes to the command line.
        window.attach(CampaignFile(path), wishes.layout or IN_PLAY)
    else:
        window.campaigns.open(path, wishes.layout or (IN_PLAY if wishes.demo else ""))
    return window


def _settle() -> None:
    """Do what the event loop would. Qt shows and hides tab bars only as it deletes its finished animations."""
    for _ in range(10):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _take_screenshots(window: JudgeWindow, folder: Path) -> None:
    display = window.display
    display.shut()
    display.refresh(always=True)
    display.window.resize(1920, 1080)
    _settle()
    for dock in window.docks.all.values():
        dock.refresh(now=True)
    _settle()
    _wait_for_forecast(window)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {folder}: {error.strerror}.") from None
    for name, widget in (("judge.png", window), ("players.png", display.window)):
        if not widget.grab().save(str(folder / name)):
            raise Refusal(f"Cannot write {folder / name}.")
    window.close()


def _wait_for_forecast(window: JudgeWindow) -> None:
    """So that the picture has its chart. A slow forecast is shown as far as it has got."""
    dock, began = window.docks.all["forecast"], time.monotonic()
    if not dock.in_view:
        return
    from judgescreen.gui.forecast.estimate import ForecastPanel

    panel = window.panel("forecast", ForecastPanel)
    while not panel.report.finished and time.monotonic() - began < (3 if panel.report.tally else 30):
        time.sleep(0.02)
        QApplication.processEvents()
    _settle()


def error_log() -> Path:
    return home() / "logs" / "errors.log"


def _log_to_file() -> None:
    with suppress(OSError):
        error_log().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            error_log(), maxBytes=1_000_000, backupCount=2, encoding="utf-8", errors="replace", delay=True
        )
        logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(message)s")


def _log_qt(message: str) -> None:
    # The offscreen platform, which takes screenshots, says this of all that needs a window manager.
    if not message.startswith("This plugin does not support"):
        logging.warning("Qt: %s", message)


def report_errors_in(window: JudgeWindow) -> None:
    """A fault in a rule has only spoiled its draft, so play can go on."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, Refusal):
            window.desk.said.emit(str(error), True)
            return
        logging.error("Unexpected error", exc_info=(kind, error, trace))
        window.desk.said.emit(
            f"That did not work, through a fault in the program. The campaign is safe. Details are in {error_log()}",
            True,
        )

    sys.excepthook = report


class _SignalsClose:
    """SIGTERM and Ctrl+C close the window as the Judge would.

    Python runs its handlers only between bytecodes, so a signal wakes Qt's loop through a local socket pair,
    which costs nothing while idle, as a polling timer would.
    """

    def __init__(self, window: JudgeWindow) -> None:
        self.window = window

    def __enter__(self) -> None:
        self.reader, self.writer = socket.socketpair()
        self.writer.setblocking(False)
        signal.set_wakeup_fd(self.writer.fileno())
        self.notifier = QSocketNotifier(self.reader.fileno(), QSocketNotifier.Type.Read)
        self.notifier.activated.connect(self._close)
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda number, frame: None)

    def _close(self) -> None:
        self.reader.recv(64)
        self.window.close()
        QApplication.exit()

    def __exit__(self, *error: object) -> None:
        self.notifier.setEnabled(False)
        signal.set_wakeup_fd(-1)
        self.reader.close()
        self.writer.close()
