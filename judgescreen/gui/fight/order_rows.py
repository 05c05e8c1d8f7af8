"""What a row of the initiative list holds, and how it is drawn."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage

from judgescreen.core.engine.play import World
from judgescreen.core.engine.sheet_facts import Vitals
from judgescreen.core.fight.conditions import last_round
from judgescreen.core.model.combatant import Combatant, Condition
from judgescreen.core.model.scene import Slot
from judgescreen.gui.desk.per_combatant import PerCombatant
from judgescreen.gui.desk.portraits import Likeness
from judgescreen.gui.widgets.faces import paint_face
from judgescreen.gui.widgets.painter import CENTRE, RIGHT, Painter, Span, differ_in_last_word, muted
from judgescreen.gui.widgets.theme import SMALL, colour, px, text_width

STATE_WORDS = {"down": "Down", "dead": "Dead", "fled": "Fled", "surrendered": "Surrendered"}


class Tag(NamedTuple):
    text: str
    danger: bool = False
    icon: str = ""


class Member(NamedTuple):
    id: int
    name: str
    number: int
    vitals: Vitals
    defence: str
    tags: tuple[Tag, ...]
    selected: bool
    targeted: bool
    acting: bool
    out: bool
    face: Likeness
    key: str
    """In the mob whose turn it is: the digit that picks them, or a tick once they have acted."""

    @property
    def label(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name


class Marks(NamedTuple):
    selected: list[int]
    targeted: list[int]
    """Whom T would attack: the selection, unless that is left over and makes no sense."""


class OrderRow(NamedTuple):
    slot: int
    initiative: str
    title: str
    """Only a mob has one."""
    side: str
    active: bool
    members: tuple[Member, ...]


def _condition_tag(world: World, condition: Condition) -> Tag:
    duration, text = condition.duration, condition.name
    if duration.kind == "rounds":
        text += f" {duration.count}"
    elif duration.kind == "round_ends" and world.fight.round:
        text += f" · round {last_round(world, condition)}"
    return Tag(text, condition.danger or bool(condition.clock), "eye-slash" if condition.hidden else "")


def _tags(world: World, who: Combatant) -> tuple[Tag, ...]:
    tags = [_condition_tag(world, condition) for condition in who.conditions]
    if who.out or (who.state == "down" and not tags):
        tags.insert(0, Tag(STATE_WORDS[who.state], who.state in ("down", "dead")))
    tags += map(Tag, world.rules.badges(who))
    if world.fight.round <= 1 and world.fight.seats[who.id].surprised:
        tags.append(Tag("Surprised"))
    if (note := world.fight.seats[who.id].waiting) is not None and who.state == "up":
        tags.insert(0, Tag(f"Waits: {note}" if note else "Waits", icon="pause"))
    if world.fight.interrupted is not None and who.id == world.fight.actor:
        tags.insert(0, Tag("Acts now", icon="bolt"))
    if who.hidden:
        tags.insert(0, Tag("Hidden", icon="eye-slash"))
    elif who.seen_as and not who.alias and who.public_label != who.label:
        tags.append(Tag(f"Seen as {who.public_label}", icon="eye"))
    return tuple(tags)


def _key(world: World, slot: Slot, who: Combatant) -> str:
    position = slot.members.index(who.id) + 1
    return "✓" if world.rules.has_acted(world, who) else str(position) if position <= 9 else ""


def member_of(world: World, who: Combatant, face: Likeness) -> Member:
    """A combatant as the order shows them, with no mark of selection or turn."""
    vitals, defence = world.rules.vitals(who.sheet), world.rules.defence(who)
    return Member(
        who.id,
        who.name,
        who.number,
        vitals,
        defence,
        _tags(world, who),
        False,
        False,
        False,
        who.out,
        face,
        "",
    )


def order_row(
    world: World, slot: Slot, shown: list[Combatant], marks: Marks, known: PerCombatant[Member]
) -> OrderRow:
    fight = world.scene.fight
    active, seen = slot.id == fight.active, []
    for who in shown:
        member, selected, targeted = known.of(who), who.id in marks.selected, who.id in marks.targeted
        if active or selected or targeted:
            key = _key(world, slot, who) if active else ""
            member = member._replace(
                selected=selected, targeted=targeted, acting=who.id == fight.actor, key=key
            )
        seen.append(member)
    initiative = "–" if slot.initiative is None else str(slot.initiative).replace("-", "−")
    title = slot.title if len(slot.members) > 1 else ""
    return OrderRow(slot.id, initiative, title, shown[0].side, active, tuple(seen))


def as_marching_order(rows: list[OrderRow]) -> list[OrderRow]:
    """The rows as the line of march, with a front and a rear, which is what they are between fights."""
    ends = {0: "Front", len(rows) - 1: "Rear"} if len(rows) > 1 else {}
    marked = []
    for index, row in enumerate(rows):
        if index in ends and row.title:
            row = row._replace(title=f"{row.title} · {ends[index].lower()}")
        elif index in ends:
            member = row.members[0]
            row = row._replace(members=(member._replace(tags=(Tag(ends[index]), *member.tags)),))
        marked.append(row._replace(initiative=""))
    return marked


def in_words(row: OrderRow) -> str:
    """The row as a screen reader says it."""
    members = (
        ", ".join([one.label, one.vitals.text, one.defence, *(tag.text for tag in one.tags)])
        for one in row.members
    )
    head = ", ".join(filter(None, ("Acting now" * row.active, row.initiative.strip("–"), row.title)))
    return ". ".join(filter(None, (head, *members)))


def number_place(place: QRect) -> QRect:
    return QRect(place.left() + px(22), place.top(), px(30), place.height())


def health_place(place: QRect) -> QRect:
    width = px(66 if place.width() >= px(330) else 40)
    return QRect(place.right() - px(50) - width, place.top(), width, place.height())


def _chip_grid(width: int) -> tuple[int, int]:
    """Columns, and the width of each."""
    room = width - px(14)
    columns = max(room // px(74), 1)
    return columns, room // columns


def row_height(row: OrderRow, width: int, compact: bool) -> int:
    if row.title:
        return px(23) + -(-len(row.members) // _chip_grid(width)[0]) * px(33) + 2
    return px(32 if compact and not row.members[0].tags else 47)


def member_places(row: OrderRow, place: QRect) -> list[QRect]:
    if not row.title:
        return [place]
    columns, width = _chip_grid(place.width())
    return [
        QRect(
            place.left() + px(10) + i % columns * width,
            place.top() + px(22) + i // columns * px(33),
            width - 3,
            px(31),
        )
        for i in range(len(row.members))
    ]


def picture_of(row: OrderRow, size: tuple[int, int], density: float) -> QImage:
    image = QImage(QSize(*size) * density, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(density)
    with Painter(image) as painter:
        _paint_row(painter, row, QRect(0, 0, *size))
    return image


def _paint_row(painter: Painter, row: OrderRow, place: QRect) -> None:
    selected = not row.title and row.members[0].selected
    painter.qt.fillRect(place, colour("accent_wash" if row.active else "select_wash" if selected else "card"))
    painter.qt.fillRect(place.left(), place.top(), 4, place.height(), colour(row.side))
    head = QRect(place.left(), place.top(), place.width(), px(23)) if row.title else place
    handle = QRect(place.left() + px(7), head.top(), px(15), head.height())
    painter.icon(
        handle, "play" if row.active else "ellipsis-vertical", "accent_text" if row.active else "muted", 12
    )
    painter.text(number_place(head), Span(row.initiative, 15 if row.title else 17, True), RIGHT)
    if row.title:
        _paint_mob(painter, row, place, head)
    else:
        _paint_single(painter, row.members[0], place)
    if row.active:
        painter.box(place, border="accent", radius=0)
    if selected:
        painter.box(
            place.adjusted(1, 1, -1, -1) if row.active else place, border="select", radius=0, weight=2
        )


def _paint_name(painter: Painter, line: QRect, member: Member, look: Span, brief: bool = False) -> int:
    return painter.numbered(line, look._replace(text=member.name), str(member.number or ""), brief)


def _paint_single(painter: Painter, member: Member, place: QRect) -> None:
    health = health_place(place)
    left, middle = place.left() + px(61), place.center().y()
    if place.width() >= px(300):
        paint_face(painter, QRect(left - px(4), middle - px(12), px(26), px(26)), *member.face)
        left += px(27)
    words = QRect(left, place.top(), health.left() - left - 6, place.height())
    name = words.adjusted(0, px(3), 0, -px(23)) if member.tags else words
    if member.targeted:
        name.setRight(name.right() - px(18))
    used = _paint_name(painter, name, member, Span("", 13.5, True, "muted" if member.out else "text"))
    if member.targeted:
        painter.icon(
            QRect(left + used + px(4), name.top(), px(14), name.height()), "crosshairs", "select", 12
        )
    if member.tags:
        _paint_tags(
            painter, member.tags, QRect(left, place.bottom() - px(22), place.right() - left - px(6), px(19))
        )
    top = place.top() + px(2) if member.tags else middle - px(12)
    token = "bad" if member.vitals.current <= 0 else "text"
    painter.text(
        QRect(health.right() - px(76), top, px(77), px(15)),
        Span(member.vitals.text, SMALL, False, token),
        RIGHT,
    )
    painter.bar(QRect(health.left(), top + px(16), health.width(), px(4)), member.vitals.share)
    painter.text(
        QRect(health.right(), top, place.right() - health.right() - px(6), px(22)),
        muted(member.defence),
        RIGHT,
    )


def _paint_tags(painter: Painter, tags: tuple[Tag, ...], line: QRect) -> None:
    x = line.left()
    for index, tag in enumerate(tags):
        icon = px(16) if tag.icon else 0
        width = text_width(tag.text, 11.5) + px(14) + icon
        more = px(30) if index + 1 < len(tags) else 0
        if index and x + width + more > line.right():
            painter.pill(QRect(x, line.top(), px(27), line.height()), Span(f"+{len(tags) - index}", 11.5))
            return
        pill = QRect(x, line.top(), min(width, line.right() - x - more), line.height())
        token = "danger_text" if tag.danger else "text"
        painter.capsule(pill, "danger_chip" if tag.danger else "chip")
        if tag.icon:
            painter.icon(QRect(x + px(6), line.top(), px(14), line.height()), tag.icon, token, 10)
        painter.text(pill.adjusted(icon + 4, 0, -4, 0), Span(tag.text, 11.5, False, token), CENTRE)
        x = pill.right() + px(4)


def _paint_mob(painter: Painter, row: OrderRow, place: QRect, head: QRect) -> None:
    words = head.adjusted(px(61), 0, -px(8), 0)
    standing = sum(not member.out for member in row.members)
    words.setRight(
        words.right() - painter.text(words, muted(f"{standing} left" if standing else "", 11), RIGHT) - 6
    )
    painter.text(words, Span(row.title, 13, True))
    brief = differ_in_last_word(member.name for member in row.members)
    for member, chip in zip(row.members, member_places(row, place), strict=True):
        _paint_chip(painter, member, chip, brief)


def _paint_chip(painter: Painter, member: Member, chip: QRect, brief: bool) -> None:
    border = "select" if member.selected else "accent" if member.acting else ""
    painter.box(chip, "select_wash" if member.selected else "panel", border, 5, 2)
    inside = chip.adjusted(px(5), px(1), -px(5), -px(2))
    top, bottom = inside.adjusted(0, 0, 0, -px(13)), inside.adjusted(0, px(14), 0, 0)
    token = "muted" if member.out else "accent_text" if member.acting else "text"
    _paint_name(painter, top, member, Span("", 11.5, True, token), brief)
    figures = Span(
        member.vitals.text.replace(" ", ""), 11, False, "bad" if member.vitals.current <= 0 else "text"
    )
    used = painter.text(bottom, figures, RIGHT)
    x = bottom.left() + (
        painter.text(bottom, Span(member.key, 11, True, "accent_text")) + 3 if member.key else 0
    )
    if member.tags:
        tag = member.tags[0]
        painter.icon(
            QRect(x, bottom.top(), px(11), bottom.height()),
            tag.icon or "triangle-exclamation",
            "bad" if tag.danger else "accent_text",
            9,
        )
        x += px(14)
    if bottom.right() - used - x > px(8):
        painter.bar(
            QRect(x, bottom.center().y() - 1, bottom.right() - used - x - 2, px(4)), member.vitals.share
        )
