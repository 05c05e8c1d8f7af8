"""Pinned tables side by side: beside the open one in a wide panel, or in a window of their own."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from judgescreen.core.model.tables import Table
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.reference.page import TablePage
from judgescreen.gui.widgets.basics import Card, Text, column, scrolling
from judgescreen.gui.widgets.painter import muted
from judgescreen.gui.widgets.theme import BODY, px
from judgescreen.reference import find_table

PAGE_WIDTH = 330
_HOW_TO_PIN = "Nothing is pinned. Open a table and press the pin beside its name."


def pinned_tables(desk: Desk) -> list[Table]:
    return [table for key in desk.world.settings.pinned if (table := find_table(desk.world, key))]


class Board(QWidget):
    def __init__(self, desk: Desk, framed: bool = False) -> None:
        super().__init__()
        self.desk, self._framed = desk, framed
        self.pages: dict[str, TablePage] = {}
        self._frames: dict[str, QWidget] = {}
        self._arranged: object = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(8 if framed else 16)

    def show_tables(self, tables: Sequence[Table], across: int) -> None:
        keys = [table.key for table in tables]
        for key in self.pages.keys() - keys:
            del self.pages[key]
            self._frames[key].hide()
            self._frames.pop(key).deleteLater()
        for table in tables:
            if table.key not in self.pages:
                page = self.pages[table.key] = TablePage(self.desk)
                page.open(table)
                frame = self._frames[table.key] = Card(column(page), "panel") if self._framed else page
                frame.setMinimumHeight(px(260) if self._framed else 0)
            self.pages[table.key].refresh()
        if self._arranged != (keys, across):
            self._arranged = (keys, across)
            for index in range(max(self._grid.columnCount(), across)):
                self._grid.setColumnStretch(index, index < min(across, len(keys)))
            for index, key in enumerate(keys):
                self._grid.removeWidget(self._frames[key])
                self._grid.addWidget(self._frames[key], *divmod(index, across))


class BoardWindow(QDialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setWindowTitle("Pinned tables")
        self.desk, self.board, self.empty = desk, Board(desk, framed=True), Text()
        parts = column(self.empty, scrolling(self.board))
        parts.setContentsMargins(8, 8, 8, 8)
        self.setLayout(parts)
        count = len(pinned_tables(desk))
        across = min(count, 2 if count == 4 else 3)
        wanted = (across * px(PAGE_WIDTH + 80), ceil(count / across) * px(560))
        self.resize(*wanted)
        self.addActions([desk.shell.commands.actions[key] for key in ("undo", "redo", "search")])
        desk.changed.connect(self.refresh)

    def refresh(self) -> None:
        if self.isVisible():
            self._draw()

    def _draw(self) -> None:
        tables = pinned_tables(self.desk)
        self.empty.set(muted("" if tables else _HOW_TO_PIN, BODY))
        self.board.show_tables(tables, max(self.width() // px(PAGE_WIDTH), 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()


def show_board(desk: Desk) -> None:
    if not pinned_tables(desk):
        raise Refusal(_HOW_TO_PIN)
    desk.shell.show_dialog(BoardWindow(desk))
