"""The Sheet panel: one editor for any game's combatants and creatures, built from that game's description."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight import roster
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Creature
from judgescreen.core.prep import party
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk, Subject
from judgescreen.gui.desk.panel import Panel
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
    column,
    row,
    scrolling,
)
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY

SIDES = {"party": "Party", "ally": "Ally", "neutral": "Neutral", "foe": "Foe"}

_NAME = sheet_spec.text("Name", "name", 150)
_NOTES = sheet_spec.long_text("Notes, for your eyes only", "notes")
_COMBATANT = (
    _NAME,
    sheet_spec.text("Player", "player", 96),
    sheet_spec.menu("Side", "side", SIDES, 84),
    sheet_spec.text("Players know them as", "alias", 140, hint=lambda who: who.name),
    sheet_spec.words("Tags", "tags", 120, shown=lambda who: who.pc),
    sheet_spec.flags("", {"pc": "Player character", "absent": "Absent tonight", "hidden": "Hidden"}),
)
_CREATURE = (_NAME, sheet_spec.words("Tags", "tags"))


def _find(world: World, subject: Subject | None) -> Combatant | Creature | None:
    if subject is None:
        return None
    if subject.kind == "combatant":
        return world.scene.people.get(subject.id)
    return next((creature for creature in world.library.bestiary if creature.id == subject.id), None)


def _replace_creature(play: Play, old: Creature, **changes: Any) -> None:
    bestiary = tuple(replace(one, **changes) if one is old else one for one in play.library.bestiary)
    play.library = replace(play.library, bestiary=bestiary)


def change_sheet(play: Play, subject: Subject, change: Change) -> None:
    owner = _find(play, subject)
    if owner is None:
        raise Refusal("That sheet is no longer here.")
    sheet = play.rules.copy_sheet(owner.sheet)
    change(sheet)
    play.rules.check_sheet(sheet)
    if isinstance(owner, Creature):
        _replace_creature(play, owner, sheet=sheet)
        return
    was_spent, owner.sheet = play.rules.vitals(owner.sheet).current <= 0, sheet
    if was_spent and play.rules.vitals(sheet).current > 0 and owner.state in ("down", "dead"):
        play.rules.revive(owner)
    elif not was_spent and play.rules.vitals(sheet).current <= 0 and owner.state == "up":
        owner.state = "down"


class _Identity:
    """A scratch copy for a box to write to, since some of these changes are more than setting a field."""

    def __init__(self, owner: Combatant | Creature) -> None:
        self.__dict__.update({name: getattr(owner, name) for name in owner.__struct_fields__})


def change_identity(play: Play, subject: Subject, box: Box, text: str, in_prep: bool) -> None:
    """From Prep, a new player or an absence leaves a fight that is under way as it is."""
    owner = _find(play, subject)
    if owner is None:
        raise Refusal("That sheet is no longer here.")
    new: Any = _Identity(owner)
    box.write(new, text)
    if isinstance(owner, Creature):
        _replace_creature(play, owner, name=clean_name(new.name), tags=tuple(new.tags), notes=new.notes)
        return
    owner.alias, owner.notes, owner.hidden = new.alias and clean_name(new.alias), new.notes, new.hidden
    owner.tags = new.tags
    roster.rename(play, owner, new.name)
    if (new.pc, new.side, new.player) != (owner.pc, owner.side, owner.player):
        owner.side = "party" if new.pc and not owner.pc else new.side
        roster.set_pc(play, owner, new.pc)
        (party.hand_to if in_prep else roster.set_player)(play, [owner.id], new.player)
    if new.absent != owner.absent:
        (party.set_absent if in_prep else roster.set_absent)(play, [owner.id], new.absent)


class SheetPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: object = None
        self._selection = list(desk.selection)
        """In Run the sheet follows the selection."""
        self._subject: Subject | None = None
        self.heading, self.empty = Line(), Text()
        self.done = Button("Done", lambda: desk.shell.close_panel("sheet"), key="Esc")
        self.identities = {
            "combatant": Boxes(_COMBATANT, self._write),
            "creature": Boxes(_CREATURE, self._write),
        }
        self.parts = [SheetPart(spec, self._edit) for spec in SHEETS[desk.rules.key]]
        self.notes = Boxes([_NOTES], self._write)
        self.area = scrolling(
            column(Card(column(*self.identities.values())), *self.parts, Card(column(self.notes)), None)
        )
        self.fill(column(row(self.heading, self.done), self.empty, self.area))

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
        self._subject, owner = desk.subject, _find(desk.world, desk.subject)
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
        rule = partial(change_identity, box=box, text=text, in_prep=self.desk.shell.layout_key == "prep")
        return self._run(box.label or "sheet", rule, box.kind == "long")

    def _edit(self, what: str, change: Change, typing: bool) -> bool:
        return self._run(what, partial(change_sheet, change=change), typing)

    def _run(self, what: str, rule: Callable[[Play, Subject], None], typing: bool) -> bool:
        subject, owner = self._subject, _find(self.desk.world, self._subject)
        if subject is None or owner is None:
            return False
        self._shown = None
        run = self.desk.type_into if typing else self.desk.run
        return run(f"the change to {owner.name} ({what.partition(',')[0]})", lambda play: rule(play, subject))
