"""A cat on the keyboard. Any exception or Qt warning fails the test, and the campaign must still be whole."""

import os
from random import Random

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget

from judgescreen.games import GAMES
from judgescreen.gui.shell.features import COMMANDS
from judgescreen.storage.format import read_campaign

SEEDS = range(int(os.environ.get("JUDGESCREEN_SEEDS", 1)))
STEPS = 500
KEYS = ["Esc", "Tab", "Up", "Down", "Left", "Right", "Return", "Return", "Space", "Backspace"]
KEYS += [key for command in COMMANDS for key in command.keys[:1] if command.key != "quit"]
TEXTS = [
    "7\n",
    "1\n",
    "20\n",
    "0\n",
    "2d6\n",
    "-3\n",
    "99999\n",
    "r2\n",
    "?\n",
    "pr 2\n",
    "3 rats 4\n",
    "<b>&x</b>\n",
    "\n",
    "crit\n",
]


def click_somewhere(judge, random):
    popup = QApplication.activePopupWidget()
    leaves = [one for one in judge.visible(QWidget, popup) if not one.visibleRegion().isEmpty()] + [
        popup
    ] * bool(popup)
    # The title bars and separators start drags, which the offscreen platform cannot serve.
    leaves = [
        one
        for one in leaves
        if isinstance(one, QMenu)
        or one.focusPolicy() != Qt.FocusPolicy.NoFocus
        or one.objectName() == "qt_scrollarea_viewport"
    ]
    widget = random.choice(leaves)
    area = widget.visibleRegion().boundingRect()
    point = area.topLeft() + QPoint(random.randrange(area.width() or 1), random.randrange(area.height() or 1))
    if isinstance(widget, QMenu) and (action := widget.actionAt(point)) and action.text() == "Quit":
        return
    (QTest.mouseDClick if random.random() < 0.1 else QTest.mouseClick)(
        widget, Qt.MouseButton.LeftButton, pos=point
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_random_keys_and_clicks(start, game, seed, monkeypatch):
    for dialog in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *args, **more: ("", ""))
    judge, random = start(game, demo=seed % 3 != 2), Random(f"{game} {seed}")
    for _ in range(STEPS):
        chance = random.random()
        if chance < 0.45:
            click_somewhere(judge, random)
        elif chance < 0.7:
            judge.press(random.choice(KEYS))
        elif chance < 0.85:
            judge.type(random.choice(TEXTS))
        elif chance < 0.95:
            judge.window.commands.actions[
                random.choice([one.key for one in COMMANDS if one.key != "quit"])
            ].trigger()
        else:
            judge.window.activateWindow()
            judge.press("Esc", random.choice(["F5", "F5", "F6", "F7"]))
        judge.settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if popup := QApplication.activePopupWidget():
        popup.close()
    path = judge.desk.path
    judge.window.close()
    assert read_campaign(path) == judge.desk.workspace.campaign
