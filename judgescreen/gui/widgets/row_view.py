"""The item view behind every list that we draw ourselves, so that a screen reader finds its rows."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QStyleOptionViewItem, QTableView

from judgescreen.gui.widgets.basics import plain_tip
from judgescreen.gui.widgets.painter import Painter
from judgescreen.gui.widgets.theme import px

_ROLE = Qt.ItemDataRole
_Index = QModelIndex | QPersistentModelIndex


class _Model(QAbstractTableModel):
    def __init__(self, view: "RowView") -> None:
        super().__init__(view)
        self.view, self.count = view, 0

    def rowCount(self, parent: _Index | None = None) -> int:
        return self.count

    def columnCount(self, parent: _Index | None = None) -> int:
        return 1

    def data(self, index: _Index, role: int = 0) -> Any:
        if role == _ROLE.AccessibleTextRole:
            return self.view.row_words(index.row())
        return plain_tip(self.view.row_tip(index.row())) if role == _ROLE.ToolTipRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        named = role == _ROLE.AccessibleTextRole and orientation == Qt.Orientation.Horizontal
        return self.view.heading_words() if named else None


class _Delegate(QAbstractItemDelegate):
    def __init__(self, view: "RowView") -> None:
        super().__init__(view)
        self.view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        self.view.paint_row(Painter(painter), index.row(), option.rect)

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(1, self.view.rowHeight(index.row()))


class RowView(QTableView):
    """A table of one column, whose row heights are set from outside: a list view would ask Python for each."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._rows = _Model(self)
        self._heights: Sequence[int] = ()
        self.setModel(self._rows)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setProperty("drawn", True)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setMinimumHeight(px(30))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)
        self.horizontalHeader().setDefaultSectionSize(1)
        self.horizontalHeader().setStretchLastSection(True)

    def paint_row(self, painter: Painter, row: int, place: QRect) -> None:
        raise NotImplementedError

    def row_words(self, row: int) -> str:
        """What a screen reader says of it."""
        raise NotImplementedError

    def row_tip(self, row: int) -> str:
        return ""

    def heading_words(self) -> str:
        return ""

    def set_row_count(self, count: int) -> None:
        """Start afresh with so many rows, at the same place in the list."""
        scroll = self.verticalScrollBar().value()
        self._rows.beginResetModel()
        self._rows.count, self._heights = count, ()
        self._rows.endResetModel()
        self.verticalScrollBar().setValue(scroll)

    def set_heights(self, heights: Sequence[int]) -> None:
        if heights == self._heights:
            return
        scroll = self.verticalScrollBar().value()
        if len(heights) != self._rows.count:
            self.set_row_count(len(heights))
        for row, (height, old) in enumerate(zip_longest(heights, self._heights)):
            if height != old:
                self.setRowHeight(row, height)
        self._heights = heights
        self.updateGeometries()
        self.verticalScrollBar().setValue(scroll)
        self.viewport().update()

    def row_place(self, row: int) -> QRect:
        """Where a row is drawn, in the viewport."""
        return QRect(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row))

    def mark_selected(self, rows: Sequence[int], current: int | None) -> None:
        """Set Qt's own selection, without scrolling. `rows` are in order."""
        selection, first, index = QItemSelection(), 0, self._rows.index
        for at, row in enumerate(rows):
            if at + 1 == len(rows) or rows[at + 1] != row + 1:
                selection.select(index(rows[first], 0), index(row, 0))
                first = at + 1
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().select(selection, flag.ClearAndSelect)
        if current is not None:
            scrolls = self.hasAutoScroll()
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(index(current, 0), flag.NoUpdate)
            self.setAutoScroll(scrolls)
