"""The Bestiary panel: the creatures that encounters are built from."""

from collections.abc import Sequence
from functools import partial

from judgescreen.core.engine.procedure import Field, Option
from judgescreen.core.model.combatant import Pick
from judgescreen.core.model.encounter import Creature, Group
from judgescreen.core.model.words import named, plural
from judgescreen.core.prep import bestiary
from judgescreen.core.prep.sheets import Subject
from judgescreen.demos import starter_bestiary
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.dialogs import FormDialog, comma_list
from judgescreen.gui.prep.common import add_groups, select_typed
from judgescreen.gui.prep.lists import ListPanel
from judgescreen.gui.widgets.basics import row
from judgescreen.gui.widgets.entry import Menu
from judgescreen.gui.widgets.long_list import ListRow
from judgescreen.system import key_names


def _names(creatures: list[Creature]) -> str:
    return named([creature.name for creature in creatures])


class BestiaryPanel(ListPanel):
    noun, search_key, new_command = "bestiary", "B", "new-creature"
    menu_commands = (
        *("prep-edit", "add-creatures", "prep-tag", "prep-duplicate", "copy-stat-lines", "prep-delete", ""),
        *("import-file", "copy-from", "restore-bestiary", "export-stat-lines", "export-creatures"),
    )
    orders = {  # noqa: RUF012
        "By name": lambda panel, creature: creature.name.casefold(),
        "Weakest first": lambda panel, creature: panel.toughness(creature),
        "Toughest first": lambda panel, creature: -panel.toughness(creature),
        "Newest first": lambda panel, creature: -creature.id,
    }

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: object = None
        self._tag = ""
        self._toughness: dict[int, tuple[Creature, int]] = {}
        self.tags = Menu("Tag")
        self.tags.setMinimumWidth(40)
        self.tags.picked.connect(self._pick_tag)
        filters = row(spacing=5)
        for menu in (self.tags, self.order):
            filters.addWidget(menu, 1)
        self.parts.insertLayout(1, filters)
        self.long_list.entered.connect(self.add_to_encounter)
        self.long_list.acted.connect(self.add_to_encounter)

    def refresh(self) -> None:
        creatures = self.desk.world.library.bestiary
        if creatures is self._shown:
            return
        self._shown, self.things = creatures, {creature.id: creature for creature in creatures}
        tags = sorted({tag.casefold() for creature in creatures for tag in creature.tags})
        self._tag = self._tag if self._tag in tags else ""
        self.tags.set([Option("", "All tags"), *(Option(tag, tag[:40]) for tag in tags)], self._tag)
        self.arrange()

    def _pick_tag(self, tag: str) -> None:
        self._tag = tag
        self.narrowed()

    def show_all(self) -> None:
        self.tags.setCurrentIndex(0)
        self._pick_tag("")
        super().show_all()

    def toughness(self, creature: Creature) -> int:
        known = self._toughness.get(creature.id)
        if known is None or known[0] is not creature:
            known = creature, bestiary.usual_health(self.desk.rules, creature.sheet)
            self._toughness[creature.id] = known
        return known[1]

    def advice(self) -> str:
        return key_names(
            "No creatures yet. Paste stat lines with Ctrl+V, drop a file here, or press M to make one."
        )

    def matches(self, creature: Creature, words: Sequence[str]) -> bool:
        tagged = not self._tag or any(tag.casefold() == self._tag for tag in creature.tags)
        return tagged and super().matches(creature, words)

    def searched(self, creature: Creature) -> str:
        return " ".join((creature.name, *creature.tags))

    def describe(self, creature: Creature) -> ListRow:
        facts = (self.desk.rules.summary(creature.as_combatant()), ", ".join(creature.tags))
        tip = "The button, or Enter, adds one to the open room."
        return ListRow(creature.name, " · ".join(filter(None, facts)), action="arrow-right", tip=tip)

    def show_chosen(self) -> None:
        if len(self.long_list.selected) == 1:
            self.desk.subject = Subject("creature", self.long_list.selected[0])
            self.desk.shell.reveal("sheet")

    def edit(self) -> None:
        self.desk.edit(Subject("creature", self.need_selection()[0].id))

    def add_to_encounter(self) -> None:
        add_groups(self.desk, [Group(creature=creature) for creature in self.need_selection()])

    def _point_at_newest(self) -> None:
        self.point_at(self.desk.world.library.bestiary[-1].id)

    def make_new(self) -> None:
        if self.desk.run("the new creature", bestiary.new_creature):
            self._point_at_newest()
            self.edit()
            select_typed(self.desk)

    def duplicate(self) -> None:
        chosen = self.need_selection()
        if self.desk.run(f"duplicating {_names(chosen)}", partial(bestiary.add, creatures=chosen)):
            self._point_at_newest()
            self.show_chosen()

    def delete(self) -> None:
        names = _names(self.need_selection())
        if self.desk.run(f"deleting {names}", partial(bestiary.delete, ids=self.long_list.selected)):
            self.desk.say(f"Deleted {names}. {key_names('Ctrl+Z')} undoes it.")

    def restore(self) -> None:
        before, starters = len(self.things), starter_bestiary(self.desk.rules)
        if self.desk.run("restoring the starter bestiary", partial(bestiary.restore, starters=starters)):
            self.desk.say(f"Restored {plural(len(self.things) - before, 'creature')}.")

    def ask_tags(self) -> None:
        names, ids = _names(self.need_selection()), self.long_list.selected

        def retag(picks: dict[str, Pick]) -> None:
            more, fewer = comma_list(picks["more"]), comma_list(picks["fewer"])
            self.desk.workspace.run(f"tagging {names}", lambda play: bestiary.retag(play, ids, more, fewer))

        fields = [Field("more", "Add", "text", hint="sewers, boss"), Field("fewer", "Take off", "text")]
        advice = f"For {names}. Put commas between tags."
        self.desk.shell.show_dialog(FormDialog(self.desk, "Tags", advice, fields, "Apply", retag))
