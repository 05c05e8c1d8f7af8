"""Painting with colour tokens. Text drawn this way is always plain text, and is elided, never clipped."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import NamedTuple, Self

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPaintDevice, QPainter, QPen, QStaticText

from judgescreen.gui.widgets.icons import glyph
from judgescreen.gui.widgets.theme import (
    BODY,
    SMALL,
    colour,
    font,
    metrics,
    px,
    shaped,
    text_height,
    text_width,
)

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
TOP = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_WRAP = Qt.TextFlag.TextWordWrap.value


class Span(NamedTuple):
    text: str
    size: float = BODY
    bold: bool = False
    colour: str = "text"

    @property
    def width(self) -> int:
        return text_width(self.text, self.size, self.bold)

    def height(self, width: int) -> int:
        """When wrapped to that width."""
        return text_height(self.text, self.size, self.bold, width) if self.text else 0


def muted(text: str, size: float = SMALL) -> Span:
    return Span(text, size, False, "muted")


def fitting_name(name: Span, room: int) -> Span:
    """Where "Sump crawler" has no room, "Crawler" says more than "Sump cr…"."""
    last = name.text.rpartition(" ")[2]
    short = name._replace(text=last[:1].upper() + last[1:])
    return short if name.width > room and last.isalpha() and last.islower() and len(last) > 2 else name


def differ_in_last_word(names: Iterable[str]) -> bool:
    """Whether `fitting_name` would keep them apart."""
    kinds = set(names)
    return len({name.rpartition(" ")[2].casefold() for name in kinds}) == len(kinds)


def health_colour(share: float) -> str:
    return "good" if share > 0.5 else "accent" if share > 0.25 else "bad"


@lru_cache(maxsize=256)
def _capsule(width: int, height: int, rgba: int, border: int, density: float) -> QImage:
    image = QImage(ceil(width * density), ceil(height * density), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(density)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor.fromRgba(border)) if border else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor.fromRgba(rgba))
        inset = 0.5 * bool(border)
        place = QRectF(0, 0, width, height).adjusted(inset, inset, -inset, -inset)
        painter.drawRoundedRect(place, place.height() / 2, place.height() / 2)
    return image


@lru_cache(maxsize=128)
def _shaped_icon(name: str, pixels: int) -> tuple[QStaticText, int, int]:
    icon_font, character = glyph(name, pixels)
    measure = QFontMetrics(icon_font)
    return QStaticText(character), measure.horizontalAdvance(character), measure.height()


class Painter:
    """Use as `with Painter(widget) as painter`; or, in a delegate, wrap the `QPainter` that it is given."""

    def __init__(self, on: QPaintDevice | QPainter) -> None:
        self.qt = on if isinstance(on, QPainter) else QPainter(on)
        self.qt.setRenderHint(QPainter.RenderHint.Antialiasing)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.qt.end()

    def box(
        self, rect: QRect, fill: str = "", border: str = "", radius: float = 6, weight: float = 1
    ) -> None:
        self.qt.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)
        self.qt.setPen(QPen(colour(border), weight) if border else QPen(Qt.PenStyle.NoPen))
        inset = weight / 2 if border else 0
        self.qt.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)

    def text(self, rect: QRect, span: Span, align: Qt.AlignmentFlag = LEFT) -> int:
        """One line, `LEFT`, `RIGHT` or `CENTRE`. Returns the width that it took."""
        if not span.text:
            return 0
        left, top, room, height = rect.x(), rect.y(), rect.width(), rect.height()
        text, size, bold, token = span
        whole = text_width(text, size, bold)
        line, width, tall = shaped(text, size, bold, min(room, whole))
        x = left + (0 if align is LEFT else room - width + 1 if align is RIGHT else (room - width + 1) // 2)
        self.qt.setFont(font(size, bold))
        self.qt.setPen(colour(token))
        self.qt.drawStaticText(x, top + (height - tall + 1) // 2, line)
        return min(whole, max(room, 0))

    def numbered(self, line: QRect, name: Span, number: str, brief: bool) -> int:
        """A long name gives way, but never the number that tells it from its namesakes. Returns the width taken.

        If `brief`, it gives way to its last word.
        """
        tail = name._replace(text=f" {number}" if number else "")
        room = line.adjusted(0, 0, -tail.width if number else 0, 0)
        used = self.text(room, fitting_name(name, room.width()) if brief else name)
        return used + self.text(line.adjusted(used - 1, 0, 1, 0), tail)

    def spans(self, rect: QRect, spans: tuple[Span, ...], right: bool = False) -> None:
        """Several runs of text on one baseline."""
        if not spans:
            return
        tallest = metrics(max(span.size for span in spans))
        baseline = rect.top() + (rect.height() - tallest.height()) // 2 + tallest.ascent()
        x = max(rect.right() + 1 - sum(span.width for span in spans), rect.left()) if right else rect.left()
        for span in spans:
            measure = metrics(span.size, span.bold)
            x += self.text(
                QRect(x, baseline - measure.ascent(), rect.right() + 1 - x, measure.height()), span
            )

    def paragraph(self, rect: QRect, span: Span, align: Qt.AlignmentFlag = TOP) -> None:
        if align is TOP and span.width <= rect.width() and "\n" not in span.text:
            self.text(QRect(rect.x(), rect.y(), rect.width(), metrics(span.size, span.bold).height()), span)
            return
        self.qt.setFont(font(span.size, span.bold))
        self.qt.setPen(colour(span.colour))
        self.qt.drawText(rect, align.value | _WRAP, span.text)

    def icon(self, rect: QRect, name: str, token: str, size: float = 12) -> None:
        self.qt.setFont(glyph(name, px(size))[0])
        self.qt.setPen(colour(token))
        line, width, height = _shaped_icon(name, px(size))
        self.qt.drawStaticText(
            rect.x() + (rect.width() - width) // 2, rect.y() + (rect.height() - height) // 2, line
        )

    def capsule(self, rect: QRect, fill: str, border: str = "") -> None:
        """A box with round ends. A row has several, and copying one is far quicker than smoothing its curves."""
        if rect.width() > 0:
            colours = colour(fill).rgba(), colour(border).rgba() if border else 0
            density = self.qt.device().devicePixelRatioF()
            self.qt.drawImage(rect.x(), rect.y(), _capsule(rect.width(), rect.height(), *colours, density))

    def pill(self, rect: QRect, span: Span, fill: str = "chip", border: str = "") -> None:
        self.capsule(rect, fill, border)
        self.text(rect.adjusted(4, 0, -4, 0), span, CENTRE)

    def bar(self, rect: QRect, share: float, token: str = "") -> None:
        self.capsule(rect, "chip")
        if share > 0:
            filled = QRect(
                rect.left(), rect.top(), max(round(rect.width() * share), rect.height()), rect.height()
            )
            self.capsule(filled, token or health_colour(share))

    def pips(self, rect: QRect, count: int) -> int:
        """A countdown as dots at the right of `rect`, or as a figure when long. Returns the width it took."""
        size = rect.height()
        if count > 5:
            return self.text(
                rect.adjusted(0, -size, 0, size), Span(str(count), size * 150 / px(100), True, "bad"), RIGHT
            )
        self.qt.setBrush(colour("bad"))
        self.qt.setPen(Qt.PenStyle.NoPen)
        for index in range(count):
            centre = QPointF(rect.right() - size * (0.5 + 1.2 * index), rect.top() + size / 2)
            self.qt.drawEllipse(centre, size / 2, size / 2)
        return round(size * 1.2 * count)
