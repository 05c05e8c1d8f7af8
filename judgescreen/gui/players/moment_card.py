"""A moment's card, at any point of its entrance."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QLinearGradient, QPen, QPolygonF

from judgescreen.gui.players.poster import Poster, shade
from judgescreen.gui.players.strength_dice import regular
from judgescreen.gui.widgets.painter import CENTRE
from judgescreen.gui.widgets.theme import TONES, colour
from judgescreen.player_view.seen import SeenMoment

_ICONS = {
    "crit": "burst",
    "fumble": "person-falling",
    "death": "skull",
    "rescue": "heart-pulse",
    "level": "angles-up",
    "rout": "person-running",
    "fall": "heart-crack",
}


def paint_moment(poster: Poster, place: QRect, moment: SeenMoment, progress: float) -> None:
    """`progress` runs from 0 to 1. Nothing is drawn outside `place`."""
    token = TONES[moment.tone]
    poster.qt.save()
    poster.qt.setClipRect(place)
    _paint_ground(poster, place, token, progress)
    inside = place.adjusted(22, 14, -22, -14)
    width, art = inside.width(), min(inside.height() * 36 // 100, 160)
    title = poster.fitted(moment.title, (48, 40, 32, 26), width, True, token)
    upshot = poster.wrapped(moment.upshot, (27, 23, 20), QSize(width, 68), True)
    left = inside.height() - art - 66 - upshot.height(width) - 10
    words = poster.wrapped(moment.words, (26, 23, 21, 19, 17, 15), QSize(width, left))
    heights = (66, min(words.height(width), left) + 10 if words.text else 0, upshot.height(width))
    top = inside.top() + (inside.height() - art - sum(heights)) // 2
    _paint_art(poster, QRect(inside.left(), top, width, art), moment, token, progress)
    top += art + round(24 * (1 - progress))
    poster.qt.setOpacity(progress)
    for span, height in zip((title, words, upshot), heights, strict=True):
        (poster.text if span is title else poster.paragraph)(
            QRect(inside.left(), top, width, height), span, CENTRE
        )
        top += height
    poster.qt.restore()


def _paint_ground(poster: Poster, place: QRect, token: str, progress: float) -> None:
    """It comes in with a flash of its colour, which dies down."""
    poster.box(place, "panel", radius=16)
    glow = QLinearGradient(place.topLeft(), place.bottomLeft())
    glow.setStops([(0, shade(token, round(150 - 95 * progress))), (0.7, shade(token, 6))])
    poster.qt.setBrush(glow)
    poster.qt.setPen(QPen(colour(token), 2.5))
    poster.qt.drawRoundedRect(QRectF(place).adjusted(1.5, 1.5, -1.5, -1.5), 15, 15)


def _paint_art(poster: Poster, place: QRect, moment: SeenMoment, token: str, progress: float) -> None:
    """The faces close in on the die, or on the moment's sign."""
    faces = moment.faces
    sign = (
        min(place.height(), place.width() // 3)
        if moment.die
        else min(place.height() * 5 // 8, place.width() // 4)
    )
    size = min(place.height() * (5 if moment.die else 7) // 8, (place.width() - sign) // len(faces) - 14)
    before, apart = (len(faces) + 1) // 2, round(40 * (1 - progress))
    left, middle = place.center().x() - (sign + len(faces) * (size + 14)) // 2, place.center().y()
    with poster.faded(progress):
        for index, face in enumerate(faces):
            shift = -apart if index < before else sign + 14 + apart
            poster.face(left + index * (size + 14) + shift, middle, size, face)
    poster.qt.save()
    poster.qt.translate(left + before * (size + 14) + sign / 2, middle)
    poster.qt.scale(0.4 + 0.6 * progress, 0.4 + 0.6 * progress)
    square = QRect(-sign // 2, -sign // 2, sign, sign)
    if moment.die:
        poster.qt.rotate(-200 * (1 - progress))
        _paint_d20(poster, sign / 2, token)
        poster.text(square.translated(0, sign // 24), poster.words(str(moment.die), sign // 4, True), CENTRE)
    else:
        poster.icon(square, _ICONS[moment.kind], token, poster.size_for(sign * 3 // 4))
    poster.qt.restore()


def _paint_d20(poster: Poster, radius: float, token: str) -> None:
    rim = [QPointF(x, y) * radius for x, y in regular(6)]
    top = [QPointF(x, y) * radius for x, y in regular(3, 0.7)]
    poster.qt.setBrush(shade(token, 50))
    poster.qt.setPen(QPen(colour(token), 3.5, j=Qt.PenJoinStyle.RoundJoin))
    poster.qt.drawPolygon(QPolygonF(rim))
    poster.qt.setPen(QPen(shade(token, 190), 1.5))
    poster.qt.drawPolygon(QPolygonF(top))
    for index, corner in enumerate(top):
        for step in (-1, 0, 1):
            poster.qt.drawLine(corner, rim[(2 * index + step) % 6])
