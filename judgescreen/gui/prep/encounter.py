"""The Encounter panel: the editor of the open encounter."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout

from judgescreen.core.engine.play import Play, Rule
from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.prep import encounters
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import finish_typing, open_encounter
from judgescreen.gui.desk.pictures import Thumbnail
from judgescreen.gui.prep.cards import GroupCard, TrapCard, tab_stops
from judgescreen.gui.prep.common import PrepPanel, commanding, run_encounter
from judgescreen.gui.prep.group_box import GroupBox
from judgescreen.gui.prep.group_sheet import GroupSheet
from judgescreen.gui.widgets.basics import (
    STRETCH,
    Button,
    Line,
    Text,
    chain_tabs,
    column,
    holder,
    row,
    scrolling,
)
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry, Menu, NoteEdit
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, SMALL, font, px
from judgescreen.hazards.traps import known_traps
from judgescreen.storage.pictures import picture_path

_SURPRISE = [Option("party_surprised", "Party surprised", "The party loses the first round")]
_FIRST_STEPS = (
    "Make one, and add creatures from the Bestiary or by typing “3 raiders 6”. Or copy stat lines from an "
    "adventure and press Ctrl+V, or drop a file here: the import can make them an encounter."
)


class EncounterPanel(PrepPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: Encounter | None = None
        self._editing: int | None = None
        """The group whose creature's sheet is up in place of the encounter."""
        self.sheet: GroupSheet | None = None
        self.groups: list[GroupCard] = []
        self.traps: list[TrapCard] = []
        self._group_cards, self._trap_cards = column(), column()
        self.adder, self.advice = GroupBox(desk), Text()
        head = self._head()
        cards = holder(self._group_cards), holder(self._trap_cards)
        self.body = column(self.advice, *cards, self._extras())
        self.body.addLayout(self._texts(), 1)
        self.editor = holder(column(head, self.adder, scrolling(self.body)))
        commands = desk.shell.commands
        self.empty = holder(
            column(
                Line(Span("No encounter yet", 18, True)),
                Text(muted(_FIRST_STEPS, BODY)),
                row(commands.button("new-encounter", primary=True), commands.button("import-file"), STRETCH),
                STRETCH,
                spacing=10,
            )
        )
        self.pages = column(self.editor, self.empty)
        self.fill(self.pages)
        self._chain_tabs()

    def _head(self) -> QBoxLayout:
        desk = self.desk
        self.name = Entry("Name of the encounter")
        self.name.setFont(font(16, bold=True))
        self.name.editingFinished.connect(self._renamed)
        self.name.returnPressed.connect(self.adder.setFocus)
        return row(
            self.name,
            Button("Print", commanding(desk, "print-encounter"), icon="print", tip="A one-page PDF (Ctrl+P)"),
            Button("Run", lambda: run_encounter(desk), key="Shift+R", look="primary", icon="play"),
            spacing=6,
        )

    def _extras(self) -> QBoxLayout:
        self.trap_menu = Menu("Add a trap")
        self.trap_menu.setFixedWidth(px(124))
        self.trap_menu.view().setMinimumWidth(px(240))
        self.trap_menu.picked.connect(self._add_trap)
        self.surprise = Chips("Surprise", follows=False, large=True)
        self.surprise.set(_SURPRISE)
        self.surprise.setFixedWidth(self.surprise.sizeHint().width() + px(2))
        self.surprise.picked.connect(
            lambda key: self._change("the party's surprise", party_surprised=not self.surprise.chosen)
        )
        self.thumbnail, self.picture = Thumbnail(), Line(right=True)
        self.choose = Button("Picture…", commanding(self.desk, "encounter-picture"), icon="image")
        self.unpicture = Button(
            "",
            partial(self._change, "the picture", pictures=()),
            look="quiet",
            icon="xmark",
            tip="Remove the picture",
        )
        return row(
            self.trap_menu,
            self.surprise,
            self.picture,
            self.thumbnail,
            self.unpicture,
            self.choose,
            spacing=6,
        )

    def _texts(self) -> QBoxLayout:
        self.notes = NoteEdit("Private notes", "Tactics, loot, what they know.")
        self.read_aloud = NoteEdit("Read aloud", "Words to put on the players' display, when you choose.")
        halves = row()
        for title, key, note in (
            ("Notes, for your eyes only", "notes", self.notes),
            ("Read aloud", "read_aloud", self.read_aloud),
        ):
            note.setMinimumHeight(px(84))
            note.setSizePolicy(note.sizePolicy().Policy.Expanding, note.sizePolicy().Policy.Ignored)
            note.written.connect(partial(self._typed, key))
            halves.addLayout(column(Line(muted(title)), note, spacing=3))
        return halves

    # Following the campaign

    def take_cursor(self) -> None:
        self._close_sheet()
        (self.adder if self._shown else self).setFocus()

    def refresh(self) -> None:
        encounter = open_encounter(self.desk)
        if self._shown and (encounter is None or encounter.id != self._shown.id):
            # What is half typed belongs to the encounter that is being left.
            if self.isAncestorOf(typing := self.window().focusWidget()):
                typing.clearFocus()
            self._editing, encounter = None, open_encounter(self.desk)
        if encounter is None or (self._editing or 0) >= len(encounter.groups):
            self._editing = None
        self.empty.setVisible(encounter is None)
        self.editor.setVisible(encounter is not None and self._editing is None)
        if self.sheet:
            self.sheet.setVisible(self._editing is not None)
            if encounter and self._editing is not None:
                self.sheet.follow(encounter.groups[self._editing].creature)
        known = [Option(trap.key, trap.name) for trap in known_traps(self.desk.world)]
        self.trap_menu.set([Option("", "Add a trap…"), *known], "")
        if encounter is not self._shown:
            self._shown = encounter
            if encounter:
                self._follow(encounter)

    def _follow(self, encounter: Encounter) -> None:
        self.name.show_text(encounter.name)
        self.notes.show_text(encounter.notes)
        self.read_aloud.show_text(encounter.read_aloud)
        self.surprise.set(_SURPRISE, ["party_surprised"] * encounter.party_surprised)
        advice = (
            "Nobody is here yet. Type in the box above, or click the arrow beside a creature in the Bestiary."
        )
        self.advice.set(muted("" if encounter.groups else advice, BODY))
        cards = len(self.groups) + len(self.traps)
        _deal(self.groups, self._group_cards, encounter.groups, self._group_card)
        _deal(self.traps, self._trap_cards, encounter.traps, self._trap_card)
        if cards != len(self.groups) + len(self.traps):
            self._chain_tabs()
        for part in (self.thumbnail, self.unpicture):
            part.setVisible(bool(encounter.pictures))
        self.choose.setVisible(not encounter.pictures)
        self.picture.set()
        if encounter.pictures:
            self.thumbnail.show_file(path := picture_path(self.desk.path, encounter.pictures[0]))
            missing = Span(f"Missing: {encounter.pictures[0]}", SMALL, False, "bad")
            self.picture.set(muted(encounter.pictures[0]) if path.is_file() else missing)

    def _chain_tabs(self) -> None:
        cards: list[GroupCard | TrapCard] = [*self.groups, *self.traps]
        below = [self.trap_menu, self.surprise, self.unpicture, self.choose, self.notes, self.read_aloud]
        chain_tabs([self.adder, *(stop for card in cards for stop in tab_stops(card)), *below])

    def _group_card(self, index: int) -> GroupCard:
        return GroupCard(self.desk, partial(self._put, "groups", index), partial(self._open_sheet, index))

    def _trap_card(self, index: int) -> TrapCard:
        return TrapCard(self.desk, partial(self._put, "traps", index))

    # Changing the encounter

    def _change(self, label: str, **changes: Any) -> bool:
        shown = self._shown
        return shown is not None and self.desk.run(
            label, lambda play: encounters.change(play, shown.id, **changes)
        )

    def _typed(self, key: str, text: str) -> None:
        if (shown := self._shown) and encounters.find(self.desk.world, shown.id):
            self.desk.write_note(lambda play: encounters.change(play, shown.id, **{key: text}))

    def _renamed(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            if not self._change("the encounter's name", name=self.name.text()) and self._shown:
                self.name.show_text(self._shown.name)

    def _add_trap(self, key: str) -> None:
        chosen = [trap for trap in known_traps(self.desk.world) if trap.key == key]
        if chosen and self._shown:
            self._change(f"adding {chosen[0].name}", traps=(*self._shown.traps, chosen[0]))

    def _replacing(self, part: str, index: int | None, make: Callable[[Any], Any]) -> Rule:
        """A rule that makes a new group or trap from the old one, or removes it for `None`."""
        shown = self._shown

        def put(play: Play) -> None:
            if shown is not None:
                old = getattr(encounters.need(play, shown.id), part)
                new = [make(one) if at == index else one for at, one in enumerate(old)]
                encounters.change(play, shown.id, **{part: tuple(one for one in new if one is not None)})

        return put

    def _put(self, part: str, index: int, label: str, make: Callable[[Any], Any]) -> bool:
        return self.desk.run(label, self._replacing(part, index, make))

    # A group's own creature

    def _open_sheet(self, index: int) -> None:
        finish_typing(self.desk)
        if self.sheet is None:
            self.sheet = GroupSheet(
                self.desk, lambda make: self._replacing("groups", self._editing, make), self._close_sheet
            )
            self.pages.addWidget(self.sheet)
        self._editing = index
        self.refresh()
        self.sheet.identity.boxes[0].control.setFocus()

    def _close_sheet(self) -> None:
        if self._editing is not None:
            finish_typing(self.desk)
            self._editing = None
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close_sheet()
        super().keyPressEvent(event)


def _deal(cards: list[Any], layout: QBoxLayout, things: Sequence[Any], make: Callable[[int], Any]) -> None:
    """A card for each thing. Spare cards are kept, hidden, for the next encounter."""
    while len(cards) < len(things):
        cards.append(make(len(cards)))
        layout.addWidget(cards[-1])
    for index, card in enumerate(cards):
        card.setVisible(index < len(things))
        if index < len(things):
            card.follow(things[index])
    if parent := layout.parentWidget():
        parent.setVisible(bool(things))
