"""Painting to be read from three metres."""

from PySide6.QtCore import QRect, QSize

from judgescreen.gui.widgets.painter import Painter, Span
from judgescreen.gui.widgets.theme import px

PAGE = QSize(1280, 720)


class Poster(Painter):
    """Draws on a page of at least 1280×720, scaled to the screen, whatever the Judge's own text size."""

    def fit(self, screen: QSize) -> QRect:
        scale = min(screen.width() / PAGE.width(), screen.height() / PAGE.height())
        self.qt.scale(scale, scale)
        return QRect(0, 0, round(screen.width() / scale), round(screen.height() / scale))

    def capsule(self, rect: QRect, fill: str) -> None:
        """Draw the capsule afresh, since a cached copy would be blurred by the scaling."""
        self.box(rect, fill, radius=rect.height() / 2)

    def size_for(self, pixels: float) -> float:
        return pixels * 100 / px(100)

    def words(self, text: str, pixels: float, bold: bool = False, token: str = "text") -> Span:
        return Span(text, self.size_for(pixels), bold, token)
