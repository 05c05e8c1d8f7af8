"""A table, a note or a picture, as large as it will go."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter

from judgescreen.gui.players.poster import Poster
from judgescreen.gui.widgets.painter import LEFT
from judgescreen.gui.widgets.theme import colour
from judgescreen.player_view import Handout

SIZES = (44, 38, 32, 28, 24, 21, 18, 16, 14, 12)


def paint_picture(poster: Poster, page: QRect, image: QImage) -> None:
    place = QRect(page.topLeft(), image.size().scaled(page.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(page.center())
    poster.qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    poster.qt.drawImage(place, image)


def paint_handout(poster: Poster, page: QRect, handout: Handout) -> None:
    if handout.title:
        poster.text(QRect(page.left(), page.top(), page.width(), 64), poster.words(handout.title, 44, True))
        page = page.adjusted(0, 76, 0, 0)
    if handout.rows:
        _paint_rows(poster, page, handout)
    else:
        fits = (
            size for size in SIZES if poster.words(handout.text, size).height(page.width()) <= page.height()
        )
        poster.paragraph(page, poster.words(handout.text, next(fits, SIZES[-1])), LEFT)


def _paint_rows(poster: Poster, page: QRect, handout: Handout) -> None:
    rows = handout.rows[:120]
    for size in SIZES[2:]:
        widths = _widths(poster, rows, size, page.width())
        heights = [
            max(
                poster.words(cell, size, True).height(width - 16)
                for cell, width in zip(row, widths, strict=False)
            )
            + size // 3
            for row in rows
        ]
        if sum(heights) <= page.height():
            break
    top = page.top()
    for index, (row, height) in enumerate(zip(rows, heights, strict=True)):
        if index % 2:
            poster.qt.fillRect(QRect(page.left(), top, page.width(), height), colour("card"))
        x, heading = page.left() + 8, handout.headed and not index
        for position, (cell, width) in enumerate(zip(row, widths, strict=False)):
            token = "muted" if heading else "text" if position else "accent_text"
            poster.paragraph(
                QRect(x, top, width - 16, height), poster.words(cell, size, not position, token), LEFT
            )
            x += width
        top += height


def _widths(poster: Poster, rows: tuple[tuple[str, ...], ...], size: int, room: int) -> list[int]:
    """Short columns get what they need, and the long ones share the rest."""
    count = max(map(len, rows))
    needed = [
        max(poster.words(row[i], size, True).width for row in rows if i < len(row)) + 32 for i in range(count)
    ]
    short = [width for width in needed if width <= room // count]
    long_total = sum(needed) - sum(short)
    return [width if width in short else (room - sum(short)) * width // long_total for width in needed]
