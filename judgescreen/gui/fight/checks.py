"""The Checks and Hazards panels: a game's procedures, on one combatant or many."""

from collections.abc import Mapping

from judgescreen.core.engine.procedure import Field, Option, Place, Procedure
from judgescreen.core.model.combatant import Pick
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.desk.procedure_form import ProcedureForm
from judgescreen.gui.widgets.basics import column
from judgescreen.gui.widgets.chips import Chips
from judgescreen.procedures import procedures

NAMES_SHOWN = 4
KINDS_SHOWN = 9


class ChecksPanel(Panel):
    place: Place = "checks"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.offered = {key: one for key, one in procedures(desk.rules).items() if one.place == self.place}
        self.chosen = next(iter(self.offered.values()))
        self._picks: dict[str, dict[str, Pick]] = {}
        """Each form as it was left."""
        self.kinds = Chips("What")
        self.kinds.picked.connect(lambda key: self.open(self.offered[key], {}))
        self.form = ProcedureForm(desk, self.go, fills=True)
        self.form.picked.connect(self._picked)
        self.fill(column(self.kinds, self.form))

    def open(self, procedure: Procedure, picks: Mapping[str, Pick]) -> None:
        self._picks[self.chosen.key] = dict(self.form.picks)
        self.form.reset(picks or self._picks.get(procedure.key, {}))
        self.chosen = procedure
        self.refresh()

    def take_cursor(self) -> None:
        self.form.take_cursor()

    def _targets(self) -> list[int]:
        actor = self.desk.scene.fight.actor
        return self.desk.selection or ([actor] if actor else [])

    def _sides(self) -> dict[str, list[int]]:
        standing = [who for who in self.desk.scene.fighters if not who.out]
        return {
            "The party": [who.id for who in standing if who.friendly],
            "All foes": [who.id for who in standing if who.side == "foe"],
        }

    def _who(self, targets: list[int]) -> Field:
        sides = {name: ids for name, ids in self._sides().items() if len(ids) > 1}
        whole = [name for name, ids in sides.items() if set(ids) <= set(targets)]
        named = [who for who in targets if not any(who in sides[name] for name in whole)]
        people = [who for who in self.desk.scene.fighters if not who.out or who.id in targets]
        shown = [who.id for who in people if who.friendly][: 0 if whole else NAMES_SHOWN]
        options = [Option(name, name) for name in sides]
        options += [Option(str(who.id), who.label, rare=who.id not in shown) for who in people]
        return Field("@who", "Who", "many", options, whole + [str(who) for who in named])

    def refresh(self) -> None:
        self.kinds.set(
            [
                Option(one.key, one.title, one.help, index >= KINDS_SHOWN)
                for index, one in enumerate(self.offered.values())
            ],
            [self.chosen.key],
        )
        targets = self._targets()
        self.form.show_form(self.chosen, targets[0] if targets else None, targets, [self._who(targets)])

    def _picked(self, key: str, pick: Pick) -> None:
        if key == "@who" and isinstance(pick, list):
            sides, before = self._sides(), self.form.grid.picks[key]
            # Picking a side means that side, and not also whoever happened to be selected.
            if pick and pick[-1] in sides and isinstance(before, list) and pick[-1] not in before:
                pick = [one for one in pick if one in sides]
            chosen = [who for one in pick for who in (sides[one] if one in sides else [int(one)])]
            self.desk.select(list(dict.fromkeys(chosen)))
        self.refresh()

    def go(self) -> None:
        self.desk.shell.go_home()
        self.desk.perform(self.form.request)


class HazardsPanel(ChecksPanel):
    place: Place = "hazards"
