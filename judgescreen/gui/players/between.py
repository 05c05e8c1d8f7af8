"""Between fights: the party in marching order, under whatever they are being shown."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize

from judgescreen.gui.players import asides, handouts
from judgescreen.gui.players.people import health_words, paint_person
from judgescreen.gui.players.poster import Poster, cells, split, take_foot
from judgescreen.gui.widgets.painter import CENTRE, RIGHT, Span
from judgescreen.player_view.seen import Handout, PlayerView, Seen, SeenLight

_CARD, _TILE = 100, 52
_MOST = 48


def paint_between_fights(poster: Poster, page: QRect, view: PlayerView) -> QRect:
    """Returns the place that is left for a moment's card."""
    handout, party = view.handout or Handout(), [seen for slot in view.slots for seen in slot.members][:_MOST]
    body = _paint_heading(poster, page, view, handout.title or view.place)
    staged = handout.text or handout.picture or poster.pictures.map
    asides.paint_strip(poster, body, view._replace(fallen=view.fallen if staged or view.moment else ()))
    if not (staged or view.moment or view.fallen):
        _paint_company(poster, body, party)
        return body
    _paint_party_strip(poster, body, party)
    if staged and view.moment:
        stage, card = split(body, 0.42)
        handouts.paint_stage(
            poster, stage, handout._replace(text="") if poster.pictures.map or handout.picture else handout
        )
        return card
    if staged:
        handouts.paint_stage(poster, body, handout)
    elif not view.moment:
        _paint_memorial(poster, body, view)
    margin = max(body.width() - 700, 0) // 2
    return body.adjusted(margin, 0, -margin, 0)


def _paint_heading(poster: Poster, page: QRect, view: PlayerView, title: str) -> QRect:
    """Returns the page below it. An upright screen has the light and the last roll on a second line."""
    upright, line = page.height() > page.width(), QRect(page.left(), page.top(), page.width(), 60)
    if upright:
        line.translate(0, 60)
    if view.light:
        line.setRight(line.right() - _paint_light(poster, line, view.light))
    room = page if upright else QRect(line.topLeft(), QSize(line.width(), page.height()))
    _, spare = asides.paint_heading(poster, room, title or view.heading, view.heading if title else "")
    if view.roll:
        crowded = not upright and spare.width() < 320
        asides.paint_roll_line(
            poster, line.translated(0, 60) if crowded else line if upright else spare, view.roll
        )
        upright = upright or crowded
    return page.adjusted(0, 132 if upright and (view.light or view.roll) else 72, 0, 0)


def _paint_light(poster: Poster, line: QRect, light: SeenLight) -> int:
    """At the right of the line. Returns the width that it took."""
    token = "accent" if light.share > 0.2 else "bad"
    poster.bar(QRect(line.right() - 139, line.center().y() - 4, 140, 10), light.share, token)
    words = QRect(line.right() - 420, line.top(), 266, line.height())
    taken = poster.text(words, poster.words(light.text, 24), RIGHT)
    poster.icon(
        QRect(words.right() - taken - 32, line.top(), 26, line.height()), "fire", token, poster.size_for(24)
    )
    return taken + 210


def _ranks(count: int) -> list[str]:
    return ["Front", *[""] * (count - 2), "Rear"] if count > 1 else [""] * count


def _paint_party_strip(poster: Poster, body: QRect, party: Sequence[Seen]) -> None:
    if not party:
        return
    upright = body.height() > body.width()
    roomy = len(party) <= (8 if upright else 5)
    rows = -(-len(party) // (body.width() // (230 if roomy else 145)))
    strip = take_foot(body, rows * ((_CARD if roomy else _TILE) + 8) - 8, 20)
    _paint_cards(poster, cells(strip, len(party), -(-len(party) // rows)), party)


def _paint_company(poster: Poster, body: QRect, party: Sequence[Seen]) -> None:
    """With nothing else to show, the party has the screen."""
    if not party:
        poster.icon(body, "dice-d20", "card", poster.size_for(220))
        return
    upright = body.height() > body.width()
    rows = -(-len(party) // (2 if upright else 5 if len(party) <= 10 else 4))
    columns = -(-len(party) // rows)
    across, down = max(body.width() - 400 * columns, 0) // 2, max(body.height() - 520 * rows, 0) // 2
    _paint_cards(poster, cells(body.adjusted(across, down, -across, -down), len(party), columns, 12), party)


def _paint_cards(poster: Poster, places: Sequence[QRect], party: Sequence[Seen]) -> None:
    for place, seen, rank in zip(places, party, _ranks(len(party)), strict=True):
        poster.box(place, "card", radius=12)
        if place.height() >= 260:
            _paint_standing(poster, place, seen, rank)
        elif place.height() >= 84:
            _paint_card(poster, place, seen, rank)
        else:
            paint_person(poster, place, seen, rank)


def _note(poster: Poster, seen: Seen, rank: str, size: int, room: int) -> Span:
    """Supplies that have no room are left out whole, since half a row of shots would be a wrong count."""
    conditions = [name for name, _ in seen.conditions]
    token = "bad" if any(danger for _, danger in seen.conditions) else "text" if conditions else "muted"
    parts = [*conditions, rank]
    for supply in seen.supplies.split(" · "):
        if poster.words(" · ".join(filter(None, (*parts, supply))), size).width <= room:
            parts.append(supply)
    return poster.words(" · ".join(filter(None, parts)), size, token=token)


def _paint_card(poster: Poster, place: QRect, seen: Seen, rank: str) -> None:
    face, middle = min(72, place.width() // 4), place.center().y()
    poster.face(place.left() + 12, middle, face, seen.face)
    line = QRect(place.left() + face + 24, middle - 38, place.width() - face - 40, 34)
    health, bar = health_words(poster, seen, 19), QRect(line.left(), middle, line.width(), 8)
    name = line.adjusted(0, 0, -health.width - 6, 0)
    if poster.words(seen.name, 19, True).width <= name.width():
        poster.text(line.translated(0, 2), health, RIGHT)
    else:
        # A long name has the line to itself, and the figures go beside the bar.
        name = line
        bar.setRight(bar.right() - poster.text(line.translated(0, 25), health, RIGHT) - 6)
    poster.text(name, poster.fitted(seen.name, (26, 22, 19), name.width(), True))
    if seen.share is not None:
        poster.bar(bar, seen.share)
    poster.text(line.translated(0, 46), _note(poster, seen, rank, 17, line.width()))


def _paint_standing(poster: Poster, place: QRect, seen: Seen, rank: str) -> None:
    inside, tall = place.adjusted(22, 12, -22, -8), place.height() >= 400
    note = _note(poster, seen, "", 21 if tall else 17, inside.width() * (2 if tall else 1))
    notes = 84 if tall else 26
    face = min(inside.width() - 16, inside.height() - 130 - notes, 230)
    top = inside.top() + 26 + (inside.height() - 130 - notes - face) // 2
    poster.text(
        QRect(inside.left(), inside.top(), inside.width(), 26), poster.words(rank, 21, token="muted"), CENTRE
    )
    poster.face(inside.center().x() - face // 2, top + face // 2, face, seen.face)
    line = QRect(inside.left(), top + face + 4, inside.width(), 48)
    poster.text(line, poster.fitted(seen.name, (38 if tall else 30, 28, 22), line.width(), True), CENTRE)
    poster.text(QRect(line.left(), line.bottom(), line.width(), 32), health_words(poster, seen, 25), CENTRE)
    if seen.share is not None:
        poster.bar(QRect(line.left(), line.bottom() + 36, line.width(), 10), seen.share)
    foot = QRect(line.left(), line.bottom() + 54, line.width(), notes)
    (poster.paragraph if tall else poster.text)(foot, note, CENTRE)


def _paint_memorial(poster: Poster, area: QRect, view: PlayerView) -> None:
    poster.box(area, "field", "line", 14)
    head = QRect(area.left(), area.top() + 8, area.width(), 50)
    poster.text(head, poster.words("The fallen", 32, True, "muted"), CENTRE)
    inside = area.adjusted(16, 62, -16, -16)
    deepest = max(inside.height() // 62, 1)
    columns = min(-(-len(view.fallen) // min(deepest, 3)), inside.width() // 340)
    count = min(len(view.fallen), columns * deepest)
    across = max(inside.width() - 640 * columns, 0) // 2
    down = max(inside.height() - 124 * -(-count // columns), 0) // 2
    asides.paint_notices(
        poster, cells(inside.adjusted(across, down, -across, -down), count, columns), view.fallen
    )
