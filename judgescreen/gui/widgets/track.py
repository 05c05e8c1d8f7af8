"""A row of boxes to mark, as on a paper sheet: a health track, a shield's levels, a trait's dots."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QLineF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from judgescreen.gui.widgets.flow import flow, flow_height
from judgescreen.gui.widgets.painter import CENTRE, Painter, Span, muted
from judgescreen.gui.widgets.theme import colour, px

_BOX, _DOT, _CAPTION = 24, 13, 15
_CLEARING = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
_MOVES = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}


def marked(value: str, index: int, mark: str, several_kinds: bool) -> str:
    """The marks after a press on one box: fill up to it, change its kind, or take it back."""
    if index >= len(value):
        return value.ljust(index + 1, mark)
    if several_kinds:
        return value[:index] + ("" if value[index] == mark else mark) + value[index + 1 :]
    return value[: index if index == len(value) - 1 else index + 1]


class Track(QWidget):
    """Its value has a letter for each marked box. With several kinds of mark, chips choose the one to make.

    ← and → move, Space presses, a digit marks that many boxes, and Backspace or a right click clears one.
    """

    changed = Signal(str)

    def __init__(self, name: str, marks: Mapping[str, str], dots: bool = False) -> None:
        super().__init__()
        self.marks, self.dots = marks, dots
        self.mark = next(iter(marks))
        self.value = ""
        self.captions: Sequence[str] = ()
        self.places: list[QRect] = []
        """Of each box, and then of each chip."""
        self._kinds = list(marks) if len(marks) > 1 else []
        self._cursor = 0
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set(self, captions: Sequence[str], value: str) -> None:
        self.captions, self.value = captions, value
        self._cursor = max(min(self._cursor, len(captions) + len(self._kinds) - 1), 0)
        counts = [f"{value.count(mark)} {name}" for mark, name in self.marks.items()]
        self.setAccessibleDescription(f"{', '.join(counts)} of {len(captions)}")
        self._arrange()

    def _sizes(self) -> list[QSize]:
        if self.dots:
            return [QSize(px(_DOT + 3), px(22))] * len(self.captions)
        widths = [max(muted(caption, 11).width + px(4), px(_BOX + 4)) for caption in self.captions]
        chips = [QSize(Span(self.marks[kind], 12, True).width + px(38), px(_BOX)) for kind in self._kinds]
        return [QSize(width, px(_BOX + _CAPTION)) for width in widths] + chips

    def _places_within(self, room: int) -> list[QRect]:
        """The chips stay together: beside the boxes if all fit, or else under them."""
        sizes, count = self._sizes(), len(self.captions)
        places = flow(sizes, room, self._gap)
        if len({place.top() for place in places[count:]}) > 1:
            below = flow_height(places[:count]) + self._gap
            places[count:] = [place.translated(0, below) for place in flow(sizes[count:], room, self._gap)]
        return places

    def size_within(self, room: int) -> QSize:
        places = self._places_within(room)
        return QSize(max((place.right() + 1 for place in places), default=0), flow_height(places))

    @property
    def _gap(self) -> int:
        return 0 if self.dots else px(3)

    def _arrange(self) -> None:
        self.places = self._places_within(self.width())
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            for index, place in enumerate(self.places):
                if index < len(self.captions):
                    outline = self._draw_box(painter, place, index)
                else:
                    outline = self._draw_chip(painter, place, self._kinds[index - len(self.captions)])
                if index == self._cursor and self.hasFocus():
                    radius = outline.height() / 2 if self.dots or index >= len(self.captions) else 4
                    painter.box(outline, border="select", radius=radius, weight=2)

    def _draw_box(self, painter: Painter, place: QRect, index: int) -> QRect:
        mark, side = self.value[index : index + 1], px(_DOT if self.dots else _BOX)
        box = QRect(place.left() + (place.width() - side) // 2, place.top(), side, side)
        if self.dots:
            box.moveTop((place.height() - side) // 2 + place.top())
            painter.box(box, "accent" if mark else "field", "" if mark else "muted", side / 2)
            return box
        painter.box(box, "danger_wash" if mark else "field", "danger_line" if mark else "line", 4)
        if mark:
            self._draw_mark(painter, box, mark, "bad")
        caption = QRect(place.left(), box.bottom() + 1, place.width(), px(_CAPTION))
        latest = index == len(self.value) - 1
        painter.text(caption, Span(self.captions[index], 11, False, "bad" if latest else "muted"), CENTRE)
        return box

    def _draw_chip(self, painter: Painter, place: QRect, kind: str) -> QRect:
        chosen, side = kind == self.mark, place.height()
        token = "on_accent" if chosen else "text"
        painter.box(place, "accent" if chosen else "chip", radius=side / 2)
        self._draw_mark(
            painter, QRect(place.left() + px(5), place.top() + 2, side - 4, side - 4), kind, token
        )
        painter.text(place.adjusted(side + px(3), 0, 0, 0), Span(self.marks[kind], 12, chosen, token))
        return place

    def _draw_mark(self, painter: Painter, box: QRect, mark: str, token: str) -> None:
        """A slash, a cross and a star, as with a pencil. A lone kind of mark is a cross."""
        inset = box.width() * 0.27
        inner = QRectF(box).adjusted(inset, inset, -inset, -inset)
        middle = inner.center()
        strokes = [
            QLineF(inner.bottomLeft(), inner.topRight()),
            QLineF(inner.topLeft(), inner.bottomRight()),
            QLineF(middle.x(), inner.top() - 1.5, middle.x(), inner.bottom() + 1.5),
            QLineF(inner.left() - 1.5, middle.y(), inner.right() + 1.5, middle.y()),
        ]
        painter.qt.setPen(QPen(colour(token), 1.8, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.qt.drawLines(strokes[: 2 ** self._kinds.index(mark) if self._kinds else 2])

    def _press(self, index: int) -> None:
        self._cursor = index
        if index < len(self.captions):
            self.changed.emit(marked(self.value, index, self.mark, bool(self._kinds)))
        else:
            self.mark = self._kinds[index - len(self.captions)]
        self.update()

    def _clear(self, index: int) -> None:
        index = min(index, len(self.value) - 1)
        self.changed.emit(self.value[:index] + self.value[index + 1 :])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = next((index for index, place in enumerate(self.places) if place.contains(point)), None)
        if index is not None and event.button() == Qt.MouseButton.LeftButton:
            self._press(index)
        elif index is not None and event.button() == Qt.MouseButton.RightButton:
            self._clear(index)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            ours = event.key() in (Qt.Key.Key_Space, *_CLEARING, *_MOVES) or event.text().isdecimal()
            event.setAccepted(ours)
            return ours
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _MOVES:
            self._cursor = (self._cursor + _MOVES[key]) % len(self.places)
            self.update()
        elif key == Qt.Key.Key_Space:
            self._press(self._cursor)
        elif key in _CLEARING:
            self._clear(len(self.value))
        elif event.text().isdecimal():
            count = int(event.text()) if self.dots else min(int(event.text()), len(self.captions))
            self.changed.emit(self.value[:count].ljust(count, self.mark))
        else:
            event.ignore()
