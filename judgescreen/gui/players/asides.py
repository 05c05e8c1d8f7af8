"""What goes round the order: the heading, whose turn it is, the last roll, the clocks and the memorial."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize

from judgescreen.gui.players.poster import Poster, cells, take_foot
from judgescreen.gui.widgets.painter import CENTRE, LEFT, Span
from judgescreen.gui.widgets.theme import TONES
from judgescreen.player_view.seen import Fallen, PlayerView, SeenClock, SeenRoll

_STRIP, _CLOCK, _LOW = 60, 112, 66


def paint_heading(poster: Poster, page: QRect, title: str, more: str = "") -> tuple[QRect, QRect]:
    """Returns the page below it, and what is spare of its line."""
    line = QRect(page.left(), page.top(), page.width(), 60)
    aside = poster.words(f"   {more}" if more else "", 25, token="muted")
    words = poster.fitted(title, (44, 36, 30), line.width() - aside.width, True)
    poster.spans(line, (words, aside))
    return page.adjusted(0, 72, 0, 0), line.adjusted(words.width + aside.width + 24, 0, 0, 0)


def _result(poster: Poster, roll: SeenRoll, size: int) -> tuple[Span, Span]:
    total = poster.words(f"{roll.total} ".replace("-", "−"), size, True)
    return total, poster.words(roll.verdict, 28, True, TONES[roll.tone])


def paint_roll_line(poster: Poster, line: QRect, roll: SeenRoll) -> None:
    result = _result(poster, roll, 44)
    room = line.adjusted(0, 0, -sum(span.width for span in result) - 14, 0)
    poster.spans(
        room.translated(0, 7), (poster.fitted(roll.text, (24, 20), room.width(), token="muted"),), True
    )
    poster.spans(line, result, right=True)


def paint_turn(poster: Poster, place: QRect, view: PlayerView) -> None:
    """Whose turn it is, writ large, and under it the last roll."""
    place = QRect(place)
    if view.roll:
        _paint_roll(poster, take_foot(place, min(136, place.height() // 2)), view.roll)
    slot = next((slot for slot in view.slots if slot.active), None)
    if slot is None:
        return
    poster.box(place, "panel", "line", 14)
    inside = place.adjusted(20, 12, -20, -12)
    size = min(inside.height() - 116, 250)
    faces = list(dict.fromkeys(seen.face for seen in slot.members if not seen.out))[:4] if size >= 56 else []
    size = min(size, inside.width() // len(faces) - 8) if faces else -14
    top = inside.center().y() - (size + 14 + 92) // 2
    for index, face in enumerate(faces):
        poster.face(
            inside.center().x() + (2 * index - len(faces)) * (size + 8) // 2 + 4, top + size // 2, size, face
        )
    line = QRect(inside.left(), top + size + 14, inside.width(), 58)
    poster.text(line, poster.fitted(slot.title, (48, 40, 32), line.width(), True, "accent_text"), CENTRE)
    words = poster.words(f"then {view.up_next}" if view.up_next else "", 25, token="muted")
    poster.text(QRect(line.left(), line.bottom(), line.width(), 34), words, CENTRE)


def _paint_roll(poster: Poster, place: QRect, roll: SeenRoll) -> None:
    poster.box(place, "card", radius=14)
    inside = place.adjusted(20, 10, -20, -6)
    words = poster.fitted(roll.text, (24, 21, 18), inside.width(), token="muted")
    poster.text(QRect(inside.left(), inside.top(), inside.width(), 34), words, CENTRE)
    result = _result(poster, roll, min(inside.height() - 40, 68))
    margin = max(inside.width() - sum(span.width for span in result), 0) // 2
    poster.spans(inside.adjusted(margin, 32, 0, 0), result)


def paint_stacked(poster: Poster, area: QRect, view: PlayerView, keep: int) -> None:
    """The clocks, and then the fallen, at the foot of the area, which shrinks to no less than `keep`."""
    notices = _notices(view)
    room = area.height() - keep
    tall = len(notices) * (_CLOCK + 12) <= room and not view.fallen
    count = min(len(notices), max(room // (_LOW + 8), 1))
    if count:
        place = take_foot(area, count * ((_CLOCK if tall else _LOW) + 8) - 8)
        paint_notices(poster, cells(place, count, 1), notices)


def paint_strip(poster: Poster, area: QRect, view: PlayerView) -> None:
    """The same, side by side."""
    if notices := _notices(view):
        across = min(len(notices), area.width() // 280)
        paint_notices(poster, cells(take_foot(area, _STRIP), across, across), notices)


def _notices(view: PlayerView) -> list[SeenClock | Fallen]:
    return [*view.clocks, *view.fallen]


def paint_notices(poster: Poster, places: Sequence[QRect], notices: Sequence[SeenClock | Fallen]) -> None:
    """If there are too few places, the last one names the rest."""
    whole = len(places) if len(notices) <= len(places) else len(places) - 1
    for place, notice in zip(places[:whole], notices, strict=False):
        if isinstance(notice, SeenClock):
            _paint_clock(poster, place, notice)
        else:
            _paint_grave(poster, place, notice)
    if rest := notices[whole:]:
        dying = ", ".join(one.name for one in rest if isinstance(one, SeenClock))
        dead = ", ".join(one.name for one in rest if isinstance(one, Fallen))
        text = ". ".join(f"{what}: {who}" for what, who in (("In danger", dying), ("Fallen", dead)) if who)
        poster.box(places[-1], "danger_wash" if dying else "panel", "danger_line" if dying else "line", 12)
        inside = places[-1].adjusted(14, 2, -14, -2)
        words = poster.wrapped(text, (22, 19, 16), inside.size(), token="danger_text" if dying else "text")
        if words.height(inside.width()) > inside.height():
            words = words._replace(text=f"{len(rest)} more {'in danger or ' * bool(dying)}fallen")
        poster.paragraph(inside, words, CENTRE)


def _paint_clock(poster: Poster, place: QRect, clock: SeenClock) -> None:
    poster.box(place, "danger_wash", "danger_line", 14, 1.5)
    size, margin = (36, 16) if place.height() >= 96 else (24, 7)
    face, middle, dot = min(place.height() - 2 * margin, 96), place.center().y() + 1, size * 3 // 4
    poster.face(place.left() + margin + 3, middle, face, clock.face)
    name = QRect(place.left() + face + 2 * margin + 6, middle - size - 3, 0, size + 6)
    name.setRight(place.right() - 16)
    below = QRect(name.bottomLeft(), QSize(name.width(), size * 5 // 6 + 2))
    dots = QRect(name.left(), name.center().y() - dot // 2 + 3, name.width(), dot)
    name.setRight(name.right() - poster.pips(dots, clock.rounds) - 8)
    poster.text(name, poster.words(clock.name, size, True))
    poster.text(below, poster.fitted(clock.text, (dot + 1, 18, 15), below.width(), token="danger_text"))


def _paint_grave(poster: Poster, place: QRect, fallen: Fallen) -> None:
    poster.box(place, "panel", "line", 14, 1.5)
    size, face = 30 if place.height() >= 96 else 22, min(place.height() - 14, 72)
    with poster.faded(0.55):
        poster.face(place.left() + 10, place.center().y() + 1, face, fallen.face)
    inside = place.adjusted(face + 22, 3, -14, -3)
    room = QSize(inside.width(), inside.height() - size - 6)
    epitaph = poster.wrapped(fallen.epitaph or "Fallen", (22, 19, 17, 15), room, token="muted")
    height = min(epitaph.height(room.width()), room.height())
    name = QRect(inside.left(), inside.top() + (room.height() - height) // 2, inside.width(), size + 6)
    poster.icon(name.adjusted(name.width() - 20, 0, 0, 0), "skull", "muted", poster.size_for(18))
    poster.text(name.adjusted(0, 0, -28, 0), poster.words(fallen.name, size, True))
    below = QRect(name.bottomLeft(), QSize(room.width(), height))
    (poster.paragraph if epitaph.height(room.width()) <= height else poster.text)(below, epitaph, LEFT)
