"""The window as macOS, Windows and Wayland treat it, acted out so that any system can run these."""

import ast
import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QFileOpenEvent, QFont, QGuiApplication, QRawFont, QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from judgescreen import __version__, gui, system
from judgescreen.demos import new_campaign
from judgescreen.gui.shell.app import take_file
from judgescreen.gui.shell.features import COMMANDS
from judgescreen.gui.widgets import theme
from judgescreen.gui.widgets.basics import Button
from judgescreen.gui.widgets.entry import Entry
from judgescreen.resources import shipped
from judgescreen.storage.format import write_new

PC_KEYS = re.compile(r"\b(Ctrl|Alt|Del|F[0-9]+|Ins|PgUp|PgDown)\b")
TAKEN_BY_MACOS = ("Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Space", "Ctrl+Tab", "Ctrl+Shift+Q", "Ctrl+Shift+/")


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(system, "MACOS", True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ctrl+Shift+Z, or Ctrl+Z.", "⇧⌘Z, or ⌘Z."),
        ("Ctrl++ and Ctrl+-", "⌘+ and ⌘-"),
        ("Ctrl or Shift selects (Shift+←)", "⌘ or Shift selects (⇧←)"),
        ("F9, Shift+F9, Del, Alt+Up", "⇧⌘P, ⌥⌘P, ⇧⌫, ⌥↑"),
        ("Delete the Altar", "Delete the Altar"),
    ],
)
def test_a_mac_names_keys_in_its_own_way(mac, text, expected):
    assert system.key_names(text) == expected


def test_the_typeface_has_every_sign_that_the_window_writes(qapp):
    """Any other would come from whatever font the system has, or be a box."""
    sources = (*Path(gui.__file__).parent.rglob("*.py"), Path(system.__file__))
    signs = {sign for file in sources for sign in file.read_text("utf-8") if not sign.isascii()}
    for file in shipped("assets", "fonts").glob("*.otf"):
        typeface = QRawFont(str(file), 12)
        assert [sign for sign in signs if not typeface.supportsCharacter(ord(sign))] == []


@pytest.mark.parametrize("layout", ["run", "prep", "battle"])
def test_every_key_is_on_a_macbook_and_has_one_meaning(mac, layout):
    here = [command for command in COMMANDS if command.keys and layout in command.layouts]
    keys = [key.toString() for command in here for key in command.shortcuts]
    assert len(keys) == len(set(keys)) and not set(keys) & set(TAKEN_BY_MACOS)
    needs_fn = re.compile(r"\b(Del|Ins|Home|End|PgUp|PgDown|F[0-9]+)$")
    assert [one.key for one in here if needs_fn.search(one.shortcuts[0].toString())] == []


def test_the_stand_ins_work_but_not_while_typing(mac, demo):
    demo.press("A")
    demo.type("rats")
    demo.press("Shift+Backspace")
    assert (QApplication.focusWidget().text(), "Raider 2" in demo.order) == ("rat", True)
    demo.press("Esc", "Esc")
    demo.select("Raider 2")
    demo.press("Shift+Backspace", "Ctrl+Shift+P")
    assert "Raider 2" not in demo.order and demo.window.display.showing


def test_a_mac_is_shown_no_key_that_it_lacks(mac, start):
    judge = start(demo=True)
    for key in ("Ctrl+1", "Ctrl+2", "Ctrl+3"):
        judge.press(key)
        hints = [one.key + one.toolTip() for kind in (Button, Entry) for one in judge.visible(kind)]
        assert "⌘K" in hints and not PC_KEYS.search(" ".join([judge.reads(), *hints]))
    judge.press("Ctrl+/")
    page = QApplication.activeWindow().page.toPlainText()
    assert "⇧⌘Z" in page and not PC_KEYS.search(page)


def test_no_sentence_in_the_window_has_a_key_written_into_it():
    found = []
    for file in Path(gui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if (
                not isinstance(node, ast.Expr)
                and getattr(getattr(node, "func", None), "id", "") != "key_names"
            ):
                parts = [part.value for part in ast.iter_child_nodes(node) if isinstance(part, ast.Constant)]
                found += [
                    (file.name, text) for text in map(str, parts) if " " in text and PC_KEYS.search(text)
                ]
    assert found == [], "Pass these through system.key_names"


def test_settings_about_and_quit_go_to_the_application_menu(judge):
    roles = {key: action.menuRole() for key, action in judge.window.commands.actions.items()}
    assert {key: role.name for key, role in roles.items() if role != QAction.MenuRole.NoRole} == {
        "settings": "PreferencesRole",
        "about": "AboutRole",
        "quit": "QuitRole",
    }
    judge.window.commands.actions["about"].trigger()
    judge.settle()
    assert f"Version {__version__}" in judge.reads()


def test_on_a_mac_the_players_window_covers_its_screen_without_a_space(mac, demo):
    demo.press("F9")
    window = demo.window.display.window
    assert window.windowFlags() & Qt.WindowType.FramelessWindowHint and not window.isFullScreen()
    assert window.geometry() == QApplication.screens()[1].geometry()


def test_the_finder_opens_a_campaign_and_imports_anything_else(qapp, judge, tmp_path):
    write_new(campaign := tmp_path / "Other.json", new_campaign("scarterra", "From the Finder"))
    (lines := tmp_path / "rats.txt").write_text(
        "Rat: Init +1; Atk bite +1 melee (1d3); AC 11; HD 1d4; MV 30'"
    )
    connection = qapp.file_offered.connect(lambda path: take_file(judge.window, path))
    for path in (campaign, "shatterlands", lines):
        qapp.sendEvent(qapp, QFileOpenEvent(str(path)))
        judge.settle()
    qapp.disconnect(connection)
    assert judge.desk.world.library.name == "From the Finder"
    assert type(QApplication.activeWindow()).__name__ == "ImportPreview"


def test_on_wayland_the_desktop_drags_a_floating_panel_and_a_double_click_docks_it(demo, monkeypatch):
    dock, moves = demo.window.docks.all["conditions"], []
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "wayland")
    monkeypatch.setattr(QWindow, "startSystemMove", lambda window: moves.append(window))
    dock.setFloating(True)
    demo.settle()
    QTest.mousePress(dock.bar, Qt.MouseButton.LeftButton, pos=QPoint(40, 10))
    QTest.mouseMove(dock.bar, QPoint(80, 10))
    QTest.mouseRelease(dock.bar, Qt.MouseButton.LeftButton, pos=QPoint(80, 10))
    assert moves == [dock.windowHandle()]
    QTest.mouseDClick(dock.bar, Qt.MouseButton.LeftButton, pos=QPoint(40, 10))
    assert not dock.isFloating()


def test_menus_keep_our_font_when_a_style_sheet_brings_back_the_systems(qapp, monkeypatch):
    style = qapp.setStyleSheet

    def as_on_windows(sheet):
        style(sheet)
        qapp.setFont(QFont("Segoe UI", 9), "QMenu")

    monkeypatch.setattr(qapp, "setStyleSheet", as_on_windows)
    for percent in (130, 150):
        theme.apply_theme("dark", percent)
    assert (qapp.font("QMenu").family(), qapp.font("QMenu").pixelSize()) == ("Inter", 20)
