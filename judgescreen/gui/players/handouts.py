"""A table, a picture, or framed words beside one, as large as they will go."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage

from judgescreen.gui.players.asides import paint_heading
from judgescreen.gui.players.poster import Poster, split
from judgescreen.gui.widgets.painter import CENTRE, LEFT
from judgescreen.gui.widgets.theme import colour
from judgescreen.player_view.seen import Handout

SIZES = (44, 38, 32, 28, 26, 24, 21, 18, 16, 14, 12)


def paint_handout(poster: Poster, screen: QRect, page: QRect, handout: Handout) -> None:
    """With the screen to itself."""
    if handout.picture and not handout.text:
        _paint_picture(poster, screen, handout.picture)
        return
    body = paint_heading(poster, page, handout.title)[0] if handout.title else page
    (_paint_rows if handout.rows else paint_stage)(poster, body, handout)


def paint_stage(poster: Poster, area: QRect, handout: Handout) -> None:
    """The map is there unless a picture takes its place."""
    pictured = handout.picture or poster.pictures.map
    frame, words = split(area, 0.39) if pictured and handout.text else (area, area)
    if pictured:
        poster.box(frame, "field", radius=14)
    if handout.picture:
        _paint_picture(poster, frame.adjusted(8, 8, -8, -8), handout.picture)
    elif poster.pictures.map:
        inside = frame.adjusted(24, 24, -24, -24)
        _paint_image(poster, inside, poster.pictures.map(inside.size() * poster.sharpness))
    if handout.text:
        _paint_words(poster, words, handout)


def _paint_picture(poster: Poster, area: QRect, name: str) -> None:
    _paint_image(poster, area, poster.pictures.images.get(name))


def _paint_image(poster: Poster, area: QRect, image: QImage | None) -> None:
    if image is None or image.isNull():
        poster.icon(area, "dice-d20", "card", poster.size_for(220))
        return
    place = QRect(area.topLeft(), image.size().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(area.center())
    width = poster.qt.deviceTransform().mapRect(place).width()
    poster.qt.drawImage(place, image if abs(width - image.width()) <= 2 else _scaled(_Kept(image), width))


class _Kept:
    """An image as the key of a cache."""

    def __init__(self, image: QImage) -> None:
        self.image = image

    def __hash__(self) -> int:
        return self.image.cacheKey()

    def __eq__(self, other: object) -> bool:
        return hash(self) == hash(other)


@lru_cache(maxsize=2)
def _scaled(kept: _Kept, width: int) -> QImage:
    """For the window and for its miniature. Scaling as it is drawn would lose a large map's fine lines."""
    return kept.image.scaledToWidth(max(width, 1), Qt.TransformationMode.SmoothTransformation)


def _paint_words(poster: Poster, place: QRect, handout: Handout) -> None:
    poster.box(place, "parchment", "parchment_line", 14, 1.5)
    with poster.faded(0.45):
        poster.box(place.adjusted(8, 8, -8, -8), border="parchment_line", radius=8)
    margin = max(place.width() // 14, 30)
    inside = place.adjusted(margin, 24, -margin, -44 if handout.pages > 1 else -24)
    sizes = SIZES if inside.width() > 700 else SIZES[2:]
    poster.paragraph(inside, poster.wrapped(handout.text, sizes, inside.size(), token="parchment_text"), LEFT)
    if handout.pages > 1:
        foot = QRect(inside.left(), inside.bottom() + 4, inside.width(), 26)
        poster.text(foot, poster.words(f"{handout.page + 1} of {handout.pages}", 18, token="muted"), CENTRE)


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
