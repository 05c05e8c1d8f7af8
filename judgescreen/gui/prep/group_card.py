"""A group of creatures on a room's page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.encounter import Group
from judgescreen.core.model.numbers import read_number
from judgescreen.core.model.words import cut_short
from judgescreen.core.prep import bestiary, encounters
from judgescreen.formats import record_format
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import finish_typing
from judgescreen.gui.desk.portraits import Likeness, likeness
from judgescreen.gui.desk.power_text import LONGEST_SHOWN, power_stretches
from judgescreen.gui.prep.cards import Put, icon_button, written
from judgescreen.gui.sheet import spec as sheet_spec
from judgescreen.gui.sheet.boxes import Boxes
from judgescreen.gui.sheet.editor import SIDES
from judgescreen.gui.sheet.spec import Box
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Line, Text, column, holder, plain_tip, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.faces import paint_face
from judgescreen.gui.widgets.marked_text import MarkedText
from judgescreen.gui.widgets.painter import Painter, Span, muted
from judgescreen.gui.widgets.theme import px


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
    acts = f"Act {figures['Act']}" if figures.get("Act", "d20") != "d20" else ""
    vitals = f"{unit} rolled" if rolled else f"{health} {unit}{each}"
    return " · ".join(filter(None, (rules.summary(who), vitals, attacks, acts, saves)))


def _marks(group: Group) -> list[Option]:
    alias = cut_short(group.alias, 24)
    marks = (
        "hidden" * group.hidden,
        "surprised" * group.surprised,
        f"from round {group.arrives}" * (group.arrives > 1),
        group.side * (group.side != "foe"),
        f"as “{alias}”" * bool(group.alias),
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
