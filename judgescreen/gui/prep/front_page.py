"""An adventure's own page: its name, its wandering check, its handouts and its notes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Option
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.adventure import Adventure, Handout, Wandering
from judgescreen.core.model.numbers import read_number
from judgescreen.core.prep import adventures
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import finish_typing
from judgescreen.gui.desk.pictures import Thumbnail, take_chosen
from judgescreen.gui.prep.cards import Deck, icon_button
from judgescreen.gui.prep.common import commanding
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Line, Text, column, holder, row, scrolling
from judgescreen.gui.widgets.entry import Menu, NumberEntry
from judgescreen.gui.widgets.page_text import PageEdit, PageEntry
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY
from judgescreen.reference.catalogue import find_table
from judgescreen.storage.pictures import picture_path

_FIGURES = {
    "chance": ("Chance", 1, 100),
    "die": ("Out of", 2, 100),
    "every": ("Turns between checks", 1, 144),
}
_HANDOUTS = "A room whose text names a handout, as in “Handout A”, offers to show it."
_HandoutChange = Callable[[Handout], Handout | None]


class _HandoutCard(Card):
    def __init__(self, desk: Desk, put: Callable[[_HandoutChange], object]) -> None:
        self.desk, self.put = desk, put
        self.name, self.text = (
            PageEntry("Name of the handout", "", 14),
            PageEdit("Text of the handout", "Its words, if any."),
        )
        self.name.editingFinished.connect(self._renamed)
        self.text.written.connect(lambda text: put(lambda old: replace(old, text=text)))
        self.thumbnail = Thumbnail()
        choose = icon_button("image", "Choose the handout's picture", lambda: desk.attempt(self._choose))
        head = row(self.name, choose, icon_button("xmark", "Remove the handout", self._remove), spacing=0)
        super().__init__(row(self.thumbnail, column(head, self.text, spacing=0)))

    def follow(self, handout: Handout) -> None:
        self.name.show_text(handout.name)
        self.text.show_text(handout.text)
        self.thumbnail.setVisible(bool(handout.picture))
        if handout.picture:
            self.thumbnail.show_file(picture_path(self.desk.path, handout.picture))

    def _renamed(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            name = self.name.text()
            self.put(lambda old: replace(old, name=clean_name(name)))

    def _choose(self) -> None:
        if picture := take_chosen(self.desk, "A picture for the handout"):
            self.put(lambda old: replace(old, picture=picture))

    def _remove(self) -> None:
        finish_typing(self.desk)
        self.put(lambda old: None)


class FrontPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.adventure = Adventure(name="")
        self.name = PageEntry("Name of the adventure", "", 21)
        self.name.editingFinished.connect(self._renamed)
        self.notes = PageEdit("The adventure's notes", "Background, rumours and the hook. Only you see this.")
        self.notes.written.connect(self._noted)
        self.handouts = Deck(lambda at: _HandoutCard(desk, partial(self._put_handout, at)))
        adding = row(
            Button("Add a handout", self._add_handout, icon="scroll"),
            Button("Add a map…", commanding(desk, "add-map"), icon="map"),
            Button("Add a room", commanding(desk, "new-encounter"), key="N", icon="plus"),
            STRETCH,
        )
        self.advice = Text()
        parts = (
            self._wandering_card(),
            self.handouts,
            self.advice,
            adding,
            Line(muted(" NOTES", 11.5)),
            self.notes,
        )
        self.setLayout(column(self.name, scrolling(column(*parts, STRETCH))))

    def _wandering_card(self) -> Card:
        self.figures = {key: NumberEntry(name) for key, (name, *_) in _FIGURES.items()}
        for key, entry in self.figures.items():
            entry.editingFinished.connect(partial(self._figure_typed, key))
        self.table = Menu("Wandering table")
        self.table.picked.connect(lambda key: self._set_check(table=key))
        chance, die, every = self.figures.values()
        words = [Line(Span(one), hugs=True) for one in ("in", "every", "turns, on")]
        drop = icon_button(
            "xmark",
            "Remove the wandering check",
            partial(self._change, "the wandering check", wandering=None),
        )
        self.check = holder(
            row(chance, words[0], die, words[1], every, words[2], self.table, STRETCH, drop, spacing=6)
        )
        self.add_check = Button("Add a wandering check", self._set_check, icon="paw")
        return Card(column(Line(muted("WANDERING CHECK", 11.5)), self.check, self.add_check))

    def follow(self, adventure: Adventure) -> None:
        self.adventure, check = adventure, adventure.wandering
        self.name.show_text(adventure.name)
        self.notes.show_text(adventure.notes)
        self.handouts.deal(adventure.handouts)
        self.advice.set(muted(_HANDOUTS * bool(adventure.handouts), BODY))
        self.check.setVisible(check is not None)
        self.add_check.setVisible(check is None)
        if check:
            for key, entry in self.figures.items():
                entry.show_text(str(getattr(check, key)))
            tables = [*self.desk.world.library.tables, find_table(self.desk.world, check.table)]
            named = {one.key: one.name[:32] for one in tables if one and one.dice}
            options = [Option("", "No table"), *map(Option, named, named.values())]
            self.table.set(options, check.table if check.table in named else "")

    def _change(self, label: str, **changes: Any) -> bool:
        adventure_id = self.adventure.id
        return self.desk.run(label, lambda play: adventures.change(play, adventure_id, **changes))

    def _renamed(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            if not self._change("the adventure's name", name=self.name.text()):
                self.name.show_text(self.adventure.name)

    def _noted(self, text: str) -> None:
        if adventures.find(self.desk.world, adventure_id := self.adventure.id):
            self.desk.write_note(lambda play: adventures.change(play, adventure_id, notes=text))

    def _set_check(self, **changes: Any) -> None:
        self._change(
            "the wandering check", wandering=replace(self.adventure.wandering or Wandering(), **changes)
        )

    def _figure_typed(self, key: str) -> None:
        entry, (name, low, high) = self.figures[key], _FIGURES[key]
        if entry.isModified():
            entry.setModified(False)
            self.desk.attempt(lambda: self._set_check(**{key: read_number(name, entry.text(), low, high)}))
            self.follow(self.adventure)

    def _add_handout(self) -> None:
        finish_typing(self.desk)
        old = self.adventure.handouts
        letter = chr(ord("A") + len(old)) if len(old) < 26 else str(len(old) + 1)
        if self._change("the new handout", handouts=(*old, Handout(name=f"Handout {letter}"))):
            self.handouts.cards[len(old)].text.setFocus()

    def _put_handout(self, index: int, make: _HandoutChange) -> None:
        adventure_id = self.adventure.id

        def put(play: Play) -> None:
            old = adventures.need(play, adventure_id).handouts
            new = (make(one) if at == index else one for at, one in enumerate(old))
            adventures.change(play, adventure_id, handouts=tuple(filter(None, new)))

        self.desk.type_into("the change to a handout", put)
