"""The turn order, the clocks and the last roll, as the players see them."""

from PySide6.QtCore import QRect

from judgescreen.core.model.words import plural
from judgescreen.gui.players.poster import Poster
from judgescreen.gui.widgets.painter import CENTRE, LEFT, RIGHT, differ_in_last_word
from judgescreen.gui.widgets.theme import TONES, colour
from judgescreen.player_view import PlayerView, Seen, SeenClock, SeenRoll, SeenSlot

GAP = 8
MOB_COLUMNS = 6
MOB_LINE = 54
MOB_MOST = 24


def paint_order(poster: Poster, page: QRect, view: PlayerView) -> None:
    poster.text(QRect(page.left(), page.top(), page.width(), 64), poster.words(view.heading, 44, True))
    body = page.adjusted(0, 80, 0, 0)
    # Mobs need the width more than the clocks do.
    width = 290 if any(len(slot.members) > 1 for slot in view.slots) else 430
    _paint_slots(poster, body.adjusted(0, 0, -width - 26, 0), view.slots)
    _paint_aside(poster, QRect(body.right() - width + 1, body.top(), width, body.height()), view)


def _height(slot: SeenSlot, single: int) -> int:
    if len(slot.members) > 1:
        return 4 + -(-min(len(slot.members), MOB_MOST) // MOB_COLUMNS) * MOB_LINE
    return single + (20 if slot.active else 0)


def rows_in_view(slots: tuple[SeenSlot, ...], room: int) -> tuple[int, int, int]:
    """The first slot shown, one past the last, and a single row's height. The turn is always among them."""
    for single in (70, 60, 52):
        heights = [_height(slot, single) + GAP for slot in slots]
        if sum(heights) - GAP <= room:
            return 0, len(slots), single
    room -= 34
    first = next((index for index, slot in enumerate(slots) if slot.active), 0)
    if first and sum(heights[first - 1 : first + 2]) <= room:
        first -= 1
    last = first + 1
    while last < len(slots) and sum(heights[first : last + 1]) <= room:
        last += 1
    while last == len(slots) and first and sum(heights[first - 1 : last]) <= room:
        first -= 1
    return first, last, single


def _paint_slots(poster: Poster, area: QRect, slots: tuple[SeenSlot, ...]) -> None:
    first, last, single = rows_in_view(slots, area.height())
    top = area.top()
    for slot in slots[first:last]:
        place = QRect(area.left(), top, area.width(), _height(slot, single))
        poster.qt.fillRect(place, colour("accent_wash" if slot.active else "card"))
        poster.qt.fillRect(QRect(place.left(), top, 10, place.height()), colour(slot.side))
        if slot.active:
            poster.box(place.adjusted(-3, -3, 3, 3), border="accent", radius=6, weight=3)
        if len(slot.members) > 1:
            _paint_mob(poster, place, slot)
        else:
            _paint_single(poster, place, slot.members[0], slot.active, 30 if single > 60 else 27)
        top = place.bottom() + 1 + GAP
    rest = [f"{count} {where}" for count, where in ((first, "above"), (len(slots) - last, "below")) if count]
    poster.text(QRect(area.left(), top, area.width(), 30), poster.words(" · ".join(rest), 22, token="muted"))


def _marker(poster: Poster, line: QRect) -> None:
    poster.icon(QRect(line.left(), line.top(), 36, line.height()), "play", "accent_text", poster.size_for(32))
    line.setLeft(line.left() + 48)


def _health(seen: Seen) -> str:
    return TONES[seen.tone] if seen.tone != "plain" or any(c.isdigit() for c in seen.health) else "muted"


def _paint_single(poster: Poster, place: QRect, seen: Seen, active: bool, size: int) -> None:
    line = place.adjusted(32, 0, -22, 0)
    if active:
        _marker(poster, line)
    line.setRight(
        line.right() - poster.text(line, poster.words(seen.health, 26, token=_health(seen)), RIGHT) - 16
    )
    name = line.adjusted(0, 0, -130 if seen.conditions else 0, 0)
    x = line.left() + poster.text(name, poster.words(seen.name, size + (8 if active else 0), True)) + 14
    for index, (condition, danger) in enumerate(seen.conditions):
        words = poster.words(condition, 22, token="danger_text" if danger else "text")
        left = len(seen.conditions) - index
        if index and x + words.width + 28 + (64 if left > 1 else 0) > line.right():
            poster.pill(QRect(x, line.center().y() - 17, 56, 34), poster.words(f"+{left}", 22))
            return
        width = min(words.width + 28, line.right() - x - (64 if left > 1 else 0))
        poster.pill(QRect(x, line.center().y() - 17, width, 34), words, "danger_chip" if danger else "chip")
        x += width + 8


def _paint_mob(poster: Poster, place: QRect, slot: SeenSlot) -> None:
    head = QRect(place.left() + 20, place.top(), 158, MOB_LINE + 4)
    if len(slot.members) > MOB_MOST:
        poster.text(
            head.translated(0, MOB_LINE),
            poster.words(f"+{len(slot.members) - MOB_MOST} more", 22, token="muted"),
        )
    if slot.active:
        poster.icon(
            QRect(head.left(), head.top(), 22, head.height()), "play", "accent_text", poster.size_for(22)
        )
        head.setLeft(head.left() + 28)
    title = poster.words(slot.title, 27, True)
    if title.width > head.width():
        title = poster.words(slot.title, 21, True)
    if title.width > head.width() and " " in slot.title and title.height(head.width()) <= head.height():
        poster.paragraph(head, title, LEFT)
    else:
        poster.text(head, title)
    brief = differ_in_last_word(_numbered(seen.name)[0] for seen in slot.members)
    width = (place.right() - head.right() - 2) // min(max(len(slot.members), 4), MOB_COLUMNS)
    for index, seen in enumerate(slot.members[:MOB_MOST]):
        line, column = divmod(index, MOB_COLUMNS)
        chip = QRect(
            head.right() + 4 + column * width, place.top() + 4 + line * MOB_LINE, width - 5, MOB_LINE - 4
        )
        _paint_member(poster, chip, seen, brief)


def _numbered(name: str) -> tuple[str, str]:
    stem, _, number = name.rpartition(" ")
    return (stem, number) if number.isdecimal() else (name, "")


def _paint_member(poster: Poster, chip: QRect, seen: Seen, brief: bool) -> None:
    poster.qt.fillRect(chip, colour("panel"))
    line, foot = chip.adjusted(7, 1, -4, -23), chip.adjusted(7, 24, -6, -1)
    stem, number = _numbered(seen.name)
    poster.numbered(line, poster.words(stem, 20, True), number, brief)
    if not seen.conditions or _health(seen) != "muted":
        foot.setLeft(foot.left() + poster.text(foot, poster.words(seen.health, 19, token=_health(seen))) + 8)
    conditions = ", ".join(name for name, _ in seen.conditions)
    poster.text(foot, poster.words(conditions, 18, token="accent_text"), RIGHT)


def _paint_aside(poster: Poster, area: QRect, view: PlayerView) -> None:
    """Clocks come first, and push the rest out if they need the room."""
    top, tall = area.top(), len(view.clocks) <= 2
    for index, clock in enumerate(view.clocks):
        place = QRect(area.left(), top, area.width(), 122 if tall else 76)
        if place.bottom() > area.bottom() - 30 and index:
            poster.text(
                QRect(area.left(), top, area.width(), 28),
                poster.words(f"and {len(view.clocks) - index} more", 22, token="bad"),
                CENTRE,
            )
            return
        _paint_clock(poster, place, clock, tall)
        top = place.bottom() + (16 if tall else GAP)
    if view.up_next and top + 106 <= area.bottom():
        place = QRect(area.left(), top, area.width(), 106)
        poster.box(place, "card", radius=8)
        poster.text(place.adjusted(26, 16, -26, -56), poster.words("Up next", 24, token="muted"))
        poster.text(place.adjusted(26, 46, -26, -18), poster.words(view.up_next, 30, True))
        top = place.bottom() + 16
    if view.roll and top + 160 <= area.bottom():
        _paint_roll(poster, QRect(area.left(), top, area.width(), 160), view.roll)
        top += 160 + 16
    _paint_toll(poster, QRect(area.left() + 4, top, area.width() - 8, area.bottom() - top), view)


def _paint_toll(poster: Poster, place: QRect, view: PlayerView) -> None:
    beaten = f"{plural(view.beaten, 'foe')} beaten" if view.beaten else ""
    fallen = f"Fallen: {', '.join(view.fallen)}" if view.fallen else ""
    for text, token in ((fallen, "bad"), (beaten, "muted")):
        sizes = (poster.words(text, size, token == "bad", token) for size in (26, 22, 18))
        if words := next((one for one in sizes if 0 < one.height(place.width()) <= place.height()), None):
            poster.paragraph(place, words)
            place.setTop(place.top() + words.height(place.width()) + 8)


def _paint_clock(poster: Poster, place: QRect, clock: SeenClock, tall: bool) -> None:
    poster.box(place, "danger_wash", "danger_line", 8, 2)
    head = QRect(place.left() + 26, place.top() + (18 if tall else 5), place.width() - 52, 48 if tall else 36)
    head.setRight(
        head.right()
        - poster.pips(QRect(head.left(), head.center().y() - 13, head.width(), 26), clock.rounds)
        - 10
    )
    poster.text(head, poster.words(clock.name, 38 if tall else 28, True))
    poster.text(
        QRect(head.left(), head.bottom(), place.width() - 52, 38 if tall else 30),
        poster.words(clock.text, 26 if tall else 23, token="danger_text"),
    )


def _paint_roll(poster: Poster, place: QRect, roll: SeenRoll) -> None:
    poster.box(place, "card", radius=8)
    words = poster.words(roll.text, 24, token="muted")
    if words.width > place.width() - 52:
        words = poster.words(roll.text, 20, token="muted")
    poster.paragraph(place.adjusted(26, 8, -20, -102), words, LEFT)
    total = poster.words(f"{roll.total} ".replace("-", "−"), 72, True)
    poster.spans(
        place.adjusted(26, 52, -20, -14), (total, poster.words(roll.verdict, 30, True, TONES[roll.tone]))
    )
