"""The box that adds groups to the open encounter: from the bestiary, by name, or from pasted stat lines."""

from functools import partial

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from judgescreen.core.fight.arrivals import Arrival
from judgescreen.core.model.encounter import Creature
from judgescreen.core.prep import encounters
from judgescreen.formats import record_format
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.exchange.import_reading import QUICK_BYTES
from judgescreen.gui.exchange.importing import is_stat_block, preview_import
from judgescreen.gui.prep.common import add_groups
from judgescreen.gui.widgets.suggest import SuggestBox, Suggestion

_MOST_OFFERED = 7


class GroupBox(SuggestBox):
    def __init__(self, desk: Desk) -> None:
        hint = "Add: a creature, “3 raiders 6”, “2d4 rats”, or paste stat lines"
        super().__init__("Add a group", hint, "A", self._suggest)
        self.desk = desk
        self.setAcceptDrops(False)

    def _suggest(self, text: str) -> list[Suggestion]:
        if is_stat_block(text):
            return [Suggestion("Add from this stat line", act=partial(self._paste, text))]
        if not text.strip():
            return []
        rules, (count, arrival) = self.desk.rules, encounters.read_group(self.desk.world, text)
        name, times = f" {arrival.name.casefold()}", "" if count == "1" else f"{count} × "
        found = [one for one in self.desk.world.library.bestiary if name in f" {one.name.casefold()}"]
        found.sort(key=lambda one: len(one.name))
        add = partial(self._add, count, arrival)
        known = [
            Suggestion(times + one.name, rules.summary(one.as_combatant()), partial(add, one), "Bestiary")
            for one in found[:_MOST_OFFERED]
        ]
        health = f" · {rules.health_name}: {arrival.health}" if arrival.health else ""
        plain = Suggestion(
            times + arrival.name, f"For this encounter only{health}", partial(add, None), "New"
        )
        # One who gives the figures is making a creature up, unless the whole name is in the bestiary.
        made_up = arrival.health and not (found and len(found[0].name) == len(arrival.name))
        return [plain, *known] if made_up else [*known, plain]

    def _add(self, count: str, arrival: Arrival, creature: Creature | None) -> bool:
        desk = self.desk
        return desk.attempt(
            lambda: add_groups(desk, [encounters.typed_group(desk.world, count, arrival, creature)])
        )

    def _paste(self, text: str) -> bool:
        return self.desk.attempt(lambda: self._add_stat_lines(text))

    def _add_stat_lines(self, text: str) -> None:
        """Anything but a few creatures needs the preview."""
        desk = self.desk
        findings = record_format(desk.rules).read_text(text) if len(text) <= QUICK_BYTES else None
        if not findings or len(findings) != len(findings.creatures) or len(findings) > encounters.MAX_GROUPS:
            preview_import(desk, text)
            return
        groups = record_format(desk.rules).groups(findings)
        for group in groups:
            desk.rules.check_sheet(group.creature.sheet)
        if add_groups(desk, groups) and findings.problems:
            lines = [f"Line {problem.line}: {problem.message}" for problem in findings.problems]
            desk.say(" ".join(["Added.", *lines[:2], f"And {len(lines) - 2} more." * (len(lines) > 2)]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pastes = event.matches(QKeySequence.StandardKey.Paste)
        if pastes and is_stat_block(text := QApplication.clipboard().text()):
            self._paste(text)
        else:
            super().keyPressEvent(event)
