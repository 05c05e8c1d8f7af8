"""What the Judge has done or typed outlasts restarts, undo and a stray key."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from judgescreen.storage.backups import list_backups
from judgescreen.storage.format import read_campaign
from judgescreen.storage.pictures import picture_path, pictures_folder
from judgescreen.storage.preferences import Preferences
from tests.gui.prepping import back, creature, dialog, in_prep, menu

GRUB = "Grub: AC 12; hp 7"


def test_undo_and_redo_outlast_a_restart(demo, start):
    demo.type("d1\nd2\nd3\n")
    demo.press("Ctrl+Z")
    demo.window.close()
    judge = start(bare=True)
    assert judge.window.top_bar.undo.words == "Undo damage to Raider 2"
    health = []
    for key in ("Ctrl+Shift+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z"):
        judge.press(key)
        health.append(judge.who("Raider 2").sheet.hp)
    assert health == [1, 4, 6, 7]


def test_the_layout_is_on_disk_without_the_window_having_closed(demo):
    for key, layout in (("F6", "prep"), ("F5", "run")):
        demo.press(key)
        assert Preferences.load().layout == layout


def test_the_logs_menu_undoes_back_to_a_line(demo):
    demo.click("Log")
    demo.type("d1\n")
    view = demo.panel("log").view
    line = view.document().blockCount() - 1
    demo.type("d2\nd3\n")
    cursor = view.textCursor()
    cursor.setPosition(view.document().findBlockByNumber(line).position())
    point = view.cursorRect(cursor).center()
    QApplication.sendEvent(view.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point))
    offered = QApplication.activePopupWidget()
    assert isinstance(offered, QMenu) and offered.actions()[-1].text() == "Undo back to here (2 steps)"
    QTest.mouseClick(
        offered, Qt.MouseButton.LeftButton, pos=offered.actionGeometry(offered.actions()[-1]).center()
    )
    assert demo.who("Raider 2").sheet.hp == 6


# Typing


def type_without_a_pause(judge, saved):
    """`saved` gives the text that a library has. The status may say "Saved" only when the file has all of it."""
    for letters in range(1, 60):
        judge.type("a")
        status, text = judge.window.status.saved.text(), saved(read_campaign(judge.desk.path).library)
        assert "Saved" not in status or text == "a" * letters
        if text:
            return
        QTest.qWait(100)
    raise AssertionError("nothing was saved while the typing went on")


def test_a_note_is_saved_while_the_typing_goes_on(judge, qtbot):
    judge.click("Notes")
    judge.field("Scratchpad").setFocus()
    type_without_a_pause(judge, lambda library: library.scratchpad)
    qtbot.waitUntil(lambda: "✓ Saved" in judge.window.status.saved.text())
    assert read_campaign(judge.desk.path).library.scratchpad == judge.field("Scratchpad").toPlainText()


def test_a_table_is_saved_while_it_is_written_and_discard_takes_it_back(judge):
    judge.click("Write a table")
    dialog(judge)
    type_without_a_pause(judge, lambda library: "".join(table.name for table in library.tables))
    judge.click("Discard")
    assert (judge.desk.world.library.tables, judge.desk.workspace.last) == ((), None)


def test_a_half_typed_field_is_not_called_saved(demo):
    demo.press("E")
    demo.field("Name", demo.panel("sheet")).setFocus()
    demo.type("x")
    assert "Typing…" in demo.window.status.saved.text()


def test_undoing_play_leaves_notes_which_have_their_own_undo(demo):
    demo.type("d2\n")
    demo.click("Notes")
    pad = demo.field("Scratchpad")
    pad.setFocus()
    before = pad.toPlainText()
    demo.type("owes us")
    written = pad.toPlainText()
    demo.press("Esc", "Ctrl+Z")
    assert (demo.who("Raider 2").sheet.hp, demo.desk.world.library.scratchpad) == (7, written)
    pad.setFocus()
    demo.press("Ctrl+Z", "Esc")
    assert demo.desk.world.library.scratchpad == before != written


# The import preview


@pytest.fixture
def corrected(judge):
    in_prep(judge).paste(GRUB)
    judge.fill("AC", "17", dialog(judge))
    return judge


LEAVING = {
    "escape": lambda judge: judge.press("Esc"),
    "cancel": lambda judge: judge.click("Cancel"),
    "another dialog": lambda judge: menu(judge, "backups"),
    "another campaign": lambda judge: judge.window.campaigns.open_demo("wasteland"),
    "quitting": lambda judge: judge.window.close(),
}


@pytest.mark.parametrize("how", LEAVING)
def test_an_import_with_corrections_warns_once_before_it_is_dropped(corrected, how):
    preview, closed = dialog(corrected), []
    preview.finished.connect(closed.append)
    LEAVING[how](corrected)
    assert "drop your corrections" in preview.complaint.text() and not closed
    LEAVING[how](corrected)
    assert closed


def test_after_the_warning_the_corrections_can_still_be_imported(corrected):
    corrected.press("Esc", "Ctrl+Return")
    back(corrected)
    assert creature(corrected, "Grub").sheet.typed_ac == 17


def test_an_import_without_corrections_just_closes(judge):
    in_prep(judge).paste(GRUB)
    judge.field("AC", dialog(judge)).setFocus()
    judge.press("Tab", "Esc")
    back(judge)


# Backups and pictures


def test_restoring_a_backup_first_backs_up_the_present(demo, qtbot):
    qtbot.waitUntil(lambda: bool(list_backups(demo.desk.path)))
    demo.type("d3\n")
    present = demo.desk.workspace.campaign
    menu(demo, "backups")
    demo.click("Go back to this one")
    assert demo.who("Raider 2").sheet.hp == 7
    assert [read_campaign(one.path) for one in list_backups(demo.desk.path) if one.lasting] == [present]


@pytest.fixture
def illustrated(demo):
    demo.desk.run("a picture", lambda play: setattr(play.fight, "picture", "map.png"))
    return demo


def test_a_lost_picture_comes_back_from_the_backups(illustrated, start):
    path = illustrated.desk.path
    pictures_folder(path).mkdir()
    picture_path(path, "map.png").write_bytes(b"the map")
    illustrated.window.close()
    shutil.rmtree(pictures_folder(path))
    assert "put back from the backups: map.png" in start(bare=True).reads()
    assert picture_path(path, "map.png").read_bytes() == b"the map"


def test_a_picture_that_is_gone_for_good_is_named_on_copying_and_opening(
    illustrated, start, tmp_path, monkeypatch
):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *args, **more: (str(tmp_path / "copy"), ""))
    illustrated.press("Ctrl+Shift+S")
    assert "beside the campaign: map.png" in illustrated.message
    illustrated.window.close()
    assert "beside the campaign: map.png" in start(bare=True).reads()
