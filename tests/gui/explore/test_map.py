from random import Random
from threading import Event

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from judgescreen.core.model.adventure import Shape, Stroke
from judgescreen.gui.desk.fog import Fog
from judgescreen.storage.format import read_campaign
from tests.gui.prepping import back, dialog, drop, in_prep

SCREEN = QSize(700, 500)


def plain(width, height, name):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(name))
    return image


def drag(judge, canvas, *points):
    """Through these pixels of the picture."""
    first, *rest = [canvas.on_screen(*point).toPoint() for point in points]
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=first)
    for point in rest:
        QTest.mouseMove(canvas, point)
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=(rest or [first])[-1])
    judge.settle()


def is_uncovered(canvas, x, y):
    return canvas.fog.uncovered.contains(QPoint(x, y) / canvas.fog.cell)


@pytest.mark.parametrize("side", [900, 4301])
def test_what_is_covered_and_how_far_the_map_goes_make_no_difference_to_the_players(qapp, side):
    dice = Random(side)
    fog, strokes = Fog(plain(side, side, "white")), []
    for at in range(6):
        points = tuple((dice.randrange(99, side - 99), dice.randrange(99, side - 99)) for _ in range(2))
        strokes.append(Stroke(1, Shape(points, 37 * (at % 2)), uncovers=at % 3 != 2))
    fog.follow(strokes)
    secret = plain(side + 800, side + 300, "red")
    with QPainter(secret) as painter:
        for rect in fog.uncovered:
            painter.fillRect(QRect(rect.topLeft() * fog.cell, rect.size() * fog.cell), QColor("white"))
    other = Fog(secret)
    other.follow(strokes)
    for size in (SCREEN, QSize(2500, 2500)):
        assert fog.framed(size) == other.framed(size) and not fog.framed(size).isNull()


def test_the_frame_follows_covering_and_undoing(qapp):
    fog = Fog(plain(1000, 1000, "white"))
    room, hall = Shape(((100, 100), (300, 200))), Shape(((300, 100), (900, 900)))
    assert fog.framed(SCREEN) is None
    for strokes, size in (
        ([Stroke(1, room)], (700, 350)),
        ([Stroke(1, room), Stroke(1, hall)], (500, 500)),
        ([Stroke(1, room), Stroke(1, hall), Stroke(1, hall, False)], (700, 350)),
        ([Stroke(1, hall)], (375, 500)),
    ):
        fog.follow(strokes)
        assert fog.framed(SCREEN).size() == QSize(*size)
    fog.follow([Stroke(1, room), Stroke(1, room, False)])
    assert fog.framed(SCREEN) is None


def test_strokes_uncover_cover_undo_and_are_saved(demo):
    demo.click("Map")
    canvas = demo.panel("map").canvas
    demo.click("Rectangle")
    drag(demo, canvas, (1300, 200), (1700, 700))
    demo.click("Brush")
    demo.click("Cover")
    drag(demo, canvas, (1500, 150), (1500, 400), (1500, 750))
    assert is_uncovered(canvas, 1340, 450) and not is_uncovered(canvas, 1500, 450)
    demo.press("Ctrl+Z")
    assert is_uncovered(canvas, 1500, 450) and not is_uncovered(canvas, 900, 900)
    path = demo.desk.path
    demo.window.close()
    assert [stroke.uncovers for stroke in read_campaign(path).library.fog] == [True, True]


def test_a_pin_enters_its_room_which_offers_its_area(demo):
    demo.select("Vex")
    demo.type("h5\n")
    demo.press("Shift+E")
    demo.click("Map")
    canvas = demo.panel("map").canvas
    drag(demo, canvas, (860, 140))
    assert "The keeper’s bunk" in demo.reads("turn") and not is_uncovered(canvas, 860, 140)
    demo.click("Uncover the map")
    assert is_uncovered(canvas, 860, 140)
    demo.press("Shift+M")
    assert "No covered part" in demo.message


def test_a_dropped_map_starts_covered_and_is_keyed_click_by_click(judge, tmp_path):
    in_prep(judge).field("Add a room").setFocus()
    judge.type("Hall\nVault\n")
    plain(600, 400, "white").save(str(tmp_path / "keep.png"))
    drop(judge, "map", tmp_path / "keep.png")
    canvas = judge.panel("map").canvas
    drag(judge, canvas, (450, 200))
    drag(judge, canvas, (100, 200))
    drag(judge, canvas, (100, 200))
    judge.click("Rectangle")
    judge.click("Tie")
    drag(judge, canvas, (10, 10), (300, 390))
    (chart,), (hall, vault) = judge.desk.world.library.adventures[0].maps, judge.desk.world.library.encounters
    assert [(pin.room, pin.x // 50) for pin in chart.pins] == [
        (vault.id, pytest.approx(9, abs=1)),
        (hall.id, pytest.approx(2, abs=1)),
    ]
    assert [area.room for area in chart.areas] == [hall.id] and canvas.fog.uncovered.isEmpty()


def test_the_large_map_zooms_and_pans(demo):
    in_prep(demo).click("Enlarge the map")
    canvas = dialog(demo).panel.canvas
    whole = canvas.scale
    canvas.setFocus()
    demo.type("++")
    origin = canvas.origin.x()
    demo.press("Left")
    assert canvas.scale == pytest.approx(whole * 1.25**2) and canvas.origin.x() > origin
    demo.press("Esc")
    back(demo)


def test_the_window_works_while_a_slow_map_opens(judge, tmp_path, monkeypatch, qtbot):
    read = Event()
    monkeypatch.setattr("judgescreen.gui.desk.fog._PATIENCE", 0)
    monkeypatch.setattr(
        "judgescreen.gui.desk.fog.read_image", lambda path: read.wait(30) and QImage(str(path))
    )
    in_prep(judge).field("Add a room").setFocus()
    judge.type("Hall\n")
    plain(600, 400, "white").save(str(tmp_path / "keep.png"))
    drop(judge, "map", tmp_path / "keep.png")
    assert "Opening keep" in judge.reads("map")
    read.set()
    qtbot.waitUntil(judge.panel("map").canvas.isVisible)
    assert "Opening" not in judge.reads("map")
