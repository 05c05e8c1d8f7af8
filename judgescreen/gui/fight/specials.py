"""Special abilities and notes in the Turn panel. What runs is underlined, and any other check is a button."""

from collections.abc import Mapping
from functools import partial

from judgescreen.core.explore.rooms import page_in_play
from judgescreen.core.model.combatant import Combatant, Pick
from judgescreen.core.model.traps import Trap
from judgescreen.core.prep.adventures import present_room
from judgescreen.core.prep.sheets import Subject
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.power_text import LONGEST_SHOWN, changing, power_stretches, supply_stretches
from judgescreen.gui.widgets.basics import Card, column
from judgescreen.gui.widgets.marked_text import MarkedText, Stretch
from judgescreen.gui.widgets.theme import SMALL
from judgescreen.hazards.trap_forms import PLACED, TRAP

CHECKS_SHOWN = 6


class Specials(Card):
    """Of whoever acts; or of their target, with the encounter's notes and traps."""

    def __init__(self, desk: Desk, of_actor: bool) -> None:
        self.desk, self._of_actor = desk, of_actor
        self.words = MarkedText("Special abilities" if of_actor else "The target and the notes", SMALL)
        self._shown: object = None
        super().__init__(inside := column(self.words))
        inside.setContentsMargins(12, 4, 10, 4)
        self.hide()

    def refresh(self) -> None:
        desk, rules = self.desk, self.desk.rules
        who = desk.scene.actor if self._of_actor else next(iter(desk.aimed_at()), None)
        notes = [] if self._of_actor else self._encounter_notes()
        basis = (
            notes,
            who
            and (
                who.id,
                who.label,
                self._remarks(who),
                rules.read_powers(who.sheet),
                rules.power_state(who.sheet),
            ),
        )
        if basis == self._shown:
            return
        self._shown = basis
        paragraphs = [self._of(who) if who else []]
        paragraphs += [
            [Stretch(f"{title}: ", "label"), Stretch(text), *self._buttons(title, text)]
            for title, text in notes
        ]
        self.words.set(list(filter(None, paragraphs)))
        self.setVisible(any(paragraphs))

    def _remarks(self, who: Combatant) -> str:
        remarks = (
            self.desk.rules.remarks(who),
            "" if who.pc else " ".join(who.notes[:LONGEST_SHOWN].split()),
        )
        return " · ".join(filter(None, remarks))

    def _of(self, who: Combatant) -> list[Stretch]:
        desk, change, remarks = (
            self.desk,
            changing(self.desk, Subject("combatant", who.id)),
            self._remarks(who),
        )
        stretches = power_stretches(desk.rules, who.sheet, change, ammunition=False)
        if remarks:
            stretches.append(Stretch(f"{' · ' * bool(stretches)}{remarks}"))
        if not stretches:
            return []
        for_the_judge = "; ".join([*desk.rules.read_powers(who.sheet).left_to_judge(), remarks])
        name = [] if self._of_actor else [Stretch(f"{who.label}: ", "label")]
        left = supply_stretches(desk, who.label, who.sheet, change)
        return [*name, *stretches, Stretch(" "), *left, *self._checks(for_the_judge)]

    def _encounter_notes(self) -> list[tuple[str, str]]:
        fight = self.desk.scene.fight
        room = present_room(self.desk.world)
        # Until the fight begins, the room's notes and traps are in full view above.
        apart = not (room and not fight.round)
        coming = [
            f"{one.group.count} × {one.group.creature.name} in round {one.round}"
            for one in fight.reinforcements
        ]
        notes = {
            "Notes": " ".join(page_in_play(self.desk.world).notes[:LONGEST_SHOWN].split()) * apart,
            "Coming": ", ".join(coming),
            "Traps": ", ".join(f"{trap.name} ({trap.state})" for trap in self._traps().values() if apart),
        }
        return [(title, text) for title, text in notes.items() if text]

    def _traps(self) -> dict[int, Trap]:
        return {
            at: trap
            for at, trap in enumerate(self.desk.scene.fight.traps)
            if trap.state in ("armed", "spotted")
        }

    def _buttons(self, title: str, text: str) -> list[Stretch]:
        if title != "Traps":
            return [Stretch(" "), *self._checks(text)]
        return [
            Stretch(
                trap.name,
                "pill",
                "Spot, disarm or spring it",
                partial(self._open, TRAP.key, {"trap": f"{PLACED}{at}"}),
            )
            for at, trap in self._traps().items()
        ]

    def _checks(self, text: str) -> list[Stretch]:
        return [
            Stretch(words, "pill", "Roll it for the target", partial(self._open, key, picks))
            for words, key, picks in self.desk.rules.checks_in(text)[:CHECKS_SHOWN]
        ]

    def _open(self, key: str, picks: Mapping[str, Pick]) -> None:
        """An ability falls on whom its owner is fighting, and never on a selection that is left over."""
        desk = self.desk
        actor, targets = desk.scene.actor, desk.aimed_at()
        if actor:
            desk.select([who.id for who in ([actor] if actor.pc and not self._of_actor else targets)])
        desk.shell.open_procedure(key, picks)
