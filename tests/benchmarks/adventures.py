"""A stroke on a map of 8,000 pixels a side, and Prep with 6 rooms and with 300. Both windows are offscreen."""

import os
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, thread_time

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from judgescreen.core.model.adventure import Pin
from judgescreen.core.model.library import Campaign
from judgescreen.core.model.scene import Scene
from judgescreen.demos import demo_campaign
from judgescreen.gui.shell.app import Launch, open_window
from judgescreen.storage.format import write_new
from judgescreen.storage.pictures import picture_path
from tests.gui.judge import Judge

SIDE = 8000
STROKES = 200


def campaign(rooms, picture=""):
    demo, dice = demo_campaign("shatterlands"), Random(1)
    library, (adventure,) = demo.library, demo.library.adventures
    made = [replace(library.encounters[at % 6], id=1000 + at, key=str(at + 1)) for at in range(rooms)]
    pins = tuple(Pin(one.id, dice.randrange(1800), dice.randrange(1200)) for one in made)
    chart = replace(adventure.maps[0], picture=picture or adventure.maps[0].picture, pins=pins, areas=())
    library = replace(
        library, encounters=tuple(made), adventures=(replace(adventure, maps=(chart,)),), fog=()
    )
    scene = Scene(next_id=5000)
    scene.expedition.room, scene.expedition.map = 1000, chart.id
    return Campaign(demo.game, scene, library)


def timed(deed):
    """Milliseconds by the clock, of the window's own thread, and of all threads together."""
    started = perf_counter(), thread_time(), process_time()
    deed()
    for _ in range(3):
        QApplication.processEvents()
    ended = perf_counter(), thread_time(), process_time()
    return [1000 * (end - start) for start, end in zip(started, ended, strict=True)]


def draw_map(path):
    image, dice = QImage(SIDE, SIDE, QImage.Format.Format_RGB32), Random(1)
    image.fill(QColor("#d9cfba"))
    with QPainter(image) as painter:
        for _ in range(3000):
            painter.drawRect(dice.randrange(SIDE), dice.randrange(SIDE), 300, 200)
    path.parent.mkdir()
    image.save(str(path))


def strokes(home):
    write_new(path := Path(home, "map.json"), campaign(6, "map.png"))
    draw_map(picture_path(path, "map.png"))
    started = perf_counter()
    judge, dice = Judge(open_window(Launch(path, size=(1366, 768), layout="run"))), Random(1)
    judge.click("Map")
    answering = perf_counter() - started
    while judge.panel("map").canvas.fog is None:
        QTest.qWait(10)
    print(f"the window answers after {answering:.1f} s, and has its map after {perf_counter() - started:.1f}")
    players = judge.window.display.window
    players.resize(1920, 1080)
    players.show()
    judge.click("Brush")
    canvas, times = judge.panel("map").canvas, []
    for _ in range(STROKES):
        point = canvas.on_screen(dice.randrange(SIDE), dice.randrange(SIDE)).toPoint()
        QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=point)
        for _ in range(6):
            QTest.mouseMove(canvas, point := point + QPoint(dice.randint(-9, 9), dice.randint(-9, 9)))
        QTest.qWait(60)
        times.append(
            timed(lambda point=point: QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=point))
        )
        framed = canvas.fog._framed
        assert framed and framed[1] and len(judge.desk.world.library.fog) == len(times), (
            "a stroke was not shown"
        )
    for name, figures in zip(
        ("clock", "thread", "all threads"), map(sorted, zip(*times, strict=True)), strict=True
    ):
        print(
            f"a stroke, {name}: median {median(figures):.0f} ms, "
            f"95th percentile {figures[STROKES * 95 // 100]:.0f}, worst {figures[-1]:.0f} (target 50)"
        )
    judge.window.close()


def browse(home, rooms):
    write_new(path := Path(home, f"{rooms}.json"), campaign(rooms))
    judge = Judge(open_window(Launch(path, size=(1366, 768), layout="run")))
    opening = timed(lambda: judge.press("F6"))[1]
    listed = judge.panel("encounters").long_list
    steps = [timed(lambda key=key: judge.press(key))[1] for key in (["Down"] * 5 + ["Up"] * 5) * 3]
    bar = listed.verticalScrollBar()
    scrolls = [
        timed(lambda at=at: (bar.setValue(at * 400), listed.viewport().update()))[1] for at in range(30)
    ]
    judge.window.close()
    return f"{rooms} rooms: open {opening:.0f} ms, next room {median(steps):.1f}, scrolling {median(scrolls):.1f}"


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with TemporaryDirectory() as home:
        os.environ["JUDGESCREEN_HOME"] = home
        browse(home, 5)  # The first opening of Prep also imports it.
        print(browse(home, 6), browse(home, 300), sep="\n")
        strokes(home)
    application.quit()
