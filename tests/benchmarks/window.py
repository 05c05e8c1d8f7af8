"""First paint, key press to repaint, memory and idle CPU, each in a fresh process.

The windows are real ones on a private Xvfb with two monitors where there is one, and offscreen otherwise.
"""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

from PySide6.QtGui import QImage

from judgescreen.core.model.combatant import Face
from judgescreen.gui.desk.portraits import PORTRAIT_SIDE
from judgescreen.storage.format import write_new
from judgescreen.storage.pictures import picture_path, pictures_folder
from tests.benchmarks.campaigns import campaign
from tests.real.rig import ROOT, Screens

TARGETS = {1: ("usual", 3, "16 / 33", 220), 10: ("ten times", 6, "50 / 100", 400)}

BARE_WINDOW = """
import os
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QListWidget, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        from PySide6.QtCore import QTimer
        QTimer.singleShot(0, lambda: os._exit(0))
application, window = QApplication([]), Window()
for number in range(6):
    dock = QDockWidget(str(number))
    dock.setWidget(QListWidget())
    window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock)
window.resize(1366, 768)
window.show()
application.exec()
"""
OUR_WINDOW = """
import gc, os, sys
from judgescreen.cli import main
gc.disable()  # As `main` does before it imports the window.
from judgescreen.gui.fight.order_list import OrderList
from judgescreen.gui.shell.dock import Dock
from PySide6.QtCore import QTimer  # Last, since the program's own first import of Qt removes PySide's import hook.
paint, refresh = OrderList.paintEvent, Dock.refresh
def end():
    QTimer.singleShot(0, lambda: os._exit(0))
def refresh_and_look(dock, *given, **named):
    refresh(dock, *given, **named)
    docks = dock.parent().findChildren(Dock)
    if dock.spec.late and dock.built and not any(one.in_view and one.stale for one in docks):
        QTimer.singleShot(0, end)
if sys.argv[2:] == ["whole"]:
    Dock.refresh = refresh_and_look
else:
    OrderList.paintEvent = lambda *given: (paint(*given), end())[0]
main([sys.argv[1], "--size", "1366x768", "--layout", "run"])
"""


@contextmanager
def screens(folder):
    if all(map(shutil.which, ("Xvfb", "xrandr"))):
        with closing(Screens(Path(folder))) as server:
            yield {"QT_QPA_PLATFORM": "xcb", "DISPLAY": server.name}
    else:
        yield {"QT_QPA_PLATFORM": "offscreen"}


def with_portraits(campaign, path):
    """Each of forty combatants has a portrait of their own, as large as they are kept."""
    pictures_folder(path).mkdir()
    for who in campaign.scene.fighters[:40]:
        pixels = Random(who.id).randbytes(80 * 80 * 3)
        noise = QImage(pixels, 80, 80, QImage.Format.Format_RGB888)
        who.face, who.unmasked = Face(f"portrait {who.id}.jpg"), True
        noise.scaledToWidth(PORTRAIT_SIDE).save(str(picture_path(path, who.face.portrait)))
    return campaign


def seconds(code, path, environment, *words):
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-c", code, str(path), *words],
        env=environment,
        check=True,
        stderr=subprocess.DEVNULL,
    )
    return time.perf_counter() - start


def main():
    # As it is once installed: without bytecode every start would compile the program again.
    compileall.compile_dir(ROOT / "judgescreen", quiet=1)
    with tempfile.TemporaryDirectory() as folder, screens(folder) as platform:
        environment = {**os.environ, **platform, "JUDGESCREEN_HOME": folder}
        print(f"Platform: {platform['QT_QPA_PLATFORM']}")
        for times, (name, ratio, keys, memory) in TARGETS.items():
            path = Path(folder) / f"{name}.json"
            write_new(path, with_portraits(campaign(times), path))
            starts = ((BARE_WINDOW, ""), (OUR_WINDOW, ""), (OUR_WINDOW, "whole"))
            runs = [[seconds(code, path, environment, until) for code, until in starts] for _ in range(8)][1:]
            bare, ours, whole = (statistics.median(column) for column in zip(*runs, strict=True))
            print(f"{name}, {path.stat().st_size / 1e6:.1f} MB; targets {ratio}×, {keys} ms, {memory} MiB")
            print(
                f"  First paint: {ours * 1000:.0f} ms, {ours / bare:.1f}× a bare window's {bare * 1000:.0f}; "
                f"every panel filled: {whole * 1000:.0f} ms, {whole / bare:.1f}×",
                flush=True,
            )
            actions = int(os.environ.get("JUDGESCREEN_ACTIONS", 10_000)) if times == 1 else 0
            subprocess.run(
                [sys.executable, "-m", "tests.benchmarks.window_in_play", str(path), str(actions)],
                env=environment,
                check=True,
            )


if __name__ == "__main__":
    main()
