"""The Log panel."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QMenu, QTextEdit

from judgescreen.core.model.clock import time_of_day
from judgescreen.core.model.library import LogLine
from judgescreen.core.model.words import plural
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.fight.turn_parts import LINE_COLOURS
from judgescreen.gui.widgets.basics import column
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.theme import BODY, colour, font, px

LINES_SHOWN = 600
"""The filter searches the whole log; only so many of its newest lines are laid out."""


class LogPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: list[LogLine] = []
        self.view = QTextEdit(readOnly=True, undoRedoEnabled=False)
        self.view.setAccessibleName("Log")
        self.view.setPlaceholderText("Every roll and wound will be written here.")
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._offer_menu)
        self._following = True
        bar = self.view.verticalScrollBar()
        bar.actionTriggered.connect(self._scrolled_by_hand)
        bar.rangeChanged.connect(self._follow)
        self.filter = Entry("Search the log", "Search the whole log")
        self.filter.textChanged.connect(self.refresh)
        self.fill(column(self.view, self.filter))
        self.setFocusProxy(self.filter)

    def refresh(self) -> None:
        wanted, log = self.filter.text().casefold().strip(), self.desk.workspace.log
        lines = [line for line in log if wanted in line.text.casefold()] if wanted else log
        # The start moves in strides, so that most changes only touch the end.
        lines = lines[max(len(lines) // 200 * 200 - LINES_SHOWN + 200, 0) :]
        same = next(
            (i for i, pair in enumerate(zip(lines, self._shown, strict=False)) if pair[0] is not pair[1]),
            None,
        )
        same = min(len(lines), len(self._shown)) if same is None else same
        if same == len(lines) == len(self._shown):
            return
        self._following = self._following or not same
        self._rewrite_from(same, lines)
        self._follow()

    def _offer_menu(self, point: QPoint) -> None:
        menu = self.view.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self._shown:
            menu.addSeparator()
            self._offer_undo(menu, self._shown[self.view.cursorForPosition(point).blockNumber()])
        menu.popup(self.view.viewport().mapToGlobal(point))

    def _offer_undo(self, menu: QMenu, line: LogLine) -> None:
        """That line's action stays, and all that came after it is undone."""
        desk, workspace = self.desk, self.desk.workspace
        index = next(at for at, other in enumerate(workspace.log) if other is line)
        steps = workspace.steps_since(index)
        reach = "too long ago" if steps is None else plural(steps, "step") if steps else "nothing since"
        action = menu.addAction(f"Undo back to here ({reach})")
        action.setEnabled(bool(steps))
        action.triggered.connect(lambda: desk.attempt(lambda: workspace.undo_back_to(index)))

    def _scrolled_by_hand(self) -> None:
        bar = self.view.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum() - 1

    def _follow(self) -> None:
        """Stay at the newest line, also when a new width wraps the others afresh."""
        if self._following:
            bar = self.view.verticalScrollBar()
            bar.setValue(bar.maximum())

    def _rewrite_from(self, start: int, lines: list[LogLine]) -> None:
        cursor = QTextCursor(self.view.document())
        cursor.beginEditBlock()
        if start:
            last_kept = self.view.document().findBlockByNumber(start - 1)
            cursor.setPosition(last_kept.position() + last_kept.length() - 1)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for index, line in enumerate(lines[start:], start):
            leads, block = line.kind in ("heading", "turn"), QTextBlockFormat()
            # What wraps hangs further in, so that it is not taken for the next line.
            block.setLeftMargin(px(12 if leads else 24))
            block.setTextIndent(-px(12))
            (cursor.insertBlock if index else cursor.setBlockFormat)(block)
            look = QTextCharFormat()
            look.setFont(font(BODY, leads))
            look.setForeground(colour(LINE_COLOURS[line.kind]))
            text = " ".join(line.text.split())
            cursor.insertText(f"{text} · {time_of_day(line.clock)}" if line.kind == "heading" else text, look)
        cursor.endEditBlock()
        self._shown = lines
