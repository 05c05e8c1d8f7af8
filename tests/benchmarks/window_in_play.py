"""The half of the `window` benchmark that runs inside the program's process. Memory is read on Linux only."""

import statistics
import sys
import time
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from judgescreen.gui.shell.app import Launch, lasting_objects, open_window

KEYS = (Qt.Key.Key_N, Qt.Key.Key_J, Qt.Key.Key_D, Qt.Key.Key_1, Qt.Key.Key_Return, Qt.Key.Key_N, Qt.Key.Key_K)
"""Pass turns, select and deal damage: three of the seven change the campaign, and are saved."""


def mebibytes(field):
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith(field)), float("nan"))


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def press(window, key):
    """Seconds until both windows have nothing left to lay out or paint."""
    start = time.perf_counter()
    QTest.keyClick(QApplication.focusWidget() or window, key)
    for _ in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return time.perf_counter() - start


def time_keys(window):
    taken, saved = [], []
    for key, _ in zip(cycle(KEYS), range(700)):
        before = window.desk.workspace.last
        taken.append(press(window, key))
        if window.desk.workspace.last is not before:
            saved.append(taken[-1])
        # A quick typist: the save of one key is under way when the next comes.
        wait(40)
    assert len(saved) == 300
    for name, times in (("every key", taken), ("keys that change and save", saved)):
        median, worst = statistics.median(times), statistics.quantiles(times, n=100)[98]
        print(
            f"  Key to repaint, {name}: median {median * 1000:.1f} ms, 99th percentile {worst * 1000:.1f} ms"
        )


def measure(path, actions):
    QApplication.setCursorFlashTime(0)
    with lasting_objects():
        window = open_window(Launch(path, layout="run", size=(1366, 768)))
    window.activateWindow()
    if not window.display.showing:
        window.display.toggle()
    wait(1500)
    time_keys(window)
    for panel in ("dice", "forecast", "battle_chart", "turn"):
        window.reveal(panel)
        wait(2500 if panel == "forecast" else 500)
    window.go_home()
    print(f"  Peak memory with charts open: {mebibytes('VmHWM'):.0f} MiB", flush=True)
    if actions:
        sizes = []
        for done in range(1, actions + 1):
            press(window, Qt.Key.Key_N)
            if done % (actions // 5) == 0:
                sizes.append(f"{mebibytes('VmRSS'):.0f}")
        print(f"  Memory at each fifth of {actions:,} actions: {', '.join(sizes)} MiB")
    # Long enough for the last save, and any backup that it brings due.
    wait(4000)
    start = time.process_time()
    wait(10_000)
    print(f"  Idle: {(time.process_time() - start) * 1000:.1f} ms of CPU in 10 s")
    window.close()


if __name__ == "__main__":
    application = QApplication([])
    measure(Path(sys.argv[1]), int(sys.argv[2]))
