"""Campaign files, from the window."""

import os
import shutil
import sys

import pytest
from PySide6.QtWidgets import QFileDialog

from judgescreen.gui.shell.app import report_errors_in
from judgescreen.storage.backups import list_backups
from judgescreen.storage.format import read_campaign


def test_a_first_start_offers_the_demo(start):
    judge = start(bare=True)
    judge.type("\n")
    assert (judge.acting, judge.window.windowTitle()) == ("Selka", "The Rust Road – Judge's Screen")


def test_a_first_start_fills_a_screen_that_its_frame_would_overhang(start):
    assert start(bare=True, size=None).window.isMaximized()


def test_a_damaged_file_is_explained_and_its_backup_offered(start):
    judge = start(demo=True)
    judge.type("n")
    path = judge.desk.path
    judge.window.close()
    path.write_bytes(path.read_bytes()[:900])
    judge = start(bare=True)
    assert "cut short" in judge.reads()
    judge.click("Open the last good backup")
    assert (judge.acting, len(path.read_bytes())) == ("Synth-hound", 900)


def test_opening_a_bad_file_keeps_the_present_campaign(demo, tmp_path, monkeypatch):
    (tmp_path / "list.json").write_text("[]")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *args: (str(tmp_path / "list.json"), ""))
    demo.press("Ctrl+O")
    assert "not a Judge's Screen campaign" in demo.reads()
    demo.press("Esc", "N")
    assert demo.acting == "Synth-hound"


def test_another_game_can_be_started_and_the_first_reopened(demo):
    demo.press("Ctrl+N")
    demo.click("Wasteland", demo.field("Game").parent())
    demo.click("Create")
    assert (demo.desk.rules.key, demo.order) == ("wasteland", [])
    demo.press("Ctrl+N")
    demo.click("campaign 0")
    assert demo.acting == "Selka"


def test_a_copy_is_whole(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *args, **more: (str(tmp_path / "copy"), ""))
    demo.press("N", "Ctrl+Shift+S")
    assert read_campaign(tmp_path / "copy.json") == demo.desk.workspace.campaign


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot move a folder that holds an open lock")
def test_a_failed_save_shows_a_banner_until_it_succeeds(start, tmp_path, qtbot):
    first = start(demo=True)
    first.window.campaigns.save_copy(tmp_path / "stick" / "c.json")
    first.window.close()
    judge = start(path=tmp_path / "stick" / "c.json")
    shutil.move(tmp_path / "stick", tmp_path / "pocket")
    judge.type("n")
    qtbot.waitUntil(judge.window.banner.isVisible)
    judge.press("F6", "F5", "N")
    assert "not being saved: its folder is gone" in judge.reads()
    shutil.move(tmp_path / "pocket", tmp_path / "stick")
    qtbot.waitUntil(lambda: not judge.window.banner.isVisible(), timeout=20_000)
    assert read_campaign(judge.desk.path).scene.actor.label == "Raider 1"


def test_a_backup_is_previewed_restored_and_the_restoring_undone(demo, qtbot):
    demo.type("d7\n")
    qtbot.waitUntil(lambda: bool(list_backups(demo.desk.path)))
    demo.window.commands.actions["backups"].trigger()
    demo.settle()
    assert "Raider 2   7 / 7" in demo.reads()
    demo.click("Go back to this one")
    assert demo.who("Raider 2").sheet.hp == 7
    demo.window.activateWindow()
    demo.settle()
    demo.press("Ctrl+Z")
    assert demo.who("Raider 2").state == "dead"


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_logged_and_told_and_play_goes_on(demo, monkeypatch, caplog):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_errors_in(demo.window)
    with monkeypatch.context() as broken:
        broken.setattr(type(demo.desk.rules), "damage", lambda *args: 1 / 0)
        demo.type("d3\n")
    assert "errors.log" in demo.message and "ZeroDivisionError" in caplog.text
    demo.press("Esc")
    demo.type("d2\n")
    assert demo.who("Raider 2").sheet.hp == 5
