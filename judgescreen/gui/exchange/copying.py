"""Copying characters, creatures, encounters and tables from another campaign, which is only read."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog

from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Creature, Encounter
from judgescreen.core.model.tables import Table
from judgescreen.core.model.words import named, plural
from judgescreen.core.prep import encounters
from judgescreen.core.prep.copying import Copyable, copy_in, on_offer
from judgescreen.errors import Refusal
from judgescreen.games import load_game
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.dialogs import Dialog
from judgescreen.gui.desk.pictures import take_picture
from judgescreen.gui.desk.shell import FILE_FILTER
from judgescreen.gui.widgets.basics import Button, Line, column, row
from judgescreen.gui.widgets.entry import Entry, Menu
from judgescreen.gui.widgets.long_list import ListRow, LongList
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import SMALL
from judgescreen.storage.format import read_campaign
from judgescreen.storage.pictures import picture_path
from judgescreen.storage.places import campaigns_folder
from judgescreen.system import key_names


class CopyDialog(Dialog):
    def __init__(self, desk: Desk, path: Path | None = None) -> None:
        super().__init__(desk, "Copy from another campaign")
        self.path = Path()
        self.things: list[tuple[Copyable, bool]] = []
        self.known = [one for one in desk.preferences.recent_paths if one != desk.path and one.is_file()]
        self.campaign = Menu("Campaign")
        self.campaign.picked.connect(lambda path: self.load(Path(path)))
        self.search = Entry("Search", "Search")
        self.search.textChanged.connect(self._narrow)
        self.long_list = LongList("What to copy", self._describe)
        self.long_list.advice = "Choose the campaign to copy from."
        self.long_list.entered.connect(self._go)
        self.long_list.opened.connect(self._go)
        advice = Line(muted(key_names("Ctrl or Shift selects several; Ctrl+A, all that are listed.")))
        parts = column(
            Line(Span(self.windowTitle(), 18, True)),
            row(self.campaign, Button("Choose a file…", self._choose), self.search),
            self.long_list,
            self.complaint,
            row(advice, Button("Copy", self._go, key="Enter", look="primary"), self.cancel),
            spacing=8,
        )
        self.fill(parts, 680, 560)
        self.campaign.setVisible(bool(self.known))
        if path:
            self.load(path)
        elif self.known:
            self.load(self.known[0])

    def _choose(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self, "Copy from", str(campaigns_folder()), FILE_FILTER)
        if chosen:
            self.load(Path(chosen))

    def load(self, path: Path) -> None:
        self.long_list.show_keys(())
        self.path, self.things = path, []
        self.campaign.set(
            [Option(str(one), one.stem) for one in dict.fromkeys([*self.known, path])], str(path)
        )
        self.campaign.show()
        self.attempt(self._read)
        self._narrow()
        self.long_list.setFocus()

    def _read(self) -> None:
        other = read_campaign(self.path)
        if other.game != self.desk.rules.key:
            theirs, ours = load_game(other.game).title, self.desk.rules.title
            raise Refusal(f"{self.path.stem} is a {theirs} campaign, and its sheets do not fit {ours}.")
        self.things = on_offer(self.desk.world, other)

    def _narrow(self) -> None:
        typed = self.search.text().strip().casefold()
        self.long_list.show_keys(
            [
                at
                for at, (one, new) in enumerate(self.things)
                if typed in f"{one.name} {_note(one, new)}".casefold()
            ]
        )

    def _describe(self, index: int) -> ListRow:
        (one, is_new), summary = self.things[index], self.desk.rules.summary
        note = Span(_note(one, is_new), SMALL, False, "accent_text" if is_new else "muted")
        if isinstance(one, Table):
            return ListRow(one.name, f"{one.dice} {plural(len(one.rows), 'row')}".strip(), note, "neutral")
        if isinstance(one, Encounter):
            return ListRow(one.name, encounters.line_up(one), note, "accent")
        if isinstance(one, Creature):
            return ListRow(one.name, summary(one.as_combatant()), note, "foe")
        return ListRow(one.label, summary(one), note, "party")

    def _go(self) -> None:
        if self.attempt(self._copy):
            self.close()

    def _copy(self) -> None:
        chosen = [self.things[index][0] for index in self.long_list.selected]
        if not chosen:
            raise Refusal("Select what to copy first.")
        things = [self._with_picture(one) if isinstance(one, Encounter) else one for one in chosen]
        names = named([one.name for one in chosen])
        self.desk.workspace.run(f"copying {names}", lambda play: copy_in(play, things))
        wanted = (name for one in chosen if isinstance(one, Encounter) for name in one.pictures)
        lost = [name for name in wanted if name and not picture_path(self.path, name).is_file()]
        self.desk.say(f"Copied {names}." + f" That campaign has lost {named(lost)}." * bool(lost))

    def _with_picture(self, encounter: Encounter) -> Encounter:
        sources = [picture_path(self.path, name) for name in encounter.pictures]
        return replace(
            encounter, pictures=tuple(take_picture(self.desk.path, one) for one in sources if one.is_file())
        )


def _note(thing: Copyable, is_new: bool) -> str:
    kind = "Character" if isinstance(thing, Combatant) else type(thing).__name__
    return f"New {kind.lower()}" if is_new else f"{kind} you have"
