"""The box that adds to the open room: creatures, by name or from stat lines, and traps, treasure and pictures."""

import re
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from judgescreen.core.explore import rooms
from judgescreen.core.fight.arrivals import Arrival
from judgescreen.core.model.encounter import Creature
from judgescreen.core.model.traps import Trap
from judgescreen.core.prep import encounters
from judgescreen.formats import record_format
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.portraits import holds_picture
from judgescreen.gui.exchange.import_reading import QUICK_BYTES
from judgescreen.gui.exchange.importing import is_stat_block, offer_import, preview_import
from judgescreen.gui.prep.common import add_groups, commanding
from judgescreen.gui.widgets.suggest import SuggestBox, Suggestion
from judgescreen.hazards.traps import describe, known_traps

_MOST_OFFERED = 7
_LABELLED = re.compile(r"\s*(trap|treasure|loot|picture)(?:[: ]|$)(.*)", re.IGNORECASE | re.DOTALL)


class GroupBox(SuggestBox):
    def __init__(self, desk: Desk) -> None:
        hint = "Add: “3 raiders 6”, “trap …”, “treasure …”, “picture”, or paste"
        super().__init__("Add to the room", hint, "A", self._suggest)
        self.desk = desk
        self.setAcceptDrops(False)

    def _suggest(self, text: str) -> list[Suggestion]:
        if labelled := _LABELLED.fullmatch(text):
            return self._labelled(labelled[1].lower(), labelled[2].strip())
        if is_stat_block(text):
            return [Suggestion("Add from this stat line", act=partial(self._paste, text))]
        if not text.strip():
            return [*self._labelled("picture", ""), *self._traps("")]
        if self.desk.rules.checks_in(text):
            return self._labelled("trap", text)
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
        plain = Suggestion(times + arrival.name, f"For this room only{health}", partial(add, None), "New")
        # One who gives the figures is making a creature up, unless the whole name is in the bestiary.
        made_up = arrival.health and not (found and len(found[0].name) == len(arrival.name))
        return [plain, *known] if made_up else [*known, *self._traps(text.strip()), plain]

    def _labelled(self, label: str, rest: str) -> list[Suggestion]:
        if label == "picture":
            choose = commanding(self.desk, "encounter-picture")
            return [Suggestion("Choose a picture…", "Or drop one here, or paste one", choose, "Picture")]
        if label == "trap":
            trap = encounters.written_trap(rest or "?")
            read = self.desk.rules.hazard_adapter.read_trap(trap)
            detail = read.reading if read and read.reading else "Yours to rule on"
            own = [Suggestion(trap.name, detail, partial(self._add_trap, trap), "New trap")] * bool(rest)
            return [*self._traps(rest), *own]
        return [
            Suggestion(
                rest or "Say what it is",
                act=partial(self._add_treasure, rest) if rest else None,
                tag="Treasure",
            )
        ]

    def _traps(self, words: str) -> list[Suggestion]:
        adapter = self.desk.rules.hazard_adapter
        found = [
            one for one in known_traps(self.desk.world) if f" {words.casefold()}" in f" {one.name.casefold()}"
        ]
        return [
            Suggestion(one.name, describe(one, adapter), partial(self._add_trap, one), "Trap")
            for one in found
        ]

    def _add_trap(self, trap: Trap) -> bool:
        room = encounters.need(self.desk.world, self.desk.encounter_id)
        return self.desk.run(
            f"adding {trap.name}", lambda play: rooms.set_traps(play, room.id, [*room.traps, trap])
        )

    def _add_treasure(self, line: str) -> bool:
        room = encounters.need(self.desk.world, self.desk.encounter_id)
        treasure = f"{room.treasure}\n{line}".strip()
        return self.desk.run(
            "adding treasure", lambda play: encounters.change(play, room.id, treasure=treasure)
        )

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
        data = (QApplication.clipboard().mimeData() if pastes else None) or QMimeData()
        if holds_picture(data):
            offer_import(self.desk, data)
        elif is_stat_block(text := data.text()) and not _LABELLED.match(self.text() + text):
            self._paste(text)
        else:
            super().keyPressEvent(event)
