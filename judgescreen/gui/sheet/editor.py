"""The Sheet panel: one editor for any game's combatants and creatures, built from that game's description."""

from collections.abc import Callable
from functools import partial

from judgescreen.core.engine.play import Play
from judgescreen.core.model.encounter import Creature
from judgescreen.core.prep import sheets
from judgescreen.core.prep.sheets import Subject
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.desk.portraits import FaceButton
from judgescreen.gui.sheet import spec as sheet_spec
from judgescreen.gui.sheet.boxes import Boxes
from judgescreen.gui.sheet.games import SHEETS
from judgescreen.gui.sheet.part import Change, SheetPart
from judgescreen.gui.sheet.spec import Box
from judgescreen.gui.widgets.basics import (
    Button,
    Card,
    Line,
    Text,
    chain_tabs,
    column,
    row,
    scrolling,
)
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY

SIDES = {"party": "Party", "ally": "Ally", "neutral": "Neutral", "foe": "Foe"}

_NAME = sheet_spec.text("Name", "name", 136)
_NOTES = sheet_spec.long_text("Notes, for your eyes only", "notes")
_COMBATANT = (
    _NAME,
    sheet_spec.text("Player", "player", 84),
    sheet_spec.menu("Side", "side", SIDES, 84),
    sheet_spec.text("Players know them as", "alias", 130, hint=lambda who: who.name),
    *sheet_spec.rare(
        sheet_spec.words("Tags", "tags", 120, shown=lambda who: who.pc),
        sheet_spec.flags("", {"pc": "Player character", "absent": "Absent tonight", "hidden": "Hidden"}),
    ),
)
_CREATURE = (_NAME, sheet_spec.words("Tags", "tags"))


class SheetPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: object = None
        self._selection = list(desk.selection)
        """In Run the sheet follows the selection."""
        self._subject: Subject | None = None
        self.heading, self.empty = Line(), Text()
        self.face = FaceButton(desk)
        self.done = Button("Done", lambda: desk.shell.close_panel("sheet"), key="Esc")
        self.identities = {
            "combatant": Boxes(_COMBATANT, self._write),
            "creature": Boxes(_CREATURE, self._write),
        }
        self.parts = [SheetPart(desk, spec, self._edit) for spec in SHEETS[desk.rules.key]]
        self.notes = Boxes([_NOTES], self._write)
        for part in self.parts:
            part.rebuilt.connect(self._chain_tabs)
        self.area = scrolling(
            column(Card(column(*self.identities.values())), *self.parts, Card(column(self.notes)), None)
        )
        self.fill(column(row(self.face, self.heading, self.done), self.empty, self.area))

    def _chain_tabs(self) -> None:
        """Qt would go by the order in which the boxes were made."""
        pieces: list[Boxes | SheetPart] = [*self.identities.values(), *self.parts, self.notes]
        chain_tabs([stop for piece in pieces for stop in piece.stops()])

    def take_cursor(self) -> None:
        if self._subject:
            self.identities[self._subject.kind].boxes[0].control.setFocus()

    def refresh(self) -> None:
        desk = self.desk
        if (
            desk.selection != self._selection
            and desk.selection
            and desk.subject == self._subject
            and desk.shell.layout_key == "run"
        ):
            desk.subject = Subject("combatant", desk.selection[-1])
        self._selection = list(desk.selection)
        if desk.subject != self._subject and self.isAncestorOf(typing := self.window().focusWidget()):
            # What is half typed belongs to the sheet that is being left.
            typing.clearFocus()
        self._subject, owner = desk.subject, sheets.find(desk.world, desk.subject)
        self.face.follow(desk.subject)
        self.done.setVisible(desk.shell.layout_key == "run")
        if owner is not None and owner == self._shown:
            return
        self._shown = owner
        self.area.setVisible(owner is not None)
        if owner is None or desk.subject is None:
            self.heading.set(Span("No sheet open", 18, True))
            self.empty.set(muted("Select a character or a creature, and press E.", BODY))
            return
        who = owner.as_combatant() if isinstance(owner, Creature) else owner
        self.heading.set(Span(who.label, 18, True), muted(f"   {desk.rules.summary(who)}", BODY))
        self.empty.set()
        for kind, boxes in self.identities.items():
            boxes.setVisible(kind == desk.subject.kind)
        self.identities[desk.subject.kind].follow(owner)
        self.notes.follow(owner)
        for part in self.parts:
            part.follow(owner.sheet)

    def _write(self, box: Box, text: str) -> bool:
        rule = partial(
            sheets.change_identity,
            change=lambda who: box.write(who, text),
            in_prep=self.desk.shell.layout_key == "prep",
        )
        if box is _NOTES and (subject := self._subject) and sheets.find(self.desk.world, subject):
            return self.desk.write_note(lambda play: rule(play, subject))
        return self._run(box.label or "sheet", rule, typing=False)

    def _edit(self, what: str, change: Change, typing: bool) -> bool:
        return self._run(what, partial(sheets.change_sheet, change=change), typing)

    def _run(self, what: str, rule: Callable[[Play, Subject], None], typing: bool) -> bool:
        subject, owner = self._subject, sheets.find(self.desk.world, self._subject)
        if subject is None or owner is None:
            return False
        self._shown = None
        run = self.desk.type_into if typing else self.desk.run
        return run(f"the change to {owner.name} ({what.partition(',')[0]})", lambda play: rule(play, subject))
