"""`Findings`, which is all that one file holds, and `RecordReader`, a game's part in finding it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

from msgspec import Struct, field

from judgescreen.core.fight.joining import MAX_NAME
from judgescreen.core.model.tables import Table
from judgescreen.errors import Refusal
from judgescreen.exchange.document import Document
from judgescreen.exchange.records import (
    MAX_NOTES,
    MAX_PROBLEMS,
    MAX_ROWS,
    GridLine,
    Guess,
    Problem,
    R,
    Record,
    check_count,
)


class RecordReader(ABC, Generic[R]):
    """A game's way of finding its creatures and characters. Tables and rooms are found without it."""

    field_titles: Mapping[str, str]

    @abstractmethod
    def blank(self) -> R: ...

    @abstractmethod
    def read_blocks(self, findings: "Findings[R]", document: Document) -> None:
        """Add the stat blocks of a text, and cut them out of it."""

    @abstractmethod
    def read_mapping(self, findings: "Findings[R]", entry: Mapping[Any, Any], line: int) -> bool:
        """If this JSON or YAML object is a record, add it and say so."""

    @abstractmethod
    def is_label(self, cell: str) -> bool:
        """Whether the cell is the name of a field."""

    @abstractmethod
    def is_header(self, cells: Sequence[str]) -> bool:
        """Whether a spreadsheet's row names the columns of records."""

    @abstractmethod
    def read_rows(self, findings: "Findings[R]", header: list[str], body: Sequence[GridLine]) -> None: ...

    @abstractmethod
    def field_texts(self, record: R | None = None) -> dict[str, str]:
        """Each field as a Judge would type it, by its key. Without a record, those of a blank one."""

    @abstractmethod
    def correct(self, record: R, key: str, text: str) -> R:
        """A copy with one field retyped, or a `Refusal`."""


class FoundTable(NamedTuple):
    table: Table
    line: int
    guess: Guess | None = None
    """About its die, where the file names none."""


class FoundRoom(Struct):
    """Empty lines part the paragraphs of its texts."""

    key: str
    """As written, less "Area" or "Room". A room that is only a heading has none."""
    name: str
    line: int
    read_aloud: str = ""
    notes: str = ""
    treasure: str = ""
    traps: list[str] = field(default_factory=list)
    creatures: list[Record] = field(default_factory=list)
    """The very objects that are in `Findings.records`."""


class FoundAdventure(Struct):
    name: str
    """Empty if the text has no title."""
    line: int
    rooms: list[FoundRoom] = field(default_factory=list)
    notes: str = ""
    """All that belongs to no room, record or table."""


class Findings(Struct, Generic[R]):
    """All that one text or file holds."""

    reader: RecordReader[R]
    records: list[R] = field(default_factory=list)
    found_tables: list[FoundTable] = field(default_factory=list)
    adventures: list[FoundAdventure] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    rows: int = 0
    text: str | None = None
    """What the line numbers refer to. A workbook has none."""

    @property
    def creatures(self) -> list[R]:
        return [record for record in self.records if not record.pc]

    @property
    def characters(self) -> list[R]:
        return [record for record in self.records if record.pc]

    @property
    def tables(self) -> list[Table]:
        return [found.table for found in self.found_tables]

    def __len__(self) -> int:
        return len(self.records) + len(self.found_tables) + len(self.adventures)

    def doubt(self, line: int, message: str) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Problem(line, message))
        elif len(self.problems) == MAX_PROBLEMS:
            self.problems.append(Problem(line, "There are more problems from here on than can be listed."))

    def add(self, record: R) -> None:
        check_count(len(self) + 1)
        record.name = " ".join(record.name.split())
        if not record.name:
            record.name = "Unnamed character" if record.pc else "Unnamed creature"
            self.doubt(record.line, "No name was found for these statistics.")
        if len(record.name) > MAX_NAME:
            record.note(record.name)
            record.name = record.name[:MAX_NAME].rstrip()
            self.doubt(record.line, f"The name was cut to {MAX_NAME} characters; the notes have all of it.")
        self._share_out_hp(record)
        self.records.append(record)

    def add_table(self, found: FoundTable) -> None:
        check_count(len(self) + 1)
        self.found_tables.append(found)

    def count_row(self) -> None:
        self.rows += 1
        if self.rows > MAX_ROWS:
            raise Refusal(f"The tables of one import may have {MAX_ROWS:,} rows at most. Split the file.")

    def finish(self) -> "Findings[R]":
        """Called once the whole file is read: cuts text that is past the limit."""
        for record in self.records:
            if max(len(record.notes), len(record.special)) > MAX_NOTES:
                self.doubt(record.line, f"{record.name}: text past {MAX_NOTES:,} characters is left out.")
            record.notes, record.special = record.notes[:MAX_NOTES], record.special[:MAX_NOTES]
            record.source = record.source[: 3 * MAX_NOTES]
        return self

    def _share_out_hp(self, record: Record) -> None:
        given, count = len(record.hp), record.count
        if not given or not count or given == count:
            return
        if count == 1 and not record.pc:
            record.count = given
            self.doubt(record.line, f"{record.name} has {given} hit point figures, so {given} are assumed.")
            return
        if given > 1:
            record.note(f"hp {', '.join(map(str, record.hp))}")
            self.doubt(record.line, f"{record.name}: {given} hit point figures for a count of {count}.")
        record.hp = (record.hp + record.hp[-1:] * count)[:count]
