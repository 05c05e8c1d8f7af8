"""The sheet of a group's own creature, which is not the bestiary's."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.play import Rule
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.encounter import Creature, Group
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.prep.cards import written
from judgescreen.gui.sheet import spec as sheet_spec
from judgescreen.gui.sheet.boxes import Boxes
from judgescreen.gui.sheet.games import SHEETS
from judgescreen.gui.sheet.part import Change, SheetPart
from judgescreen.gui.sheet.spec import Box
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Line, column, row, scrolling
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY

_IDENTITY = (
    Box("Name", lambda one: one.name, lambda one, text: setattr(one, "name", clean_name(text)), width=150),
    sheet_spec.long_text("Notes, for your eyes only", "notes"),
)


class GroupSheet(QWidget):
    def __init__(
        self,
        desk: Desk,
        replacing: Callable[[Callable[[Group], Group]], Rule],
        done: Callable[[], object],
    ) -> None:
        super().__init__()
        self.desk, self.replacing = desk, replacing
        self.creature: Creature | None = None
        self.heading = Line()
        self.identity = Boxes(_IDENTITY, self._write)
        self.parts = [SheetPart(desk, spec, self._edit) for spec in SHEETS[desk.rules.key]]
        self.setLayout(
            column(
                row(self.heading, Button("Back to the room", done, key="Esc")),
                Line(muted("Changes here are for this group alone. The bestiary keeps its own.")),
                scrolling(column(Card(column(self.identity)), *self.parts, STRETCH)),
            )
        )

    def follow(self, creature: Creature) -> None:
        if creature is self.creature:
            return
        self.creature = creature
        summary = self.desk.rules.summary(creature.as_combatant())
        self.heading.set(Span(creature.name, 18, True), muted(f"   {summary}", BODY))
        self.identity.follow(creature)
        for part in self.parts:
            part.follow(creature.sheet)

    def _write(self, box: Box, text: str) -> bool:
        def change(group: Group) -> Group:
            return replace(group, creature=written(box, text, group.creature))

        if box.kind == "long":
            return self.desk.write_note(self.replacing(change))
        return self.desk.run("the change to the group's creature", self.replacing(change))

    def _edit(self, what: str, change: Change, typing: bool) -> bool:
        def changed(group: Group) -> Group:
            sheet = self.desk.rules.copy_sheet(group.creature.sheet)
            change(sheet)
            self.desk.rules.check_sheet(sheet)
            return replace(group, creature=replace(group.creature, sheet=sheet))

        run = self.desk.type_into if typing else self.desk.run
        return run(f"the change to the group's creature ({what.partition(',')[0]})", self.replacing(changed))
