"""A long list that formats and paints only its visible rows."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from judgescreen.gui.widgets.basics import ENTER_KEYS, plain_tip
from judgescreen.gui.widgets.painter import RIGHT, Painter, Span, muted
from judgescreen.gui.widgets.theme import BODY, SMALL, px

_ROLE = Qt.ItemDataRole
_ACTION_WIDTH = 30


class ListRow(NamedTuple):
    title: str
    detail: str = ""
    note: Span = Span("")
    """At the right."""
    stripe: str = ""
    """A colour token."""
    action: str = ""
    """The icon of the row's own button."""
    tip: str = ""
    faint: bool = False


class _Model(QAbstractTableModel):
    def __init__(self, long_list: "LongList") -> None:
        super().__init__(long_list)
        self.long_list = long_list

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex | None = None) -> int:
        return len(self.long_list.keys)

    def columnCount(self, parent: QModelIndex | QPersistentModelIndex | None = None) -> int:
        return 1

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = 0) -> Any:
        if role not in (_ROLE.AccessibleTextRole, _ROLE.ToolTipRole):
            return None
        row = self.long_list.describe(self.long_list.keys[index.row()])
        words = "\n".join(filter(None, (row.title, row.detail[:600], row.note.text, row.tip)))
        return plain_tip(words) if role == _ROLE.ToolTipRole else words


class LongList(QTableView):
    """Rows are known by keys, so the selection outlives sorting and editing. Letters stay the window's keys."""

    chosen = Signal()
    """The Judge has clicked a row or moved to one."""
    entered = Signal()
    opened = Signal()
    """A double click."""
    acted = Signal()
    """A click on the button of a row, which is now the selection."""

    def __init__(self, name: str, describe: Callable[[Any], ListRow]) -> None:
        super().__init__()
        self.describe = describe
        self.keys: Sequence[Hashable] = ()
        self.advice = ""
        """Shown while there are no rows."""
        self._rows = _Model(self)
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setMinimumHeight(px(30))
        self.horizontalHeader().hide()
        self.horizontalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setDefaultSectionSize(1)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(px(29))

    def show_keys(self, keys: Sequence[Hashable]) -> None:
        """When all that was selected has gone, the row that took its place is."""
        if keys != self.keys:
            selected, place, scroll = (
                self.selected,
                self.currentIndex().row(),
                self.verticalScrollBar().value(),
            )
            self._rows.beginResetModel()
            self.keys = keys
            self._rows.endResetModel()
            self.select(selected, scroll=False)
            if selected and keys and not self.selected:
                self.select([keys[min(place, len(keys) - 1)]], scroll=False)
            self.verticalScrollBar().setValue(scroll)
        self.viewport().update()

    @property
    def selected(self) -> list[Any]:
        spans = self.selectionModel().selection()
        rows = {
            row for at in range(spans.count()) for row in range(spans.at(at).top(), spans.at(at).bottom() + 1)
        }
        return [self.keys[row] for row in sorted(rows)]

    def select(self, keys: Sequence[Hashable], scroll: bool = True) -> None:
        wanted, selection = set(keys), QItemSelection()
        rows = [row for row, key in enumerate(self.keys) if key in wanted]
        first = 0
        for at, row in enumerate(rows):
            if at + 1 == len(rows) or rows[at + 1] != row + 1:
                selection.select(self._rows.index(rows[first], 0), self._rows.index(row, 0))
                first = at + 1
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().select(selection, flag.ClearAndSelect)
        if rows:
            self.setAutoScroll(scroll)
            self.selectionModel().setCurrentIndex(self._rows.index(rows[0], 0), flag.NoUpdate)
            self.setAutoScroll(True)
            if scroll:
                self.scrollTo(self.currentIndex())

    def place_of(self, key: Hashable) -> QRect:
        """In the viewport."""
        return self._place(self.keys.index(key))

    def _place(self, row: int) -> QRect:
        return QRect(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row) - 2)

    def _button_at(self, point: QPoint) -> Hashable | None:
        row = self.rowAt(point.y())
        on_button = row >= 0 and point.x() >= self.viewport().width() - px(_ACTION_WIDTH)
        return self.keys[row] if on_button and self.describe(self.keys[row]).action else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left, key = event.button() == Qt.MouseButton.LeftButton, self._button_at(event.position().toPoint())
        if left and key is not None:
            self.select([key], scroll=False)
            self.acted.emit()
            return
        super().mousePressEvent(event)
        if left and self.rowAt(int(event.position().y())) >= 0:
            self.chosen.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        # A click on one of several selected rows drops the others only now.
        before = self.selected
        super().mouseReleaseEvent(event)
        if self.selected != before:
            self.chosen.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._button_at(event.position().toPoint()) is not None:
            self.mousePressEvent(event)
        elif self.selected:
            self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if self.selected:
                self.entered.emit()
        elif event.text().isalnum() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        else:
            before = self.selected
            super().keyPressEvent(event)
            if self.selected != before:
                self.chosen.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self.selected:
            self.select(self.keys[:1], scroll=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self.viewport()) as painter:
            if not self.keys:
                painter.paragraph(self.viewport().rect().adjusted(0, 4, 0, 0), muted(self.advice, BODY))
                return
            last = self.rowAt(event.rect().bottom())
            for at in range(max(self.rowAt(event.rect().top()), 0), len(self.keys) if last < 0 else last + 1):
                selected = self.selectionModel().isSelected(self._rows.index(at, 0))
                self._paint_row(painter, self._place(at), self.describe(self.keys[at]), selected)

    def _paint_row(self, painter: Painter, place: QRect, row: ListRow, selected: bool) -> None:
        border = "select" if selected and self.hasFocus() else "line" if selected else ""
        painter.box(place, "select_wash" if selected else "card", border, radius=4)
        if row.stripe:
            painter.box(QRect(1, place.top() + 1, 3, place.height() - 2), row.stripe, radius=1.5)
        words = place.adjusted(px(10), 0, -px(_ACTION_WIDTH if row.action else 8), 0)
        if row.action:
            button = QRect(words.right() + px(4), place.top() + 3, px(23), place.height() - 6)
            painter.box(button, "chip", radius=4)
            painter.icon(button, row.action, "accent_text", 10)
        if row.note.text:
            words.setRight(words.right() - painter.text(words, row.note, RIGHT) - px(8))
        title = Span(row.title, BODY, True, "muted" if row.faint else "text")
        painter.spans(words, (title, muted(f"   {row.detail[:300]}", SMALL)))
