"""A long list that formats and paints only its visible rows."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QPoint,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent

from judgescreen.gui.widgets.basics import ENTER_KEYS
from judgescreen.gui.widgets.painter import RIGHT, Painter, Span, muted
from judgescreen.gui.widgets.row_view import RowView
from judgescreen.gui.widgets.theme import BODY, SMALL, px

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


class LongList(RowView):
    """Rows are known by keys, so the selection outlives sorting and editing. Letters stay the window's keys."""

    chosen = Signal()
    """The Judge has clicked a row or moved to one."""
    entered = Signal()
    opened = Signal()
    """A double click."""
    acted = Signal()
    """A click on the button of a row, which is now the selection."""

    def __init__(self, name: str, describe: Callable[[Any], ListRow]) -> None:
        super().__init__(name)
        self.describe = describe
        self.keys: Sequence[Hashable] = ()
        self.advice = ""
        """Shown while there are no rows."""
        self.verticalHeader().setDefaultSectionSize(px(29))

    def show_keys(self, keys: Sequence[Hashable]) -> None:
        """When all that was selected has gone, the row that took its place is."""
        if keys != self.keys:
            selected, place = self.selected, self.currentIndex().row()
            self.keys = keys
            self.set_row_count(len(keys))
            self.select(selected, scroll=False)
            if selected and keys and not self.selected:
                self.select([keys[min(place, len(keys) - 1)]], scroll=False)
        self.viewport().update()

    @property
    def selected(self) -> list[Any]:
        spans = self.selectionModel().selection()
        rows = {
            row for at in range(spans.count()) for row in range(spans.at(at).top(), spans.at(at).bottom() + 1)
        }
        return [self.keys[row] for row in sorted(rows)]

    def select(self, keys: Sequence[Hashable], scroll: bool = True) -> None:
        wanted = set(keys)
        rows = [row for row, key in enumerate(self.keys) if key in wanted]
        self.mark_selected(rows, rows[0] if rows else None)
        if rows and scroll:
            self.scrollTo(self.currentIndex())

    def place_of(self, key: Hashable) -> QRect:
        """Where a key's row is drawn, in the viewport."""
        return self.row_place(self.keys.index(key)).adjusted(0, 0, 0, -2)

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
        super().paintEvent(event)
        if not self.keys:
            with Painter(self.viewport()) as painter:
                painter.paragraph(self.viewport().rect().adjusted(0, 4, 0, 0), muted(self.advice, BODY))

    def row_words(self, row: int) -> str:
        one = self.describe(self.keys[row])
        return "\n".join(filter(None, (one.title, one.detail[:600], one.note.text, one.tip)))

    row_tip = row_words

    def paint_row(self, painter: Painter, row: int, place: QRect) -> None:
        selected = self.selectionModel().isRowSelected(row)
        self._paint(painter, place.adjusted(0, 0, 0, -2), self.describe(self.keys[row]), selected)

    def _paint(self, painter: Painter, place: QRect, row: ListRow, selected: bool) -> None:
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
