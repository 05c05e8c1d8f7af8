"""A field that shows, while the Judge types, what Enter will do."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from judgescreen.errors import Refusal
from judgescreen.gui.widgets.basics import ENTER_KEYS
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.painter import RIGHT, Painter, Span, muted
from judgescreen.gui.widgets.theme import BODY, px

SHOWN = 9
_NOTCH = 40
"""Eighths of a degree of the wheel for each row."""


class Suggestion(Struct, frozen=True):
    title: str
    detail: str = ""
    act: Callable[[], object] | None = None
    """Left out, the row only explains. If it returns False, what was typed stays for mending."""
    tag: str = ""
    """At the right: a key, or the kind of thing it is."""


class _SuggestionList(QWidget):
    """A child of the window and not a pop-up, so that it never takes the keyboard from its field."""

    def __init__(self, box: "SuggestBox") -> None:
        super().__init__(box.window())
        self.box = box
        self.first = self._turned = 0
        self.setAccessibleName("Suggestions")
        # Otherwise every keystroke repaints the panels behind it, which costs more than a search.
        self.setAutoFillBackground(True)

    def place(self) -> None:
        box, window = self.box, self.box.window()
        if self.parentWidget() is not window:
            self.setParent(window)
        height = min(len(box.suggestions), SHOWN) * px(40) + 8
        width = min(max(box.width(), px(box.list_width)), window.width())
        corner = box.mapTo(window, QPoint(0, 0))
        below = corner.y() + box.height() + 3
        top = below if below + height <= window.height() else max(corner.y() - height - 3, 0)
        self.setGeometry(max(min(corner.x(), window.width() - width - 4), 0), top, width, height)
        self.show()
        self.raise_()
        self.scroll_to(max(min(self.first, box.current), box.current - SHOWN + 1))

    def scroll_to(self, first: int) -> None:
        self.first = max(min(first, len(self.box.suggestions) - SHOWN), 0)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # A trackpad sends a notch in many small parts.
        rows, self._turned = divmod(self._turned - event.angleDelta().y(), _NOTCH)
        self.scroll_to(self.first + rows)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            painter.box(self.rect(), "card", "line")
            for line, one in enumerate(self.box.suggestions[self.first :][:SHOWN]):
                place = QRect(4, 4 + line * px(40), self.width() - 8, px(40))
                if line + self.first == self.box.current and one.act:
                    painter.box(place, "select_wash", "select", 5)
                place.adjust(8, 3, -8, -3)
                title = place.adjusted(0, 0, 0, -px(16) if one.detail else 0)
                title.setRight(title.right() - painter.text(title, muted(one.tag, 11), RIGHT) - 8)
                painter.text(
                    title, Span(one.title, BODY, bool(one.act), "text" if one.act else "accent_text")
                )
                painter.text(place.adjusted(0, px(18), 0, 0), muted(one.detail))
            if (count := len(self.box.suggestions)) > SHOWN:
                room = self.height() - 8
                thumb = QRect(self.width() - 6, 4 + room * self.first // count, 4, room * SHOWN // count)
                painter.box(thumb, "muted", radius=2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.first + max(int(event.position().y()) - 4, 0) // px(40)
        if event.position().x() > self.width() - px(12) and len(self.box.suggestions) > SHOWN:
            self.scroll_to(
                int(event.position().y()) * len(self.box.suggestions) // self.height() - SHOWN // 2
            )
        elif index < len(self.box.suggestions):
            self.box.take(index)


class SuggestBox(Entry):
    taken = Signal()
    """Just before a suggestion acts."""

    def __init__(
        self, name: str, placeholder: str, key: str, suggest: Callable[[str], Sequence[Suggestion]]
    ) -> None:
        super().__init__(name, placeholder, key)
        self.suggest = suggest
        self.suggestions: Sequence[Suggestion] = ()
        self.current = 0
        self.list_width = 380
        self._list: _SuggestionList | None = None
        self.textEdited.connect(self.offer)

    def offer(self) -> None:
        try:
            self.suggestions = self.suggest(self.text())
        except Refusal as refusal:
            self.suggestions = [Suggestion(str(refusal))]
        self.current = 0
        self._show_list()

    def _show_list(self) -> None:
        if self.suggestions:
            if self._list is None:
                self._list = _SuggestionList(self)
                self.destroyed.connect(self._list.deleteLater)
            self._list.place()
            self.setAccessibleDescription(self.suggestions[self.current].title)
        elif self._list:
            self._list.hide()

    def take(self, index: int) -> None:
        act, typed = self.suggestions[index].act, self.text()
        if act is None:
            return
        self.dismiss()
        self.taken.emit()
        if act() is False:
            self.setFocus()
            self.setText(typed)

    def dismiss(self) -> None:
        self.clear()
        self.suggestions = ()
        self._show_list()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            if self.suggestions:
                self.current = (self.current + (1 if key == Qt.Key.Key_Down else -1)) % len(self.suggestions)
                self._show_list()
            else:
                self.offer()
        elif key in ENTER_KEYS:
            if not self.suggestions:
                self.offer()
            if self.suggestions:
                self.take(self.current)
        elif key == Qt.Key.Key_Escape:
            self.dismiss()
            event.ignore()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if not self.suggestions:
            self.offer()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.suggestions = ()
        self._show_list()
        super().focusOutEvent(event)
