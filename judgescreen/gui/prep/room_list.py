"""The rooms of an adventure as a list, in which they can be dragged."""

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QApplication

from judgescreen.gui.widgets.long_list import ListRow, LongList
from judgescreen.gui.widgets.painter import CENTRE, RIGHT, Painter, Span, muted
from judgescreen.gui.widgets.theme import BODY, colour, px

_ROW = 51


class RoomList(LongList):
    """A row's title is its key and its name, with a tab between. Its `stripe` is an icon's name here."""

    moved = Signal(list, object)
    """Keys, and the key that they now go before; `None` for the end."""
    key_width = 0
    _pressed: QPoint | None = None
    _gap: int | None = None
    """While dragging: the row above which they would land."""

    def fit_keys(self, keys: list[str]) -> None:
        longest = max(keys, key=len, default="")
        self.key_width = Span(longest, 14, True).width + px(10) if longest else 0
        self.verticalHeader().setDefaultSectionSize(px(_ROW))

    def _paint(self, painter: Painter, place: QRect, row: ListRow, selected: bool) -> None:
        place, (key, _, name) = place.adjusted(0, 0, 0, -2), row.title.rpartition("\t")
        painter.box(place, "select_wash" if selected else "card", "select" if selected else "")
        mark = QRect(place.left() + px(4), place.top(), px(20), place.height())
        painter.icon(
            mark,
            row.stripe or "grip-vertical",
            "accent_text" if row.stripe == "location-dot" else "muted",
            10,
        )
        painter.text(
            QRect(mark.right(), place.top(), self.key_width, place.height()), Span(key, 14, True), CENTRE
        )
        words = place.adjusted(px(28) + self.key_width, 0, -px(34 if row.action else 9), 0)
        if row.action:
            button = QRect(words.right() + px(7), place.center().y() - px(11), px(23), px(23))
            painter.box(button, "chip", radius=4)
            painter.icon(button, row.action, "accent_text", 10)
        if row.note.text:
            words.setRight(words.right() - painter.text(words, row.note, RIGHT) - px(8))
        upper = QRect(words.left(), place.top() + px(5), words.width(), px(19))
        painter.text(upper, Span(name, BODY, True, "muted" if row.faint else "text"))
        painter.text(upper.translated(0, px(18)), muted(row.detail[:300]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        drags = event.button() == Qt.MouseButton.LeftButton and self.rowAt(point.y()) >= 0
        self._pressed = point if drags else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed and (point - self._pressed).manhattanLength() >= QApplication.startDragDistance():
            bar, height = self.verticalScrollBar(), self.viewport().height()
            bar.setValue(bar.value() + min(point.y(), 0) + max(point.y() - height, 0))
            self._gap = min(max(round((point.y() + bar.value()) / px(_ROW)), 0), len(self.keys))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap, self._gap, self._pressed = self._gap, None, None
        if gap is None:
            super().mouseReleaseEvent(event)
        else:
            self._drop_at(gap)
            self.viewport().update()

    def _drop_at(self, gap: int) -> None:
        chosen = self.selected
        self.moved.emit(chosen, next((key for key in self.keys[gap:] if key not in chosen), None))
        self.select(chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arrow, chosen = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down), self.selected
        if not (arrow and chosen and event.modifiers() & Qt.KeyboardModifier.AltModifier):
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Up:
            self._drop_at(max(self.keys.index(chosen[0]) - 1, 0))
        else:
            self._drop_at(self.keys.index(chosen[-1]) + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None:
            top = max(self._gap * px(_ROW) - self.verticalScrollBar().value() - 3, 0)
            with Painter(self.viewport()) as painter:
                painter.qt.fillRect(0, top, self.viewport().width(), 2, colour("select"))
