"""Painting to be read from three metres."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QImage, QRegion

from judgescreen.gui.widgets.faces import paint_face
from judgescreen.gui.widgets.painter import Painter, Span
from judgescreen.gui.widgets.theme import colour, px
from judgescreen.player_view.seen import SeenFace

PAGE = QSize(1280, 720)
UPRIGHT_PAGE = QSize(800, 1000)
GUTTER = 24


class Pictures(NamedTuple):
    """The pixels that go with a view."""

    images: Mapping[str, QImage] = MappingProxyType({})
    """Those of its pictures that could be read."""
    portraits: Mapping[str, Path] = MappingProxyType({})
    map: Callable[[QSize], QImage | None] | None = None
    """Gives what is uncovered, fitted to a size."""


class Poster(Painter):
    """Draws on a page of at least 1280×720, scaled to the screen, whatever the Judge's own text size."""

    pictures = Pictures()
    sharpness = 1.0
    """How many of the screen's own pixels there are to one of the page's."""

    stale: QRegion | None = None
    """The part of the window that is being painted, if the rest may be skipped."""

    def wants(self, place: QRect) -> bool:
        return self.stale is None or self.stale.intersects(self.qt.transform().mapRect(place))

    def fit(self, screen: QSize) -> QRect:
        page = UPRIGHT_PAGE if screen.height() > screen.width() else PAGE
        scale = min(screen.width() / page.width(), screen.height() / page.height())
        self.qt.scale(scale, scale)
        return QRect(0, 0, round(screen.width() / scale), round(screen.height() / scale))

    def capsule(self, rect: QRect, fill: str, border: str = "") -> None:
        """Draw the capsule afresh, since a cached copy would be blurred by the scaling."""
        self.box(rect, fill, border, radius=rect.height() / 2)

    def size_for(self, pixels: float) -> float:
        return pixels * 100 / px(100)

    def words(self, text: str, pixels: float, bold: bool = False, token: str = "text") -> Span:
        return Span(text, self.size_for(pixels), bold, token)

    def fitted(
        self, text: str, sizes: Sequence[int], room: int, bold: bool = False, token: str = "text"
    ) -> Span:
        """One line, at the first of the sizes that has room, or else the last."""
        for size in sizes:
            if (words := self.words(text, size, bold, token)).width <= room:
                break
        return words

    def wrapped(
        self, text: str, sizes: Sequence[int], room: QSize, bold: bool = False, token: str = "text"
    ) -> Span:
        """The same for a paragraph."""
        for size in sizes:
            if (words := self.words(text, size, bold, token)).height(room.width()) <= room.height():
                break
        return words

    def face(self, left: int, middle: int, size: int, face: SeenFace) -> None:
        place = QRect(left, middle - size // 2, size, size)
        paint_face(self, place, self.pictures.portraits.get(face.portrait), face.emblem, face.side)

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        before = self.qt.opacity()
        self.qt.setOpacity(before * opacity)
        yield
        self.qt.setOpacity(before)


def shade(token: str, alpha: int) -> QColor:
    shaded = QColor(colour(token))
    shaded.setAlpha(alpha)
    return shaded


def split(area: QRect, share: float) -> tuple[QRect, QRect]:
    """The main part, and that share of the area beside it; or below it, on an upright screen."""
    main, aside = QRect(area), QRect(area)
    if area.height() > area.width():
        aside.setTop(area.bottom() + 1 - round(area.height() * share))
        main.setBottom(aside.top() - GUTTER - 1)
    else:
        aside.setLeft(area.right() + 1 - round(area.width() * share))
        main.setRight(aside.left() - GUTTER - 1)
    return main, aside


def take_foot(area: QRect, height: int, gap: int = 12) -> QRect:
    """Cut a strip off the foot of the area, and return it."""
    foot = QRect(area.left(), area.bottom() + 1 - height, area.width(), height)
    area.setBottom(foot.top() - gap - 1)
    return foot


def cells(area: QRect, count: int, columns: int, gap: int = 8) -> list[QRect]:
    """Equal places that fill the area, row by row."""
    width, height = (area.width() + gap) / columns, (area.height() + gap) / max(-(-count // columns), 1)
    return [
        QRect(
            area.left() + round(index % columns * width),
            area.top() + round(index // columns * height),
            round(width) - gap,
            round(height) - gap,
        )
        for index in range(count)
    ]
