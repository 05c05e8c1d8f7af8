"""A trap on a room's page."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from judgescreen.core.engine.hazard_adapter import RESISTANCES
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.traps import MAX_FEET, MAX_WOUNDS, Poison, Trap
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import finish_typing
from judgescreen.gui.prep.cards import Put, icon_button, written
from judgescreen.gui.sheet import spec as sheet_spec
from judgescreen.gui.sheet.boxes import Boxes
from judgescreen.gui.sheet.spec import Box
from judgescreen.gui.widgets.basics import Card, Line, Text, column, row
from judgescreen.gui.widgets.page_text import PageEdit, PageEntry
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import SMALL
from judgescreen.hazards import traps
from judgescreen.hazards.common import DIFFICULTIES
from judgescreen.hazards.trap_forms import EXAMPLE

RETYPED_TRAP = "the trap's sentence"
"""It is reported as it is typed, and is one step to undo."""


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
