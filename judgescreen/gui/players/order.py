"""A fight: the turn order, and beside it whatever matters most just now."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize

from judgescreen.core.model.words import plural
from judgescreen.gui.players import asides
from judgescreen.gui.players.arranging import (
    FOOTNOTE,
    GAP,
    MOB_TITLE,
    Arrangement,
    arrange,
    chips_across,
    fits_one_column,
)
from judgescreen.gui.players.people import numbered, paint_person
from judgescreen.gui.players.poster import Poster, split, take_foot
from judgescreen.gui.widgets.painter import CENTRE, LEFT, differ_in_last_word
from judgescreen.player_view.seen import PlayerView, SeenSlot

_ASIDE = 0.38
_CARD_HEIGHT = 380


class Drawn(NamedTuple):
    """Where things went on the page."""

    card: QRect
    """The place that is left for a moment's card."""
    crowd: Sequence[QRect] = ()
    """Each slot's place, if all are shown and nothing else on the page tells of the turn."""
    line: int = 0


def paint_fight(poster: Poster, page: QRect, view: PlayerView) -> Drawn:
    beaten = f"{plural(view.beaten, 'foe')} beaten" if view.beaten else ""
    body, spare = asides.paint_heading(poster, page, view.heading, beaten)
    order, aside = split(body, _ASIDE)
    if crowded := not fits_one_column(view.slots, order):
        # A crowd needs the whole width, and gives some up only for a moment.
        order, aside = split(body, 0.31) if view.moment else (body, body)
    if aside.width() < body.width():
        asides.paint_stacked(poster, aside, view, keep=_CARD_HEIGHT if view.moment else 230)
    else:
        asides.paint_strip(poster, aside, view)
    if not (crowded or view.moment):
        asides.paint_turn(poster, aside, view)
    elif view.roll:
        asides.paint_roll_line(poster, spare, view.roll)
    arranged = arrange(view.slots, order)
    _paint_slots(poster, order, arranged, view.up_next)
    whole = crowded and len(arranged.places) == len(view.slots)
    return Drawn(aside, [place for _, place in arranged.places] if whole else (), arranged.line)


def changed_places(drawn: Drawn, old: PlayerView, new: PlayerView) -> list[QRect] | None:
    """Most turns change only a few tiles of a crowd. `None` if more has to be drawn than those."""
    if not drawn.crowd or old._replace(slots=new.slots, up_next=new.up_next) != new:
        return None
    if [len(slot.members) for slot in old.slots] != [len(slot.members) for slot in new.slots]:
        return None
    tiles = zip(drawn.crowd, old.slots, new.slots, strict=False)
    return [_with_border(place) for place, was, now in tiles if was != now]


def paint_crowd(poster: Poster, drawn: Drawn, view: PlayerView) -> None:
    """The tiles alone, where they were."""
    _paint_slots(
        poster, QRect(), Arrangement(list(zip(view.slots, drawn.crowd, strict=True)), drawn.line), ""
    )


def _with_border(place: QRect) -> QRect:
    return place.adjusted(-4, -4, 4, 4)


def _paint_slots(poster: Poster, area: QRect, order: Arrangement, up_next: str) -> None:
    for slot, place in order.places:
        if not poster.wants(_with_border(place)):
            continue
        if slot.active:
            poster.box(place.adjusted(-3, -3, 3, 3), "accent_wash", "accent", 12, 3)
        else:
            poster.box(place, "panel" if all(seen.out for seen in slot.members) else "card", radius=10)
        if len(slot.members) > 1:
            _paint_mob(poster, place, slot, order.line)
        else:
            paint_person(poster, place, slot.members[0], "up next" * slot.following)
    if order.above or order.below:
        rest = [
            f"{count} {where}" for count, where in ((order.above, "earlier"), (order.below, "later")) if count
        ]
        words = " · ".join([*rest, f"up next: {up_next}"] if up_next else rest)
        poster.text(take_foot(QRect(area), FOOTNOTE), poster.words(words, 22, token="muted"))


def _paint_mob(poster: Poster, place: QRect, slot: SeenSlot, line: int) -> None:
    head = QRect(place.left() + 14, place.top(), MOB_TITLE - 18, line - GAP)
    if slot.following:
        poster.text(take_foot(head, head.height() * 2 // 5, -4), poster.words("up next", 17, token="muted"))
    title = poster.fitted(slot.title, (27, 22, 19), head.width(), True)
    if title.width > head.width() and title.height(head.width()) <= head.height() and " " in slot.title:
        poster.paragraph(head, title, LEFT)
    else:
        poster.text(head, title)
    across = chips_across(place.width())
    room = across * ((place.height() + GAP) // line)
    shown = slot.members if len(slot.members) <= room else slot.members[: room - 1]
    size = QSize((place.width() - MOB_TITLE) // min(across, max(len(shown), 4)) - 3, line - GAP - 4)
    brief = differ_in_last_word(numbered(seen.name)[0] for seen in shown)
    for index in range(min(len(slot.members), room)):
        row, column = divmod(index, across)
        chip = QRect(place.topLeft(), size).translated(
            MOB_TITLE + column * (size.width() + 3), row * line + 2
        )
        poster.box(chip, "panel", radius=8)
        if index < len(shown):
            paint_person(poster, chip, shown[index], brief=brief)
        else:
            poster.text(chip, poster.words(f"+{len(slot.members) - index} more", 22, token="muted"), CENTRE)
