"""One combatant: as a whole row, or as a tile where there is less room."""

from PySide6.QtCore import QRect

from judgescreen.gui.players.poster import Poster
from judgescreen.gui.widgets.painter import RIGHT, Span
from judgescreen.gui.widgets.theme import TONES, colour
from judgescreen.player_view.seen import Seen

ROW_WIDTH = 520
_FADED = 0.5


def numbered(name: str) -> tuple[str, str]:
    stem, _, number = name.rpartition(" ")
    return (stem, number) if number.isdecimal() else (name, "")


def paint_person(poster: Poster, place: QRect, seen: Seen, remark: str = "", brief: bool = False) -> None:
    """`remark` is such as "up next". If `brief`, a long name gives way to its last word."""
    if seen.out:
        with poster.faded(_FADED):
            (_paint_row if place.width() >= ROW_WIDTH else _paint_tile)(poster, place, seen, remark, brief)
    else:
        (_paint_row if place.width() >= ROW_WIDTH else _paint_tile)(poster, place, seen, remark, brief)


def health_words(poster: Poster, seen: Seen, size: int) -> Span:
    quiet = seen.tone == "plain" and seen.share is None
    return poster.words(seen.health, size, token="muted" if quiet else TONES[seen.tone])


def _paint_name(poster: Poster, line: QRect, seen: Seen, size: int, brief: bool) -> int:
    stem, number = numbered(seen.name)
    look = poster.fitted(seen.name, (size, size * 7 // 8), line.width(), True)
    used = poster.numbered(line, look._replace(text=stem), number, brief)
    if seen.out:
        poster.qt.fillRect(
            line.left() - 2, line.center().y() + 1, used + 4, max(size // 10, 2), colour("text")
        )
    return used


def _paint_row(poster: Poster, place: QRect, seen: Seen, remark: str, brief: bool) -> None:
    height, middle = place.height(), place.center().y() + 1
    size, face = min(max(height * 45 // 100, 26), 46), min(height - max(height // 5, 6), 136)
    poster.face(place.left() + 14, middle, face, seen.face)
    line = place.adjusted(face + 28, 0, -20, 0)
    health = health_words(poster, seen, size * 4 // 5)
    if seen.share is None:
        taken = poster.text(line, health, RIGHT)
    else:
        taken, thick = size * 4, size // 4
        poster.text(line.translated(0, -thick), health, RIGHT)
        poster.bar(QRect(line.right() + 1 - taken, middle + size * 3 // 10, taken, thick), seen.share)
    line.setRight(line.right() - max(taken, health.width) - 16)
    if height >= 96 and seen.conditions:
        _paint_pills(poster, QRect(line.left(), middle + 10, line.width(), 34), seen, 22)
        seen, line = seen._replace(conditions=()), line.translated(0, -20)
    room = line.adjusted(0, 0, -130 if seen.conditions else 0, 0)
    line.setLeft(line.left() + _paint_name(poster, room, seen, size, brief) + 14)
    line.setLeft(_paint_pills(poster, QRect(line.left(), middle - 16, line.width(), 32), seen, 20))
    if (words := poster.words(remark, 22, token="muted")).width <= line.width():
        poster.text(line.translated(0, 1), words)


def _paint_pills(poster: Poster, line: QRect, seen: Seen, size: int) -> int:
    """Returns where they end."""
    x = line.left()
    for index, (condition, danger) in enumerate(seen.conditions):
        words = poster.words(condition, size, token="danger_text" if danger else "text")
        left = len(seen.conditions) - index
        spare = line.right() - x - (58 if left > 1 else 0)
        if index and words.width + 24 > spare:
            poster.pill(QRect(x, line.top(), 50, line.height()), poster.words(f"+{left}", size))
            return x + 58
        width = min(words.width + 24, spare)
        poster.pill(QRect(x, line.top(), width, line.height()), words, "danger_chip" if danger else "chip")
        x += width + 8
    return x


def _paint_tile(poster: Poster, place: QRect, seen: Seen, remark: str, brief: bool) -> None:
    height, middle = place.height(), place.center().y() + 1
    size = min(max(min(height * 42 // 100, place.width() // 6), 20), 28)
    face, small = min(height - 8, place.width() // 5), size * 4 // 5
    # A name says more than an emblem, where there is not room for both.
    crowded = not brief and poster.words(seen.name, size * 7 // 8, True).width > place.width() - face - 20
    if not crowded:
        poster.face(place.left() + 6, middle, face, seen.face)
    left = place.left() + (8 if crowded else face + 12)
    width = place.right() - left - 7
    _paint_name(poster, QRect(left, middle - size - 2, width, size + 4), seen, size, brief)
    foot = QRect(left, middle + 1, width, small + 4)
    conditions = ", ".join(name for name, _ in seen.conditions)
    health = health_words(poster, seen, small)
    both_fit = health.width + 8 + poster.words(conditions, small).width <= width
    if not conditions or (health.colour != "muted" and (both_fit or seen.share is None)):
        foot.setLeft(foot.left() + poster.text(foot, health) + 8)
    danger = any(danger for _, danger in seen.conditions)
    if conditions or remark:
        token = "bad" if danger else "text" if conditions else "muted"
        poster.text(foot, poster.words(conditions or remark, small, token=token), RIGHT)
    if seen.share is not None and not (conditions or remark) and foot.width() >= 24:
        poster.bar(QRect(foot.left(), foot.center().y() - 2, foot.width(), 7), seen.share)
    elif seen.share is not None:
        poster.bar(QRect(left, place.bottom() - 2, width, 3), seen.share)
