"""Under a sheet's special abilities: how they have been read, and what is left of their uses and ammunition."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.powers import Supply
from judgescreen.core.powers import supplies
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.power_text import power_stretches
from judgescreen.gui.sheet.boxes import Boxes, BoxWidget
from judgescreen.gui.sheet.spec import Box
from judgescreen.gui.widgets.basics import Card, column
from judgescreen.gui.widgets.entry import Menu
from judgescreen.gui.widgets.marked_text import MarkedText


class PowerBox(Card):
    def __init__(
        self, desk: Desk, forms: Mapping[str, str], edit: Callable[[str, Callable[[Any], None], bool], bool]
    ) -> None:
        self.desk, self.forms, self.edit = desk, forms, edit
        self.adder = Menu("Add a power", acts=True)
        self.adder.set([Option("", "Add a power…"), *(Option(name, name) for name in forms)], "")
        self.adder.picked.connect(self._add)
        self.reading, self.left = MarkedText("How it is read"), Boxes((), self._correct)
        self._supplies: Sequence[Supply] = ()
        super().__init__(column(self.reading, self.left))

    def follow(self, sheet: object) -> None:
        rules = self.desk.rules
        stretches = power_stretches(rules, sheet, lambda label, change: self.edit(label, change, False))
        self.reading.set([stretches])
        if (counted := rules.read_powers(sheet).supplies) != self._supplies:
            self._supplies = counted
            self.left.boxes = [BoxWidget(self._box(supply), self._correct) for supply in counted]
            self.left.set(self.left.boxes)
        self.left.follow(sheet)
        self.setVisible(bool(stretches))

    def _box(self, supply: Supply) -> Box:
        rules = self.desk.rules
        return Box(
            f"{supply.name}, of {supply.uses.number}",
            lambda sheet: supply.typed(rules.power_state(sheet)),
            lambda sheet, typed: supplies.correct(rules, sheet, supply.key, typed),
            tip="How many are left",
        )

    def _correct(self, box: Box, typed: str) -> bool:
        return self.edit(box.label, lambda sheet: box.write(sheet, typed), False)

    def _add(self, form: str) -> None:
        def add(sheet: Any) -> None:
            sheet.special = "; ".join(filter(None, (sheet.special.rstrip(" .;,\n"), self.forms[form])))

        self.adder.setCurrentIndex(0)
        if form:
            self.edit("Special abilities", add, False)
