"""One room, which reads like a page of a module and is edited in place."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QWidget

from judgescreen.core.engine.play import Play, Rule
from judgescreen.core.engine.procedure import Option
from judgescreen.core.explore import rooms
from judgescreen.core.model.adventure import LOOSE
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.prep import encounters
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.prep.cards import Deck, PictureCard, tab_stops
from judgescreen.gui.prep.common import run_encounter
from judgescreen.gui.prep.group_box import GroupBox
from judgescreen.gui.prep.group_card import GroupCard
from judgescreen.gui.prep.trap_card import RETYPED_TRAP, TrapCard
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Line, chain_tabs, column, row, scrolling
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.marked_text import MarkedText, Stretch
from judgescreen.gui.widgets.page_text import AloudCard, PageEdit, PageEntry
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import SMALL, px

_MARKS = [
    Option("surprised", "Party surprised", "The party loses the first round"),
    Option("breather", "Breather", "You expect the party to rest here a while. The forecast counts on it"),
    Option("night", "Sleep", "You expect the party to spend a night here. The forecast counts on it"),
]
_LEGEND = [Stretch("Runs by itself", "runs"), Stretch("   "), Stretch("Yours to rule on", "judge")]
_TITLE = 21


class RoomPage(QWidget):
    def __init__(self, desk: Desk, open_sheet: Callable[[int], None]) -> None:
        super().__init__()
        self.desk = desk
        self.room: Encounter | None = None
        self.groups = Deck(
            lambda at: GroupCard(desk, partial(self._put, "groups", at), partial(open_sheet, at))
        )
        self.traps = Deck(lambda at: TrapCard(desk, partial(self._put, "traps", at)))
        self.pictures = Deck(lambda at: PictureCard(desk, partial(self._put, "pictures", at)))
        self.adder = GroupBox(desk)
        self.texts = {
            "read_aloud": PageEdit("Read aloud", "What they see as they come in.", 14),
            "notes": PageEdit(
                "Private notes", "Notes, for your eyes only. A check written here becomes a button."
            ),
            "treasure": PageEdit("Treasure", "None. Write a line for each find."),
        }
        for key, edit in self.texts.items():
            edit.written.connect(partial(self._typed, key))
        self.texts["notes"].underline(lambda text: [words for words, *_ in desk.rules.checks_in(text)])
        aloud = AloudCard(column(Line(muted(" READ ALOUD", 11.5)), self.texts["read_aloud"], spacing=0))
        treasure = Card(inside := row(Line(muted("TREASURE", 11.5), hugs=True), self.texts["treasure"]))
        inside.setContentsMargins(12, 5, 8, 5)
        parts = (aloud, self.texts["notes"], self.groups, self.traps, treasure, self.pictures, self.adder)
        self.area = scrolling(column(*parts, STRETCH))
        self.setLayout(column(self._head(), self.area, self._foot()))
        self._chain_tabs()

    def _head(self) -> QBoxLayout:
        self.key, self.name = (
            PageEntry("Key of the room", "#", _TITLE),
            PageEntry("Name of the room", "", _TITLE),
        )
        self.dot = Line(Span("·", _TITLE, True), hugs=True)
        self.key.textChanged.connect(self._fit_key)
        self._fit_key()
        for field, entry in (("key", self.key), ("name", self.name)):
            entry.editingFinished.connect(partial(self._retitled, field, entry))
        self.name.returnPressed.connect(self.adder.setFocus)
        run = Button("Run", lambda: run_encounter(self.desk), key="Shift+R", look="primary", icon="play")
        return row(self.key, self.dot, self.name, run, spacing=2)

    def _fit_key(self) -> None:
        self.key.setFixedWidth(Span(self.key.text() or "#", _TITLE, True).width + px(9))

    def _foot(self) -> QBoxLayout:
        legend = MarkedText("What the underlining means", SMALL)
        legend.set([_LEGEND])
        self.marks = Chips("Surprise and rest", follows=False)
        self.marks.set(_MARKS)
        self.marks.setFixedWidth(self.marks.sizeHint().width() + px(2))
        self.marks.picked.connect(self._mark)
        return row(legend, self.marks)

    def follow(self, room: Encounter) -> None:
        if room is self.room:
            return
        if self.room and self.room.id != room.id:
            self.area.verticalScrollBar().setValue(0)
        self.room = room
        self.key.show_text(room.key)
        self.name.show_text(room.name)
        for part in (self.key, self.dot):
            part.setVisible(bool(room.key) or room.adventure != LOOSE)
        for key, edit in self.texts.items():
            edit.show_text(getattr(room, key))
        self.marks.set(_MARKS, ["surprised"] * room.party_surprised + [room.rest])
        grown = [
            self.groups.deal(room.groups),
            self.traps.deal(room.traps),
            self.pictures.deal(room.pictures),
        ]
        if any(grown):
            self._chain_tabs()

    def _chain_tabs(self) -> None:
        read_aloud, notes, treasure = self.texts.values()
        above, below = (
            [stop for card in cards for stop in tab_stops(card)]
            for cards in (self.groups.cards + self.traps.cards, self.pictures.cards)
        )
        chain_tabs([self.key, self.name, read_aloud, notes, *above, treasure, *below, self.adder, self.marks])

    # Changing the room

    def _change(self, label: str, **changes: Any) -> bool:
        room = self.room
        return room is not None and self.desk.run(
            label, lambda play: encounters.change(play, room.id, **changes)
        )

    def _typed(self, key: str, text: str) -> None:
        if (room := self.room) and encounters.find(self.desk.world, room.id):
            self.desk.write_note(lambda play: encounters.change(play, room.id, **{key: text}))

    def _retitled(self, field: str, entry: Entry) -> None:
        if entry.isModified():
            entry.setModified(False)
            if not self._change(f"the room's {field}", **{field: entry.text()}) and self.room:
                entry.show_text(getattr(self.room, field))

    def _mark(self, key: str) -> None:
        if key == "surprised":
            self._change("the party's surprise", party_surprised=key not in self.marks.chosen)
        else:
            self._change("the rest", rest="none" if key in self.marks.chosen else key)

    def replacing(self, part: str, index: int | None, make: Callable[[Any], Any]) -> Rule:
        """A rule that makes a new group, trap or picture from the old one, or removes it for `None`."""
        room = self.room

        def put(play: Play) -> None:
            if room is not None:
                old = getattr(encounters.need(play, room.id), part)
                new = [make(one) if at == index else one for at, one in enumerate(old)]
                if part == "traps":
                    rooms.set_traps(play, room.id, new)
                else:
                    encounters.change(play, room.id, **{part: tuple(one for one in new if one is not None)})

        return put

    def _put(self, part: str, index: int, label: str, make: Callable[[Any], Any]) -> bool:
        run = self.desk.type_into if label == RETYPED_TRAP else self.desk.run
        return run(label, self.replacing(part, index, make))
