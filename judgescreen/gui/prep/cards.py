"""The cards of the encounter editor: one for each group and each trap."""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.hazard_adapter import RESISTANCES
from judgescreen.core.engine.procedure import Option
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.encounter import Group
from judgescreen.core.model.numbers import read_number
from judgescreen.core.model.traps import MAX_FEET, MAX_WOUNDS, Poison, Trap
from judgescreen.core.prep import bestiary, encounters
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import finish_typing
from judgescreen.gui.sheet import spec as sheet_spec
from judgescreen.gui.sheet.boxes import Boxes
from judgescreen.gui.sheet.editor import SIDES
from judgescreen.gui.sheet.spec import Box
from judgescreen.gui.widgets.basics import Button, Card, Line, column, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import px
from judgescreen.hazards import traps
from judgescreen.hazards.common import DIFFICULTIES

T = TypeVar("T", bound=Struct)
Put = Callable[[str, Callable[[Any], Any]], bool]
"""Given a label and what makes the new group or trap from the old one. `None` removes it."""
_STARTS = [
    Option("hidden", "Hidden", "The players' display leaves them out until you show them"),
    Option("surprised", "Surprised", "They lose the first round"),
]


def written(box: Box, text: str, frozen: T) -> T:
    """Boxes write to attributes, which a frozen struct does not allow."""
    draft = SimpleNamespace(**asdict(frozen))
    box.write(draft, text)
    return replace(frozen, **vars(draft))


def tab_stops(card: "GroupCard | TrapCard") -> list[QWidget]:
    """The fields first, since those are what one comes for."""
    chips = [card.starts] if isinstance(card, GroupCard) else []
    return [*(box.control for box in card.boxes.boxes), *chips, *card.findChildren(Button)]


def _icon(name: str, tip: str, action: Callable[[], object]) -> Button:
    return Button("", action, look="quiet", icon=name, tip=tip)


def _group_boxes(desk: Desk) -> list[Box]:
    rules = desk.rules

    def write_count(group: Any, text: str) -> None:
        group.count = encounters.read_count(text)

    def write_health(group: Any, text: str) -> None:
        group.health = encounters.read_health(desk.world, text)
        group.roll_health = group.roll_health and not group.health

    def write_rolling(group: Any, keys: str) -> None:
        group.roll_health, group.health = bool(keys), ()

    def write_alias(group: Any, text: str) -> None:
        group.alias = clean_name(text) if text.strip() else ""

    def write_round(group: Any, text: str) -> None:
        group.arrives = read_number("The round", text, 1, 99) if text.strip() else 0

    def usual(group: Group) -> str:
        sheet = group.creature.sheet
        rolled = bestiary.rolls_health(rules, sheet, group.roll_health)
        return "rolled" if rolled else rules.vitals(sheet).text.rpartition("/")[2].strip()

    def may_roll(group: Group) -> bool:
        sheet = group.creature.sheet
        return bestiary.rolls_health(rules, sheet, True) and not bestiary.rolls_health(rules, sheet, False)

    return [
        Box("How many", lambda group: group.count, write_count, tip="A number, or dice such as 2d4"),
        Box(
            rules.health_name[0].upper() + rules.health_name[1:],
            lambda group: ", ".join(map(str, group.health)),
            write_health,
            width=84,
            hint=usual,
            tip="One figure for all, or one each: 9, 7, 12",
        ),
        Box(
            "",
            lambda group: "roll" * group.roll_health,
            write_rolling,
            "flags",
            options={"roll": "Roll"},
            shown=may_roll,
        ),
        sheet_spec.menu("Side", "side", {side: SIDES[side] for side in ("foe", "ally", "neutral")}, 98),
        Box(
            "From round",
            lambda group: str(group.arrives) if group.arrives > 1 else "",
            write_round,
            hint=lambda group: "1",
            tip="Reinforcements join at the start of this round",
        ),
        Box(
            "Players know them as",
            lambda group: group.alias,
            write_alias,
            width=140,
            hint=lambda group: group.creature.name,
        ),
    ]


class GroupCard(Card):
    def __init__(self, desk: Desk, put: Put, edit: Callable[[], object]) -> None:
        self.desk, self.put = desk, put
        self.group: Group | None = None
        self.heading, self.starts = Line(), Chips("How they start", follows=False)
        self.starts.set(_STARTS)
        self.starts.setFixedWidth(self.starts.sizeHint().width() + px(2))
        self.starts.picked.connect(self._toggle)
        self.boxes = Boxes(_group_boxes(desk), self._write)
        head = row(
            self.heading,
            self.starts,
            _icon("pen", "Edit this group's own creature", edit),
            _icon("book", "Save the creature to the bestiary", self._save),
            _icon("xmark", "Remove the group", self._remove),
            spacing=0,
        )
        inside = column(head, self.boxes, spacing=0)
        super().__init__(inside)
        inside.setContentsMargins(12, 3, 8, 9)

    def follow(self, group: Group) -> None:
        if group is self.group:
            return
        self.group, creature = group, group.creature
        summary = self.desk.rules.summary(creature.as_combatant())
        self.heading.set(Span(creature.name, 14, True), muted(f"   {summary}"))
        self.starts.set(_STARTS, [one.key for one in _STARTS if getattr(group, one.key)])
        self.boxes.follow(group)

    @property
    def _name(self) -> str:
        return self.group.creature.name if self.group else ""

    def _write(self, box: Box, text: str) -> bool:
        return self.put(f"the change to {self._name}", partial(written, box, text))

    def _toggle(self, flag: str) -> None:
        self.put(f"the change to {self._name}", lambda old: replace(old, **{flag: not getattr(old, flag)}))

    def _remove(self) -> None:
        finish_typing(self.desk)
        self.put(f"removing {self._name}", lambda old: None)

    def _save(self) -> None:
        desk, creatures = self.desk, [self.group.creature] if self.group else []
        if any(replace(one, id=0) == replace(creatures[0], id=0) for one in desk.world.library.bestiary):
            desk.say(f"{self._name} is in the bestiary already.")
        elif desk.run(f"saving {self._name}", partial(bestiary.add, creatures=creatures)):
            desk.say(f"Saved to the bestiary as {desk.world.library.bestiary[-1].name}.")


def _write_extras(trap: Any, keys: str) -> None:
    trap.heavy, trap.poison = "heavy" in keys, (trap.poison or Poison()) if "poison" in keys else None


_STEPS = dict(enumerate(DIFFICULTIES))
_WAYS = {"attack": "Its attack roll", **{one: one for one in RESISTANCES}, "nothing": "Nothing"}
_TRAP = (
    Box(
        "Name", lambda trap: trap.name, lambda trap, text: setattr(trap, "name", clean_name(text)), width=140
    ),
    sheet_spec.menu("Decided by", "avoided_by", _WAYS, 140),
    sheet_spec.menu("Difficulty", "step", _STEPS, shown=lambda trap: trap.avoided_by in RESISTANCES),
    sheet_spec.number("Bonus", "attack_bonus", -10, 30, shown=lambda trap: trap.avoided_by == "attack"),
    sheet_spec.number("Fall, ft", "depth", high=MAX_FEET),
    sheet_spec.number("Wounds", "wounds", high=MAX_WOUNDS),
    sheet_spec.menu("To spot", "spot", _STEPS),
    sheet_spec.menu("To disarm", "disarm", _STEPS),
    Box(
        "With",
        lambda trap: "poison " * bool(trap.poison) + "heavy" * trap.heavy,
        _write_extras,
        "flags",
        options={"poison": "Poison", "heavy": "Heavy Weapon"},
    ),
    sheet_spec.text("Where it is, and notes", "notes", 220),
)


class TrapCard(Card):
    """One line, until it is opened."""

    def __init__(self, desk: Desk, put: Put) -> None:
        self.desk, self.put = desk, put
        self.heading = Line()
        self.boxes = Boxes(
            _TRAP, lambda box, text: put("the change to the trap", partial(written, box, text))
        )
        edit = _icon("pen", "Edit the trap", self._toggle)
        head = row(self.heading, edit, _icon("xmark", "Remove the trap", self._remove), spacing=0)
        self.boxes.hide()
        inside = column(head, self.boxes, spacing=0)
        super().__init__(inside)
        inside.setContentsMargins(12, 4, 8, 6)

    def follow(self, trap: Trap) -> None:
        facts = " · ".join(
            filter(None, ("Trap", traps.describe(trap, self.desk.rules.hazard_adapter), trap.notes))
        )
        self.heading.set(Span(trap.name, 14, True), muted(f"   {facts}"))
        self.boxes.follow(trap)

    def _toggle(self) -> None:
        self.boxes.setVisible(self.boxes.isHidden())
        self.boxes.arrange()

    def _remove(self) -> None:
        finish_typing(self.desk)
        self.put("removing the trap", lambda old: None)
