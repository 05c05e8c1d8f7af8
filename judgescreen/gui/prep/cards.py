"""The cards of a room's page: one for each group, trap and picture."""

from collections.abc import Callable, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.hazard_adapter import RESISTANCES
from judgescreen.core.engine.procedure import Option
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.encounter import Group
from judgescreen.core.model.numbers import read_number
from judgescreen.core.model.traps import MAX_FEET, MAX_WOUNDS, Poison, Trap
from judgescreen.core.prep import bestiary, encounters
from judgescreen.formats import record_format
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import finish_typing
from judgescreen.gui.desk.pictures import Thumbnail
from judgescreen.gui.desk.portraits import Likeness, likeness
from judgescreen.gui.desk.power_text import LONGEST_SHOWN, power_stretches
from judgescreen.gui.sheet import spec as sheet_spec
from judgescreen.gui.sheet.boxes import Boxes
from judgescreen.gui.sheet.editor import SIDES
from judgescreen.gui.sheet.spec import Box
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Line, Text, column, holder, plain_tip, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.faces import paint_face
from judgescreen.gui.widgets.marked_text import MarkedText
from judgescreen.gui.widgets.page_text import PageEdit, PageEntry
from judgescreen.gui.widgets.painter import Painter, Span, muted
from judgescreen.gui.widgets.theme import SMALL, px
from judgescreen.hazards import traps
from judgescreen.hazards.common import DIFFICULTIES
from judgescreen.hazards.trap_forms import EXAMPLE
from judgescreen.storage.pictures import picture_path

T = TypeVar("T", bound=Struct)
Put = Callable[[str, Callable[[Any], Any]], bool]
"""Given a label and what makes the new group or trap from the old one. `None` removes it."""
RETYPED_TRAP = "the trap's sentence"
"""It is reported as it is typed, and is one step to undo."""


def written(box: Box, text: str, frozen: T) -> T:
    """Boxes write to attributes, which a frozen struct does not allow."""
    draft = SimpleNamespace(**asdict(frozen))
    box.write(draft, text)
    return replace(frozen, **vars(draft))


def tab_stops(card: QWidget) -> list[QWidget]:
    """The fields first, since those are what one comes for."""
    parts = [
        one
        for one in card.findChildren(QWidget)
        if one.focusPolicy() & Qt.FocusPolicy.TabFocus and one.window() is card.window()
    ]
    return sorted(parts, key=lambda one: (isinstance(one, Button), one.accessibleName() != "How many"))


def icon_button(name: str, tip: str, action: Callable[[], object]) -> Button:
    return Button("", action, look="quiet", icon=name, tip=tip)


class Deck(QWidget):
    """A card for each of some things. Spare cards are kept, hidden, for the next room."""

    def __init__(self, make: Callable[[int], Any]) -> None:
        super().__init__()
        self.cards: list[Any] = []
        self._make, self._column = make, column()
        self.setLayout(self._column)

    def deal(self, things: Sequence[Any]) -> bool:
        """Says whether that took new cards."""
        had = len(self.cards)
        for index in range(had, len(things)):
            self.cards.append(self._make(index))
            self._column.addWidget(self.cards[-1])
        for index, card in enumerate(self.cards):
            card.setVisible(index < len(things))
            if index < len(things):
                card.follow(things[index])
        self.setVisible(bool(things))
        return len(self.cards) > had


def _group_boxes(desk: Desk) -> list[Box]:
    rules = desk.rules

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
        sheet_spec.flags("They start", {"hidden": "Hidden", "surprised": "Surprised"}),
    ]


def _figures(desk: Desk, group: Group) -> str:
    """`AC 15 · 9 hp each · claw +6 (1d6)`."""
    rules, who = desk.rules, group.creature.as_combatant()
    rolled = not group.health and bestiary.rolls_health(rules, who.sheet, group.roll_health)
    health = ", ".join(f"{rules.health_prefix}{one}" for one in group.health) or rules.full_health(who.sheet)
    each = " each" * (group.count != "1" and len(group.health) < 2)
    unit = "hp" if rules.health_name == "hit points" else rules.health_name
    figures = {column.title: column.read(who) for column in rules.columns}
    attacks = record_format(rules).attacks_in_full(who) or figures.get("Attack", "")
    saves = ", ".join(f"{title} {figures[title]}" for title in ("Fort", "Ref", "Will") if title in figures)
    return " · ".join(
        filter(
            None,
            (rules.summary(who), f"{unit} rolled" if rolled else f"{health} {unit}{each}", attacks, saves),
        )
    )


def _marks(group: Group) -> list[Option]:
    marks = (
        "hidden" * group.hidden,
        "surprised" * group.surprised,
        f"from round {group.arrives}" * (group.arrives > 1),
        group.side * (group.side != "foe"),
        f"as “{group.alias[:18]}”" * bool(group.alias),
    )
    return [Option(words, words) for words in marks if words]


class _Face(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._likeness: Likeness | None = None
        self.setFixedSize(px(30), px(30))

    def follow(self, seen: Likeness) -> None:
        self._likeness = seen
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._likeness:
            with Painter(self) as painter:
                paint_face(painter, self.rect(), *self._likeness)


class GroupCard(Card):
    """A stat block. What is seldom changed is folded away, and shown as chips once it is set."""

    def __init__(self, desk: Desk, put: Put, edit: Callable[[], object]) -> None:
        self.desk, self.put = desk, put
        self.group: Group | None = None
        self.heading, self.figures, self.notes = Line(hugs=True), Text(), Text()
        self.face, self.count = _Face(), Entry("How many")
        self.count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.count.setToolTip(plain_tip("How many: a number, or dice such as 2d4"))
        self.count.textChanged.connect(lambda text: self.count.setFixedWidth(Span(text[:9]).width + px(24)))
        self.count.editingFinished.connect(self._counted)
        self.marks = Chips("How they start", follows=False)
        self.marks.picked.connect(self._unfold)
        self.powers = MarkedText("Special abilities")
        self.boxes = Boxes(_group_boxes(desk), self._write)
        keeping = row(
            Button("Save the creature to the bestiary", self._save, look="quiet", icon="book"), STRETCH
        )
        self.options = holder(column(self.boxes, keeping, spacing=2))
        self.options.hide()
        buttons = (
            icon_button("pen", "Edit this group's own creature", edit),
            icon_button(
                "ellipsis",
                f"Options: {desk.rules.health_name}, side, hiding and reinforcements",
                self._unfold,
            ),
            icon_button("xmark", "Remove the group", self._remove),
        )
        head = row(self.face, self.heading, self.count, self.marks, row(*buttons, spacing=0))
        super().__init__(
            inside := column(head, self.figures, self.powers, self.notes, self.options, spacing=2)
        )
        inside.setContentsMargins(12, 6, 6, 8)

    def follow(self, group: Group) -> None:
        if group is self.group:
            return
        self.group, creature = group, group.creature
        self.face.follow(likeness(self.desk, replace(creature.as_combatant(), side=group.side)))
        self.heading.set(Span(creature.name, 15, True))
        self.count.show_text(group.count)
        self.count.mark_wrong(False)
        self.marks.set(_marks(group))
        self.figures.set(muted(_figures(self.desk, group)))
        powers = power_stretches(self.desk.rules, creature.sheet, self._change_sheet)
        self.powers.set([powers])
        self.powers.setVisible(bool(powers))
        self.notes.set(muted(" ".join(creature.notes[:LONGEST_SHOWN].split())))
        self.boxes.follow(group)

    def _unfold(self) -> None:
        self.options.setVisible(self.options.isHidden())
        self.boxes.arrange()

    def _counted(self) -> None:
        if self.count.isModified():
            self.count.setModified(False)
            typed = self.count.text()
            taken = self.put(
                f"the number of {self._name}", lambda old: replace(old, count=encounters.read_count(typed))
            )
            self.count.mark_wrong(not taken)

    def _change_sheet(self, label: str, change: Callable[[Any], None]) -> None:
        def changed(group: Group) -> Group:
            change(sheet := self.desk.rules.copy_sheet(group.creature.sheet))
            return replace(group, creature=replace(group.creature, sheet=sheet))

        self.put(label, changed)

    @property
    def _name(self) -> str:
        return self.group.creature.name if self.group else ""

    def _write(self, box: Box, text: str) -> bool:
        return self.put(f"the change to {self._name}", partial(written, box, text))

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
    """A trap that is a sentence is edited as one. Any other has its figures, folded away."""

    def __init__(self, desk: Desk, put: Put) -> None:
        self.desk, self.put = desk, put
        self.name, self.sentence = (
            PageEntry("Name of the trap", "", 14),
            PageEdit("What the trap does", EXAMPLE),
        )
        self.name.editingFinished.connect(self._renamed)
        self.sentence.written.connect(self._rewritten)
        self.reading = Text()
        self.boxes = Boxes(
            _TRAP, lambda box, text: put("the change to the trap", partial(written, box, text))
        )
        self.boxes.hide()
        self.edit = icon_button("pen", "Edit the trap", self._toggle)
        remove = icon_button("xmark", "Remove the trap", self._remove)
        head = row(Line(muted("TRAP  ", 11.5), hugs=True), self.name, self.edit, remove, spacing=0)
        super().__init__(inside := column(head, self.sentence, self.reading, self.boxes, spacing=0))
        inside.setContentsMargins(12, 4, 6, 8)

    def follow(self, trap: Trap) -> None:
        adapter = self.desk.rules.hazard_adapter
        is_written, read, words = (
            traps.is_written(trap, adapter),
            adapter.read_trap(trap),
            traps.describe(trap, adapter),
        )
        self.name.show_text(trap.name)
        self.sentence.setVisible(is_written)
        self.edit.setVisible(not is_written)
        if is_written:
            self.boxes.hide()
            if not self.sentence.hasFocus():
                self.sentence.show_text(words)
        runs = read.reading if read else ""
        yours = "; ".join(read.left_to_judge) if read and runs else "all of it" * is_written
        self.reading.set(
            Span("" if is_written else words),
            Span(runs and f"Runs as: {runs}", SMALL, False, "good"),
            Span(yours and f"Yours to rule on: {yours}", SMALL, False, "accent_text"),
            muted(trap.notes),
        )
        self.boxes.follow(trap)

    def _renamed(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            name = self.name.text()
            self.put("the trap's name", lambda old: replace(old, name=clean_name(name)))

    def _rewritten(self, text: str) -> None:
        self.put(RETYPED_TRAP, lambda old: replace(old, text=" ".join(text.split()) or old.text))

    def _toggle(self) -> None:
        self.boxes.setVisible(self.boxes.isHidden())
        self.boxes.arrange()

    def _remove(self) -> None:
        finish_typing(self.desk)
        self.put("removing the trap", lambda old: None)


class PictureCard(Card):
    def __init__(self, desk: Desk, put: Put) -> None:
        self.desk, self.thumbnail, self.name = desk, Thumbnail(), Line()
        remove = icon_button(
            "xmark", "Remove the picture", lambda: put("removing the picture", lambda old: None)
        )
        super().__init__(inside := row(self.thumbnail, self.name, remove))
        inside.setContentsMargins(12, 4, 6, 4)

    def follow(self, name: str) -> None:
        self.thumbnail.show_file(path := picture_path(self.desk.path, name))
        self.name.set(muted(path.name) if path.is_file() else Span(f"Missing: {name}", SMALL, False, "bad"))
