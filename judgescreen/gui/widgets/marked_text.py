"""Wrapped text in which stretches are underlined, explain themselves when pointed at, and can be clicked."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QBrush, QHelpEvent, QImage, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from judgescreen.gui.widgets.basics import plain_tip
from judgescreen.gui.widgets.painter import CENTRE, Painter, Span
from judgescreen.gui.widgets.theme import BODY, colour, metrics, px

Mark = Literal["", "label", "runs", "off", "judge", "switch on", "switch off", "pill"]
_PILLS = ("switch on", "switch off", "pill")


class Stretch(NamedTuple):
    text: str
    mark: Mark = ""
    tip: str = ""
    act: Callable[[], object] | None = None


class _Word(NamedTuple):
    place: QRect
    span: Span
    stretch: Stretch


class MarkedText(QWidget):
    """Each paragraph is a row of stretches. ← and → move among those that act, and Space presses one."""

    def __init__(self, name: str, size: float = BODY) -> None:
        super().__init__()
        self.paragraphs: Sequence[Sequence[Stretch]] = ()
        self._size = size
        self._words: list[_Word] = []
        self._cursor = 0
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set(self, paragraphs: Sequence[Sequence[Stretch]]) -> None:
        self.paragraphs = paragraphs
        self.setAccessibleDescription(self.text())
        self._lay_out()

    def text(self) -> str:
        return "\n".join("".join(stretch.text for stretch in paragraph) for paragraph in self.paragraphs)

    def place_of(self, words: str) -> QRect:
        """Where the first stretch that acts, and starts so, begins."""
        return next(
            word.place for word in self._words if word.stretch.act and word.stretch.text.startswith(words)
        )

    def _lay_out(self) -> None:
        self._words = []
        height, top = metrics(self._size).height() + px(5), 0
        for paragraph in self.paragraphs:
            x = 0
            for stretch in paragraph:
                pill = stretch.mark in _PILLS
                for fresh_line, span in _broken(self._span(stretch), x, self.width(), pill):
                    x, top = (0, top + height) if fresh_line else (x, top)
                    width = span.width + px(16) if pill else span.width - 1
                    self._words.append(_Word(QRect(x, top, min(width, self.width()), height), span, stretch))
                    x += width
            top += height
        self.setFixedHeight(top)
        self.update()

    def _span(self, stretch: Stretch) -> Span:
        if stretch.mark in _PILLS:
            tick = {"switch on": "✓ ", "switch off": "✗ "}.get(stretch.mark, "")
            return Span(tick + stretch.text, self._size - 1, stretch.mark == "switch on")
        return Span(
            stretch.text, self._size, stretch.mark == "label", "muted" if stretch.mark == "off" else "text"
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.oldSize().width() != self.width():
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        acting = self._acting()
        focused = acting[self._cursor % len(acting)] if acting and self.hasFocus() else None
        with Painter(self) as painter:
            for place, span, stretch in self._words:
                if stretch is focused:
                    painter.qt.fillRect(place, colour("select_wash"))
                if stretch.mark in _PILLS:
                    on, pill = stretch.mark == "switch on", place.adjusted(2, 1, -2, -1)
                    painter.capsule(pill, "select_wash" if on else "chip", "select" if on else "")
                    painter.text(pill, span, CENTRE)
                else:
                    painter.text(place.adjusted(0, 0, 1, 0), span)
                    _underline(painter, place, stretch.mark)

    def _acting(self) -> list[Stretch]:
        return [stretch for paragraph in self.paragraphs for stretch in paragraph if stretch.act]

    def _stretch_at(self, point: QPoint) -> Stretch:
        return next((word.stretch for word in self._words if word.place.contains(point)), Stretch(""))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        acts = self._stretch_at(event.position().toPoint()).act
        self.setCursor(Qt.CursorShape.PointingHandCursor if acts else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        act = self._stretch_at(event.position().toPoint()).act
        if act and event.button() == Qt.MouseButton.LeftButton:
            act()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), plain_tip(self._stretch_at(event.pos()).tip), self)
            return True
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(event.key() == Qt.Key.Key_Space)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        acting, key = self._acting(), event.key()
        if acting and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._cursor = (self._cursor + (1 if key == Qt.Key.Key_Right else -1)) % len(acting)
            self.setAccessibleDescription(f"{acting[self._cursor].text}. {acting[self._cursor].tip}")
            self.update()
        elif acting and key == Qt.Key.Key_Space and (act := acting[self._cursor % len(acting)].act):
            act()
        else:
            event.ignore()


def _broken(span: Span, x: int, room: int, pill: bool) -> Iterator[tuple[bool, Span]]:
    """Its part of each line, from `x` on, and whether that part starts a fresh line."""
    if pill or x + span.width <= room:
        yield bool(pill and x and x + span.width + px(16) > room), span
        return
    line, used, fresh = "", x, False
    for word in re.findall(r"\S+\s*|\s+", span.text):
        width = span._replace(text=word).width
        # Punctuation stays with the word before it.
        if used and used + width > room and word.strip(",;. "):
            if line:
                yield fresh, span._replace(text=line)
            line, used, fresh = "", 0, True
        line, used = line + word, used + width
    yield fresh, span._replace(text=line)


def _underline(painter: Painter, place: QRect, mark: Mark) -> None:
    """Solid for what runs, dotted for what is the Judge's, and through the middle for what is off."""
    if mark == "runs":
        painter.qt.fillRect(place.left(), place.bottom() - 2, place.width(), 2, colour("good"))
    elif mark == "off":
        painter.qt.fillRect(place.left(), place.center().y() + 1, place.width(), 1, colour("muted"))
    elif mark == "judge":
        start = place.left() - place.left() % 4
        painter.qt.fillRect(
            start, place.bottom() - 2, place.right() - start, 2, _dots(colour("accent").rgb())
        )


@cache
def _dots(rgb: int) -> QBrush:
    pattern = QImage(4, 1, QImage.Format.Format_ARGB32_Premultiplied)
    pattern.fill(0)
    for x in (0, 1):
        pattern.setPixel(x, 0, rgb)
    return QBrush(pattern)
