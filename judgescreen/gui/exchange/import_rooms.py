"""An adventure or one of its rooms in the import preview, where the Judge mends how the text was cut."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.adventure import Adventure
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.words import cut_short, plural
from judgescreen.core.prep import adventures, encounters
from judgescreen.exchange import adventure_merge, merge
from judgescreen.exchange.records import Record
from judgescreen.gui.desk.dialogs import Dialog
from judgescreen.gui.exchange.import_detail import NEW
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Line, Text, column, holder, row, scrolling
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.page_text import AloudCard, PageEdit
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, SMALL, px

_SPLIT = "Click in the notes where the next room begins, and then here"


def contents(item: merge.Item, items: Sequence[merge.Item]) -> str:
    """What a room or an adventure holds, in a few words."""
    thing = item.thing
    if isinstance(thing, Adventure):
        rooms = sum(one.kind == "room" for one in items)
        counts = {"room": rooms, "map": len(thing.maps), "handout": len(thing.handouts)}
        parts = [plural(count, noun) for noun, count in counts.items() if count]
        return " · ".join(
            [*parts, *([f"wandering check {thing.wandering.words}"] if thing.wandering else [])]
        )
    assert isinstance(thing, Encounter)
    records = [
        one.thing for one in items if one.room is item and isinstance(one.thing, Record) and not one.thing.pc
    ]
    named = [f"{one.count_dice or one.count} × " * (one.count != 1) + one.name for one in records]
    extras = ["trap"] * bool(thing.traps) + ["treasure"] * bool(thing.treasure)
    return " · ".join(filter(None, [", ".join(named), encounters.line_up(thing), *extras]))


class RoomDetail(QWidget):
    def __init__(
        self,
        dialog: Dialog,
        changed: Callable[[], None],
        recut: Callable[[list[merge.Item], merge.Item], None],
    ) -> None:
        """`changed` is told of each correction. `recut` is given the items anew, and which to select."""
        super().__init__()
        self.dialog, self.changed, self.recut = dialog, changed, recut
        self.item: merge.Item | None = None
        self.items: list[merge.Item] = []
        self.source = ""
        self.key, self.name = Entry("Key", "Key"), Entry("Name")
        self.key.setFixedWidth(px(64))
        self.key.setMaxLength(encounters.MAX_KEY)
        self.key.editingFinished.connect(self._retitled)
        self.name.editingFinished.connect(self._retitled)
        self.action = Chips("What to do with it", large=True)
        self.action.picked.connect(self._pick_action)
        self.holds, self.doubts = Text(), Text()
        self.texts = {
            "read_aloud": PageEdit("Read aloud", "Nothing is read aloud.", 14),
            "notes": PageEdit("Notes", "No notes."),
            "treasure": PageEdit("Treasure", "No treasure."),
        }
        for key, edit in self.texts.items():
            edit.written.connect(partial(self._typed, key))
        self.join = Button("Join to the room before", self._join, icon="arrow-up")
        self.split = Button("Split at the cursor", self._split, icon="scissors", tip=_SPLIT)
        self.cutting = holder(row(self.join, self.split, STRETCH))
        less, more = (
            Button(words, partial(self._move_seam, move), look="quiet", icon=icon, tip=tip)
            for words, move, icon, tip in (
                (
                    "Read less",
                    adventure_merge.read_less,
                    "chevron-up",
                    "Its last sentence goes to your notes",
                ),
                (
                    "Read more",
                    adventure_merge.read_more,
                    "chevron-down",
                    "The notes' first sentence is read too",
                ),
            )
        )
        self.aloud = AloudCard(
            column(row(Line(muted("READ ALOUD", 11)), less, more), self.texts["read_aloud"], spacing=0)
        )
        self.treasure = Card(column(Line(muted("TREASURE", 11)), self.texts["treasure"], spacing=0))
        notes = Card(column(Line(muted("NOTES, FOR YOUR EYES ONLY", 11)), self.texts["notes"], spacing=0))
        page = scrolling(column(self.aloud, notes, self.treasure, self.holds, STRETCH))
        self.setLayout(column(row(self.key, self.name, self.action), self.cutting, self.doubts, page))

    def finish_typing(self) -> None:
        for edit in self.texts.values():
            edit.flush()
        self._retitled()

    def show_item(self, item: merge.Item, items: list[merge.Item], doubts: Sequence[str]) -> None:
        self.finish_typing()
        self.item, self.items = item, items
        self.doubts.set(*(Span(doubt, SMALL, False, "accent_text") for doubt in doubts[:4]))
        self._follow(item)

    def _follow(self, item: merge.Item) -> None:
        thing = item.thing
        self.name.setText(thing.name)
        self.key.setText(getattr(thing, "key", ""))
        home = adventures.find(self.dialog.desk.world, item.twin) if isinstance(item.twin, int) else None
        joining = (
            [Option("add", "New adventure"), Option("replace", f"Add to {cut_short(home.name, 24)}"), NEW[1]]
            if home
            else []
        )
        self.action.set(joining or NEW, [item.action])
        self.action.setFixedWidth(self.action.sizeHint().width() + px(4))
        for key, edit in self.texts.items():
            edit.show_text(getattr(thing, key, ""))
        for part in (self.key, self.aloud, self.treasure):
            part.setVisible(item.kind == "room")
        # The rooms of an adventure file were cut by its author, and its maps point at them.
        self.cutting.setVisible(item.kind == "room" and item.line > 0)
        self.join.setEnabled(self._before(item) is not None)
        traps = [
            Span(f"{one.name}: {one.text}" if one.text else one.name) for one in getattr(thing, "traps", ())
        ]
        self.holds.set(muted(contents(item, self.items), BODY), *traps)

    def _before(self, item: merge.Item) -> merge.Item | None:
        earlier = reversed(self.items[: self.items.index(item)])
        return next((one for one in earlier if one.kind == "room" and one.action != "skip"), None)

    def _typed(self, key: str, text: str) -> None:
        if self.item and getattr(self.item.thing, key, text) != text:
            self.item.thing = replace(self.item.thing, **{key: text})
            self.changed()

    def _retitled(self) -> None:
        if self.key.isModified() or self.name.isModified():
            self._typed("key", self.key.text())
            self.dialog.attempt(lambda: self._typed("name", clean_name(self.name.text())))
            self.key.setModified(False)
            self.name.setModified(False)

    def _pick_action(self, action: str) -> None:
        if self.item:
            self.finish_typing()
            self.item.action = cast(merge.Action, action)
            self._follow(self.item)
            self.changed()

    def _room(self) -> tuple[merge.Item, Encounter]:
        self.finish_typing()
        assert self.item and isinstance(self.item.thing, Encounter)
        return self.item, self.item.thing

    def _move_seam(self, move: Callable[[Encounter], Encounter]) -> None:
        item, room = self._room()
        item.thing = move(room)
        self._follow(item)
        self.changed()

    def _join(self) -> None:
        item, room = self._room()
        if (before := self._before(item)) and isinstance(before.thing, Encounter):
            before.thing = adventure_merge.join(before.thing, room)
            for one in self.items:
                one.room = before if one.room is item else one.room
            self.recut([one for one in self.items if one is not item], before)

    def _split(self) -> None:
        self.dialog.attempt(self._split_at_cursor)

    def _split_at_cursor(self) -> None:
        (item, room), cursor = self._room(), self.texts["notes"].textCursor()
        cursor.clearSelection()
        cursor.setPosition(0, cursor.MoveMode.KeepAnchor)
        ends = next((one.line - 1 for one in self.items if one.kind == "room" and one.line > item.line), None)
        source = "\n".join(self.source.splitlines()[item.line - 1 : ends])
        item.thing, second, lines = adventure_merge.split(room, len(cursor.selectedText()), source)
        new = merge.Item(second, item.line + lines)
        for one in self.items:
            one.room = new if one.room is item and one.line >= new.line else one.room
        after = self.items.index(item) + 1
        self.recut([*self.items[:after], new, *self.items[after:]], new)
