"""Two sides' Strength Dice on their ladders. The Judge's panel and the players' display both draw this."""

from math import cos, pi, sin

from msgspec import Struct
from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QLinearGradient, QPen, QPolygonF

from judgescreen.core.model.battle import ROUTED, STRENGTH_DICE
from judgescreen.gui.players.poster import Poster, shade
from judgescreen.gui.widgets.fields import percent
from judgescreen.gui.widgets.painter import CENTRE, LEFT, RIGHT
from judgescreen.gui.widgets.theme import colour

DRAWN_SIZE = QSize(1184, 300)
"""The size that it is drawn at; scale the painter to fit."""

Outline = list[tuple[float, float]]


class Army(Struct, frozen=True):
    name: str
    die: int
    note: str = ""
    total: int | None = None


class StrengthDice(Struct, frozen=True):
    ours: Army
    theirs: Army
    heading: str
    caption: str = ""
    chance: float | None = None


def regular(corners: int, radius: float = 1.0, turn: float = 0.0) -> Outline:
    angles = (2 * pi * (corner + turn) / corners for corner in range(corners))
    return [(radius * sin(angle), -radius * cos(angle)) for angle in angles]


_SHAPES: dict[int, tuple[Outline, Outline]] = {
    12: (regular(10), regular(5, 0.72)),
    10: (
        [(0, -1), (0.97, -0.16), (0.97, 0.3), (0, 1), (-0.97, 0.3), (-0.97, -0.16)],
        [(0, -1), (0.66, 0.26), (0, 0.66), (-0.66, 0.26)],
    ),
    8: (regular(6), regular(3)),
    6: (regular(4, 1.12, 0.5), regular(4, 0.9, 0.5)),
    4: ([(0, -1), (1.08, 0.8), (-1.08, 0.8)], []),
    2: (regular(40, 0.88), regular(40, 0.72)),
}
"""Each die's silhouette and its top face."""


def _die(poster: Poster, centre: QPointF, radius: float, sides: int, token: str, lit: bool) -> None:
    for outline, alpha in zip(_SHAPES[sides], (46, 34), strict=True):
        poster.qt.setPen(QPen(colour(token), max(radius / 20, 1.5), j=Qt.PenJoinStyle.RoundJoin))
        poster.qt.setBrush(shade(token, alpha if lit else 0))
        poster.qt.drawPolygon(QPolygonF([centre + QPointF(x, y) * radius for x, y in outline]))
        if radius < 40:
            break
    drop = radius * 0.2 if sides == 4 else 0
    place = QRect(
        round(centre.x() - radius), round(centre.y() - radius + drop), round(2 * radius), round(2 * radius)
    )
    poster.text(
        place, poster.words(f"d{sides}", max(radius * 0.46, 16), True, "text" if lit else "muted"), CENTRE
    )


def _army(poster: Poster, army: Army, token: str, mirrored: bool) -> None:
    def at(x: int, y: int, width: int, height: int) -> QRect:
        return QRect(DRAWN_SIZE.width() - x - width if mirrored else x, y, width, height)

    align, routed = RIGHT if mirrored else LEFT, army.die == ROUTED
    poster.text(at(26, 14, 440, 46), poster.words(army.name, 34, True), align)
    _die(poster, QPointF(at(250, 64, 156, 156).center()), 76, army.die, "bad" if routed else token, lit=True)
    poster.text(
        at(26, 60, 220, 30),
        poster.words("Routed" if routed else army.note, 21, routed, "bad" if routed else "muted"),
        align,
    )
    if army.total is not None:
        poster.text(at(26, 112, 200, 26), poster.words("last roll", 19, token="muted"), align)
        poster.text(at(26, 136, 200, 66), poster.words(str(army.total).replace("-", "−"), 58, True), align)
    # The strongest die is nearest the front line, so a beaten side is seen to fall back.
    for rung, sides in enumerate(reversed(STRENGTH_DICE)):
        place = at(26 + rung * 66, 230, 58, 58)
        held = sides <= army.die
        if sides == army.die:
            poster.box(place.adjusted(-3, -3, 3, 3), border="accent", radius=8, weight=2.5)
        _die(
            poster,
            QPointF(place.center()) + QPointF(1, 1),
            25,
            sides,
            ("bad" if sides == ROUTED else token) if held else "line",
            held,
        )


def paint_strength_dice(poster: Poster, strength_dice: StrengthDice) -> None:
    """Paint both sides' dice at the painter's origin, `DRAWN_SIZE` in size."""
    whole = QRect(0, 0, DRAWN_SIZE.width(), DRAWN_SIZE.height())
    poster.box(whole, "card", radius=12)
    front = min(max(0.5 + (strength_dice.ours.die - strength_dice.theirs.die) / 40, 0.1), 0.9)
    wash = QLinearGradient(0, 0, whole.width(), 0)
    for stop, tint in ((0, shade("party", 60)), (front, shade("card", 0)), (1, shade("foe", 60))):
        wash.setColorAt(stop, tint)
    poster.qt.setBrush(wash)
    poster.qt.drawRoundedRect(whole, 12, 12)
    _army(poster, strength_dice.ours, "party", mirrored=False)
    _army(poster, strength_dice.theirs, "foe", mirrored=True)
    middle = QRect(432, 0, whole.width() - 864, whole.height())
    poster.text(
        middle.adjusted(0, 62, 0, -180), poster.words(strength_dice.heading, 46, True, "accent_text"), CENTRE
    )
    poster.paragraph(
        middle.adjusted(0, 122, 0, -96),
        poster.words(strength_dice.caption, 21),
        Qt.AlignmentFlag.AlignHCenter,
    )
    if strength_dice.chance is not None:
        poster.text(
            middle.adjusted(0, 218, 0, -46),
            poster.words(f"{percent(strength_dice.chance)} chance of victory", 24, True),
            CENTRE,
        )
        bar = QRect(middle.left() + 24, 262, middle.width() - 48, 12)
        poster.box(bar, "foe")
        poster.box(
            QRect(bar.left(), bar.top(), round(bar.width() * strength_dice.chance), bar.height()), "party"
        )
