"""One record or table of an import, to check and correct."""

from collections.abc import Callable, Sequence
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.tables import Table
from judgescreen.core.prep.effect_notation import row_with_effects
from judgescreen.dice import parse
from judgescreen.exchange import merge
from judgescreen.exchange.findings import RecordReader
from judgescreen.exchange.records import Record
from judgescreen.formats import record_format
from judgescreen.gui.desk.dialogs import Dialog
from judgescreen.gui.sheet.boxes import Boxes
from judgescreen.gui.sheet.spec import Box
from judgescreen.gui.widgets.basics import STRETCH, Card, Line, Text, column, holder, row, scrolling
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import NoteEdit
from judgescreen.gui.widgets.long_list import ListRow, LongList
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import SMALL, px

NEW = [Option("add", "Import"), Option("skip", "Skip")]
DUPLICATE = [Option("skip", "Skip"), Option("add", "Keep both"), Option("replace", "Replace")]
_KINDS = [Option("creature", "Creature"), Option("character", "Character")]
_WIDTHS = {"name": 260, "atk": 600, "sp": 600, "tags": 140, "class": 110, "player": 100}
_WIDTHS |= {"crit": 96, "ac": 126, "morale": 76, "hp": 84, "mv": 96, "act": 90, "nature": 84}
_TIPS = {
    "nature": "Type humanoid, creature or artificial",
    "morale": "Type fearless or checks",
    "atk": "To give a weapon’s kind, add missile, firearm, shotgun, thrown or grenade in its brackets",
}
_MOST_GUESSES = 24
_ANY_GAME = ("name", "count", "player", "tags", "notes")
_CREATURES_ONLY = ("count", "hd", "tags", "nature", "morale")
_CHARACTERS_ONLY = (
    "player",
    "class",
    "level",
    "bonus",
    "luck_die",
    "fumble",
    "strength",
    "agility",
    "stamina",
    "personality",
    "intelligence",
    "luck",
)


def _field_box(reader: RecordReader, key: str) -> Box:
    def read(item: merge.Item) -> str:
        return reader.field_texts(item.thing)[key]

    def write(item: merge.Item, text: str) -> None:
        item.thing = reader.correct(item.thing, key, text)

    def shown(item: merge.Item) -> bool:
        return bool(read(item)) or key not in (
            _CREATURES_ONLY if item.kind == "character" else _CHARACTERS_ONLY
        )

    if key == "notes":
        return Box("Notes", read, write, "long")
    return Box(
        reader.field_titles[key], read, write, width=_WIDTHS.get(key, 54), shown=shown, tip=_TIPS.get(key, "")
    )


def _rename_table(item: merge.Item, text: str) -> None:
    item.thing = replace(item.thing, name=clean_name(text))


def _set_dice(item: merge.Item, text: str) -> None:
    item.thing, item.guess = replace(item.thing, dice=str(parse(text))), None


class ImportDetail(QWidget):
    def __init__(self, dialog: Dialog, changed: Callable[[], None]) -> None:
        """`changed` is told of each correction."""
        super().__init__()
        self.dialog, self.desk, self.changed = dialog, dialog.desk, changed
        self.item: merge.Item | None = None
        self.formats = record_format(self.desk.rules)
        self.house = {table.key: table.name for table in merge.house_tables(self.desk.world)}
        self.heading, self.doubts, self.source = Line(), Text(), Text()
        self.action = Chips("What to do with it", large=True)
        self.action.picked.connect(self._pick_action)
        self.kind, self.guesses = Chips("Creature or character", large=True), Text()
        self.kind.set(_KINDS)
        self.kind.setFixedWidth(self.kind.sizeHint().width() + px(8))
        self.kind.picked.connect(self._pick_kind)
        keys = [
            key for key in self.formats.reader.field_texts() if self.formats.fills_sheets or key in _ANY_GAME
        ]
        self.fields = Boxes([_field_box(self.formats.reader, key) for key in keys], self._write)
        self.record = scrolling(column(Card(column(self.fields)), self.source, STRETCH))
        self.table_fields = Boxes(self._table_boxes(), self._write)
        self.rows = LongList("Rows of the table", self._describe_row)
        self.table = holder(column(Card(column(self.table_fields)), self.rows))
        self.setLayout(
            column(
                row(self.heading),
                row(self.action, self.kind),
                self.doubts,
                self.guesses,
                self.record,
                self.table,
            )
        )

    def _table_boxes(self) -> list[Box]:
        def stand_in(item: merge.Item, key: str) -> None:
            merge.find_twins(self.desk.world, self.formats, [item])
            if key:
                item.twin, item.action = key, "replace"
            elif item.action == "replace":
                item.action = "add"

        return [
            Box("Name", lambda item: item.thing.name, _rename_table, width=200),
            Box("Dice", lambda item: item.thing.dice, _set_dice, shown=lambda item: bool(item.thing.dice)),
            Box(
                "Use it in place of",
                lambda item: item.twin if item.action == "replace" and item.twin in self.house else "",
                stand_in,
                "menu",
                250,
                {"": "Nothing: it is a table of its own", **self.house},
                shown=lambda item: bool(self.house and item.thing.dice),
            ),
        ]

    def _describe_row(self, index: int) -> ListRow:
        assert self.item and isinstance(self.item.thing, Table)
        one = self.item.thing.rows[index]
        return (
            ListRow(one.cells[0], " · ".join(one.cells[1:]))
            if one.cells
            else ListRow(one.span, row_with_effects(one))
        )

    def finish_typing(self) -> None:
        for note in self.findChildren(NoteEdit):
            note.flush()
        if (typing := self.dialog.focusWidget()) and self.isAncestorOf(typing):
            typing.clearFocus()

    def show_item(self, item: merge.Item, doubts: Sequence[str]) -> None:
        if item is not self.item:
            self.finish_typing()
        self.item = item
        self.doubts.set(*(Span(doubt, SMALL, False, "accent_text") for doubt in doubts[:4]))
        self._follow(item)

    def _follow(self, item: merge.Item) -> None:
        thing, twin = item.thing, self._twin_words(item)
        place = f", line {item.line}" * bool(item.line)
        place += f" · goes into {item.room.thing.name} in any case" if item.room else ""
        self.heading.set(Span(thing.name, 16, True), muted(f"   {item.kind.title()}{place}{twin}"))
        self.action.set(NEW if item.twin is None else DUPLICATE, [item.action])
        self.kind.set(_KINDS, [item.kind])
        self.kind.setVisible(isinstance(thing, Record))
        self._show_guesses(item)
        self.record.setVisible(isinstance(thing, Record))
        self.table.setVisible(isinstance(thing, Table))
        self.rows.show_keys(range(len(thing.rows)) if isinstance(thing, Table) else ())
        if isinstance(thing, Table):
            self.table_fields.follow(item)
            return
        if not isinstance(thing, Record):
            return
        self.fields.follow(item)
        rules = self.desk.rules
        other = f"These figures are for another game. It gets a plain {rules.title} sheet, and them as notes."
        self.source.set(
            Span("" if self.formats.fills_sheets or thing.cells else other, SMALL, False, "accent_text"),
            muted(rules.summary(self.formats.as_characters(thing)[0]) if thing.cells else ""),
            muted(thing.source and f"Read from: {' '.join(thing.source[:1200].split())}"),
        )

    def _show_guesses(self, item: merge.Item) -> None:
        guesses = merge.guesses(self.formats, item)
        doubtful = " · ".join(guess.text for guess in guesses[:_MOST_GUESSES] if guess.doubtful)
        others = " · ".join(guess.text for guess in guesses[:_MOST_GUESSES] if not guess.doubtful)
        self.guesses.set(
            Span(doubtful and f"Check these guesses.  {doubtful}", SMALL, False, "accent_text"),
            muted(others and f"Guessed.  {others}"),
        )

    def _pick_kind(self, kind: str) -> None:
        if self.item and kind != self.item.kind:
            self.finish_typing()
            merge.switch(self.desk.world, self.formats, [self.item], pc=kind == "character")
            self._follow(self.item)
            self.changed()

    def _twin_words(self, item: merge.Item) -> str:
        if item.twin is None:
            return ""
        if item.twin in self.house:
            return f" · stands in for {self.house[str(item.twin)]}"
        if item.kind == "character" and (who := self.desk.scene.people.get(int(item.twin))):
            return f" · looks like {who.label}, whose scars and notes Replace keeps"
        return " · you have one of this name"

    def _pick_action(self, action: str) -> None:
        if self.item:
            self.item.action = cast(merge.Action, action)
            self._follow(self.item)
            self.changed()

    def _write(self, box: Box, text: str) -> bool:
        item = self.item
        if item is None or not self.dialog.attempt(lambda: box.write(item, text)):
            return False
        if box.label == "Name" and item.kind != "character" and item.twin not in self.house:
            merge.find_twins(self.desk.world, self.formats, [item])
        self._follow(item)
        self.changed()
        return True
