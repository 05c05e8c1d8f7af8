"""The Encounters panel: what is prepared, under any fights that were set aside."""

from functools import partial

from judgescreen.core.engine.play import Play
from judgescreen.core.fight import fights
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.scene import Fight
from judgescreen.core.model.words import named
from judgescreen.core.prep import encounters
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import open_encounter, show_encounter
from judgescreen.gui.prep.common import commanding, go_to_the_fight, select_typed
from judgescreen.gui.prep.encounter import EncounterPanel
from judgescreen.gui.prep.lists import ListPanel
from judgescreen.gui.widgets.long_list import ListRow
from judgescreen.gui.widgets.painter import Span
from judgescreen.gui.widgets.theme import SMALL


def _paused_key(index: int) -> int:
    """Below the ids of encounters. It also turns a key back into the index."""
    return -1 - index


class EncountersPanel(ListPanel):
    noun, search_key, new_command = "encounters", "/", "new-encounter"
    menu_commands = (
        *("run-encounter", "prep-edit", "prep-duplicate", "prep-delete", ""),
        *("print-encounter", "export-encounter", "copy-from"),
    )
    orders = {  # noqa: RUF012
        "As made": lambda panel, one: isinstance(one, Encounter),
        "Name": lambda panel, one: (isinstance(one, Encounter), one.name.casefold()),
    }

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._prepared: object = None
        self._paused: list[Fight] = []
        self._open: int | None = None
        self.long_list.entered.connect(self.edit)
        self.long_list.acted.connect(self._run_row)

    def refresh(self) -> None:
        prepared, paused = self.desk.world.library.encounters, self.desk.scene.paused
        if prepared is not self._prepared or paused != self._paused:
            self._prepared, self._paused = prepared, paused
            self.things = {_paused_key(index): fight for index, fight in enumerate(paused)}
            self.things |= {one.id: one for one in prepared}
            self.arrange()
        open_encounter(self.desk)
        if self._open != self.desk.encounter_id or not self.long_list.selected:
            self._open = self.desk.encounter_id
            self.long_list.select([self._open])

    def advice(self) -> str:
        return "No encounters yet. Press N to make one, or click the arrow beside a creature in the Bestiary."

    def searched(self, one: Encounter | Fight) -> str:
        return f"{one.name} {one.notes} {encounters.line_up(one) if isinstance(one, Encounter) else 'paused'}"

    def describe(self, one: Encounter | Fight) -> ListRow:
        if isinstance(one, Encounter):
            return ListRow(one.name, encounters.line_up(one), action="play", tip="The button runs it.")
        state = Span(f"Paused in round {one.round}" if one.round else "Paused", SMALL, False, "accent_text")
        return ListRow(
            one.name or "A fight", "", state, "accent", "play", "The button resumes it; Del discards it."
        )

    def _prepared_selection(self) -> list[Encounter]:
        chosen = [one for one in self.need_selection() if isinstance(one, Encounter)]
        if not chosen:
            raise Refusal("That is a paused fight: Shift+R resumes it, and Del discards it.")
        return chosen

    def show_chosen(self) -> None:
        if len(keys := self.long_list.selected) == 1 and keys[0] >= 0:
            show_encounter(self.desk, keys[0])

    def _run_row(self) -> None:
        self.show_chosen()
        self.long_list.setFocus()
        commanding(self.desk, "run-encounter")()

    def resume_selected(self) -> bool:
        keys = self.long_list.selected
        if not keys or keys[0] >= 0:
            return False
        if self.desk.run("resuming the fight", partial(fights.resume_fight, index=_paused_key(keys[0]))):
            go_to_the_fight(self.desk)
        return True

    def edit(self) -> None:
        if not self.resume_selected():
            show_encounter(self.desk, self._prepared_selection()[0].id)
            self.desk.shell.go_to("encounter")

    def _open_newest(self) -> None:
        newest = self.desk.world.library.encounters[-1].id
        self.point_at(newest)
        show_encounter(self.desk, newest)

    def make_new(self) -> None:
        if self.desk.run("the new encounter", encounters.new_encounter):
            self._open_newest()
            self.desk.shell.panel("encounter", EncounterPanel).name.setFocus()
            select_typed(self.desk)

    def duplicate(self) -> None:
        chosen = self._prepared_selection()
        label = f"duplicating {named([one.name for one in chosen])}"
        if self.desk.run(label, partial(encounters.add, encounters=chosen)):
            self._open_newest()

    def delete(self) -> None:
        names, keys = (
            named([one.name or "the fight" for one in self.need_selection()]),
            self.long_list.selected,
        )

        def delete(play: Play) -> None:
            encounters.delete(play, keys)
            for key in sorted(key for key in keys if key < 0):
                encounters.discard_paused(play, _paused_key(key))

        words = f"the paused fight {names}" if max(keys) < 0 else names
        if self.desk.run(f"deleting {words}", delete):
            self.desk.say(f"Deleted {words}. Ctrl+Z undoes it.")

    def exportable(self) -> list[Group]:
        return [group for one in self._prepared_selection() for group in one.groups]
