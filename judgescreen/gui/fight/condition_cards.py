"""The cards of the Conditions panel."""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight.conditions import deadline, end_condition, remaining
from judgescreen.core.model.combatant import Combatant, Condition
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.basics import ENTER_KEYS, deletes
from judgescreen.gui.widgets.painter import CENTRE, RIGHT, Painter, Span, muted
from judgescreen.gui.widgets.theme import BODY, SMALL, px


class ConditionCard(Struct, frozen=True):
    who: int
    condition: int
    bearer: str
    name: str
    effect: str
    lasts: str
    clock: bool
    pips: int
    heals: bool
    others: tuple[tuple[int, int], ...] = ()
    """More bearers of the very same, as (who, condition)."""

    @property
    def note(self) -> Span:
        return Span(self.effect, SMALL, False, "danger_text") if self.clock else muted(self.effect)


def _effect(world: World, condition: Condition) -> str:
    parts = [condition.in_full]
    if source := world.scene.people.get(condition.source or 0):
        parts.append(f"by {source.label}")
    if condition.hidden:
        parts.append("hidden from players")
    return " · ".join(filter(None, parts))


def _card(world: World, who: Combatant, condition: Condition) -> ConditionCard:
    effect, lasts = _effect(world, condition), remaining(world, who, condition)
    pips = condition.duration.count if condition.duration.kind == "round_ends" else 0
    heals = who.state == "down" and world.rules.vitals(who.sheet).current <= 0
    if condition.clock and pips:
        when = deadline(world, condition)
        effect = f"{condition.clock.capitalize()} {when}" + (" unless healed" if heals else f". {effect}")
    return ConditionCard(
        who.id, condition.id, who.label, condition.name, effect, lasts, bool(condition.clock), pips, heals
    )


def _gathered(cards: list[ConditionCard]) -> list[ConditionCard]:
    """What a whole party suffers alike is one card. A clock never is."""
    alike: dict[object, list[ConditionCard]] = {}
    for card in cards:
        alike.setdefault(card.condition if card.clock else (card.name, card.effect, card.lasts), []).append(
            card
        )
    gathered = []
    for first, *rest in alike.values():
        if len(rest) < 2:
            gathered += [first, *rest]
        else:
            names = ", ".join(card.bearer for card in (first, *rest))
            others = tuple((card.who, card.condition) for card in rest)
            gathered.append(
                replace(
                    first, bearer=f"{len(rest) + 1} of them", effect=f"{names}. {first.effect}", others=others
                )
            )
    return gathered


class ConditionCards(QWidget):
    """Click a card to change it, or its cross to end it. With the cursor here: ↑ ↓, Enter and Delete."""

    opened = Signal(int, int)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.cards: list[ConditionCard] = []
        self.places: list[QRect] = []
        self._world: World | None = None
        self._cursor = 0
        self.setAccessibleName("Conditions")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def refresh(self) -> None:
        world = self.desk.world
        if world is self._world:
            return
        self._world = world
        cards = [_card(world, who, condition) for who in world.scene.fighters for condition in who.conditions]
        cards = _gathered(cards)
        cards.sort(key=lambda card: (not card.clock, card.pips if card.clock else 0))
        if cards != self.cards:
            self.cards = cards
            self._cursor = min(self._cursor, max(len(cards) - 1, 0))
            self.setAccessibleDescription(
                "; ".join(f"{card.bearer}: {card.name} {card.lasts}" for card in cards)
            )
            self._arrange()
            self.update()

    def _note_width(self, card: ConditionCard) -> int:
        return self.width() - 24 - (px(70) if card.clock else 0)

    def _arrange(self) -> None:
        self.places, top = [], 0
        for card in self.cards:
            note = card.note.height(self._note_width(card))
            height = px(34) + max(note, px(26)) + px(6) if card.clock else px(24) + note + px(6)
            self.places.append(QRect(0, top, self.width(), height))
            top += height + 5
        self.setFixedHeight(top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def button_place(self, index: int) -> QRect:
        place = self.places[index]
        if self.cards[index].clock:
            return QRect(place.right() - px(70), place.top() + px(33), px(62), px(25))
        return QRect(place.right() - px(25), place.top() + px(3), px(22), px(22))

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            for index, (card, place) in enumerate(zip(self.cards, self.places, strict=True)):
                if event.rect().intersects(place):
                    (self._paint_clock if card.clock else self._paint_card)(
                        painter, card, place, self.button_place(index)
                    )
                    if self.hasFocus() and index == self._cursor:
                        painter.box(place, border="select", weight=2)

    def _paint_card(self, painter: Painter, card: ConditionCard, place: QRect, cross: QRect) -> None:
        painter.box(place, "card")
        painter.icon(cross, "xmark", "muted", 11)
        head = QRect(12, place.top() + px(5), cross.left() - 14, px(19))
        lasts = QRect(head.center().x(), head.top(), head.width() // 2, head.height())
        head.setRight(
            head.right() - painter.text(lasts, Span(card.lasts, SMALL, False, "accent_text"), RIGHT) - 4
        )
        painter.spans(head, (Span(card.bearer, BODY, True), Span(f" · {card.name}")))
        painter.paragraph(QRect(12, place.top() + px(24), self._note_width(card), place.height()), card.note)

    def _paint_clock(self, painter: Painter, card: ConditionCard, place: QRect, button: QRect) -> None:
        painter.box(place, "danger_wash", "danger_line")
        head = QRect(12, place.top() + px(6), place.width() - 24, px(24))
        head.setRight(head.right() - painter.pips(head.adjusted(0, px(5), 0, -px(5)), card.pips) - 6)
        painter.spans(head, (Span(card.bearer, 16, True), Span(f" · {card.name}")))
        painter.paragraph(QRect(12, place.top() + px(32), self._note_width(card), place.height()), card.note)
        painter.box(button, "button", "line")
        painter.text(button, Span("Heal…" if card.heals else "End"), CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        for index, (card, place) in enumerate(zip(self.cards, self.places, strict=True)):
            if place.contains(point):
                if self.button_place(index).contains(point):
                    self._press_button(card)
                else:
                    self._open(card)
                return

    def _open(self, card: ConditionCard) -> None:
        self.desk.select([card.who, *(who for who, _ in card.others)])
        if not card.clock and not card.others:
            self.opened.emit(card.who, card.condition)

    def _press_button(self, card: ConditionCard) -> None:
        def end(play: Play) -> None:
            for bearer, condition in ((card.who, card.condition), *card.others):
                who = play.scene.who(bearer)
                for one in [one for one in who.conditions if one.id == condition]:
                    end_condition(play, who, one)

        if card.clock and card.heals:
            self.desk.select([card.who])
            self.desk.shell.commands.trigger("heal")
        else:
            self.desk.run(f"ending {card.name} on {card.bearer}", end)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(deletes(event))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.cards and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._cursor = (self._cursor + (1 if key == Qt.Key.Key_Down else -1)) % len(self.cards)
            self.update()
        elif self.cards and (key in ENTER_KEYS or deletes(event)):
            (self._open if key in ENTER_KEYS else self._press_button)(self.cards[self._cursor])
        else:
            event.ignore()
