"""From a module to rooms, and from rooms to a file or paper."""

import json
import zipfile
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from judgescreen.exchange import pdf_files
from judgescreen.games import GAMES
from judgescreen.storage.pictures import pictures_folder
from judgescreen.system import WINDOWS
from tests.exchange.test_adventure_files import CANNERY, altered
from tests.gui.prepping import back, click_row, dialog, drop, encounter, in_prep, menu, titles

MODULE = (Path(__file__).parents[2] / "samples" / "module.txt").read_text("utf-8")


@pytest.fixture
def saved(monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.file"), ""))
    return tmp_path / "out.file"


def rooms(judge):
    return judge.desk.world.library.encounters


def take_in(judge):
    dialog(judge)
    judge.press("Ctrl+Return")
    back(judge)


@pytest.mark.parametrize("game", GAMES)
def test_a_pasted_module_is_six_rooms_ready_to_run(start, game):
    judge = in_prep(start(game))
    judge.field("Add a room").setFocus()
    judge.paste(MODULE)
    take_in(judge)
    assert [one.key for one in rooms(judge)] == [f"1-{number}" for number in range(1, 7)]
    assert [[group.count for group in one.groups] for one in rooms(judge)] == [
        ["3"],
        [],
        ["6"],
        ["1"],
        [],
        ["1", "2"],
    ]
    assert rooms(judge)[4].traps[0].name == "Scything blade" and encounter(judge).key == "1-1"
    assert "Rain falls" not in rooms(judge)[0].groups[0].creature.notes
    judge.click("Run", judge.panel("encounter"))
    assert "Black water laps" in judge.reads("turn") and not judge.order
    judge.press("Shift+R")
    assert judge.order == ["Mirefolk 1", "Mirefolk 2", "Mirefolk 3"]
    judge.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not rooms(judge) and not judge.desk.world.library.adventures


def test_rooms_are_joined_split_and_their_read_aloud_text_moved(judge):
    in_prep(judge).paste(MODULE.replace("Area 1-4 – The Cistern", "The Cistern"))
    preview = dialog(judge)
    click_row(judge, preview.long_list, "1-1 · The Flooded Gatehouse")
    judge.click("Read less", preview)
    click_row(judge, preview.long_list, "1-2 · The Cloister")
    judge.click("Read more", preview)
    click_row(judge, preview.long_list, "1-6 · The Drowned Chapel")
    judge.click("Join", preview)
    click_row(judge, preview.long_list, "1-3 · The Scriptorium")
    judge.field("Notes", preview.room_detail).setFocus()
    judge.press("Ctrl+Home")
    judge.click("Split", preview)
    judge.fill("Key", "1-4", preview)
    take_in(judge)
    gate, cloister, scribes, cistern, walk = rooms(judge)
    assert gate.read_aloud.endswith("portcullis.") and gate.notes.startswith("Beyond it")
    assert cloister.read_aloud.endswith("nothing dangerous here.") and cloister.notes.startswith("A letter")
    assert (cistern.title, cistern.read_aloud[:16], scribes.notes) == (
        "1-4 · The Cistern",
        "A stair descends",
        "",
    )
    assert [[group.count for group in one.groups] for one in (scribes, cistern, walk)] == [
        ["6"],
        ["1"],
        ["1", "2"],
    ]
    assert "Green candles" in walk.notes and "Green candles" not in walk.read_aloud and walk.traps


def test_an_adventure_is_written_from_nothing(judge):
    in_prep(judge).click("New adventure", judge.panel("encounter"))
    judge.type("Mill\t")
    judge.click("Add a wandering check")
    judge.fill("Turns between checks", "2")
    judge.click("Add a handout")
    judge.type("Keep out.")
    judge.field("Add a room").setFocus()
    judge.type("B4. Loft\nCellar\n")
    judge.press("Esc", "A")
    judge.type("Dart: DC 11 Ref or 1d4\ntreasure 3 gp\n")
    image = QImage(20, 10, QImage.Format.Format_RGB32)
    image.fill(0)
    QApplication.clipboard().setImage(image)
    judge.press("Ctrl+V")
    judge.click("Sleep")
    (mill,), cellar = judge.desk.world.library.adventures, encounter(judge)
    assert (mill.name, mill.wandering.every, mill.handouts[0].text) == ("Mill", 2, "Keep out.")
    assert [one.title for one in rooms(judge)] == ["B4 · Loft", "B5 · Cellar"]
    assert (cellar.traps[0].name, cellar.treasure, cellar.rest) == ("Dart", "3 gp", "night")
    assert judge.desk.picture(cellar.pictures[0]).width() == 20


def test_looking_through_the_pages_changes_nothing(demo):
    before = in_prep(demo).desk.world.library
    for _ in range(6):
        QTest.qWait(330)
        demo.press("Down")
    demo.click("Wandering")
    QTest.qWait(330)
    assert (
        demo.desk.world.library is before and "Dry Halt" in demo.field("The adventure's notes").toPlainText()
    )


def test_rooms_are_dragged_marked_and_reset(demo):
    listed = in_prep(demo).panel("encounters").long_list
    start, end = (listed.place_of(listed.keys[at]) for at in (4, 1))
    QTest.mousePress(listed.viewport(), Qt.MouseButton.LeftButton, pos=start.center())
    QTest.mouseMove(listed.viewport(), QPoint(60, end.top() + 3))
    QTest.mouseRelease(listed.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(60, end.top() + 3))
    assert "".join(one.key for one in rooms(demo)) == "152346"
    demo.press("Alt+Down")
    assert "".join(one.key for one in rooms(demo)) == "125346"
    menu(demo, "room-played")
    assert listed.describe(encounter(demo).id).tip == "Played."
    menu(demo, "room-reset")
    assert encounter(demo).id not in demo.desk.scene.expedition.visits
    menu(demo, "delete-adventure")
    assert (
        not rooms(demo) and not demo.desk.world.library.fog and "No encounter yet" in demo.reads("encounter")
    )
    demo.press("F5", "N")
    assert demo.acting != "Selka"


def test_the_encounters_of_the_first_release_are_under_one_heading(start, tmp_path):
    path = tmp_path / "old.json"
    path.write_bytes((Path(__file__).parents[2] / "storage" / "format-1" / "shatterlands.json").read_bytes())
    names = [one["name"] for one in json.loads(path.read_bytes())["encounters"].values()]
    panel = in_prep(start(path=path)).panel("encounters")
    assert panel.heading.words == "Encounters" and titles(panel.long_list)[-len(names) :] == names


def test_what_is_shared_comes_in_by_drop_with_none_of_the_play(start, saved):
    author = in_prep(start(demo=True))
    author.click("Share")
    with zipfile.ZipFile(saved) as archive:
        text = archive.read("adventure.json").decode()
    assert "Strays" in text and not any(
        word in text for word in ("Garrick", "uncovers", "visits", "Stray Current")
    )
    judge = in_prep(start())
    drop(judge, "encounters", saved)
    while not dialog(judge).go.isEnabled():
        QTest.qWait(20)
    take_in(judge)
    assert [(one.title, one.groups, one.traps) for one in rooms(judge)] == [
        (one.title, one.groups, one.traps) for one in rooms(author)
    ]
    canvas = judge.panel("map").canvas
    assert len(canvas.pins) == 6 and canvas.fog.uncovered.isEmpty() and canvas.fog.size.width() == 1800


def test_no_name_in_the_file_is_used_as_a_path(judge, tmp_path):
    names = ["../../escaped.png", "..\\escaped.png", (tmp_path / "escaped.png").as_posix()]
    with zipfile.ZipFile(CANNERY) as source:
        picture = source.read(source.namelist()[1])
    more = [(f"pictures/{name}", picture) for name in names] + [("../escaped.txt", b"")]
    path = altered(tmp_path, lambda one: one["rooms"][0].update(pictures=names), more)
    drop(in_prep(judge), "encounters", path)
    assert "is not in it" in dialog(judge).problems[0].message
    take_in(judge)
    written = [one for one in tmp_path.parent.rglob("*escaped*") if "backups" not in one.parts]
    assert written and {one.parent for one in written} == {pictures_folder(judge.desk.path)}
    # On Windows an entry of a zip cannot have a backslash in its name, so that picture is missing.
    assert len(rooms(judge)[0].pictures) == (2 if WINDOWS else 3)
    assert not judge.desk.world.library.adventures[0].maps


def test_the_whole_adventure_is_printed(demo, saved):
    in_prep(demo).click("Print")
    with saved.open("rb") as file:
        text = " ".join(" ".join(pdf_files.read(file, None)).split())
    for words in (
        "Dry Halt",
        "1 in 6, every 3 turns",
        "6 · The pumping station",
        "Steam vent",
        "WORK PERMIT",
        "War cry □",
    ):
        assert words in text
    assert b"/Image" in saved.read_bytes()


def test_more_rooms_join_the_open_adventure(demo):
    in_prep(demo).paste(MODULE)
    demo.click("Add to The Waterworks", dialog(demo))
    take_in(demo)
    assert len(demo.desk.world.library.adventures) == 1 and encounter(demo).key == "1-1"
    assert len(demo.panel("encounters").long_list.keys) == 12
