"""What a reader found. A record holds only what the file gave; its game's `RecordFormat` fills in the rest."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct, field
from typing_extensions import TypeVar

from judgescreen.core.fight.joining import MAX_NAME
from judgescreen.core.model.tables import Table
from judgescreen.errors import Refusal

MAX_BYTES = 10 * 1024 * 1024
MAX_RECORDS = 10_000
MAX_ROWS = 100_000
"""Of all the tables of one import together."""
MAX_LINES = 600_000
MAX_PROBLEMS = 1000
MAX_NOTES = 30_000
"""Characters, of one record's notes and of its special abilities."""


class Problem(Struct, frozen=True):
    line: int
    """From 1; a spreadsheet's row."""
    message: str


class Record(Struct, kw_only=True):
    """A creature, or with `pc` a character: what any game's has. A game's reader adds its own fields."""

    name: str = ""
    pc: bool = False
    line: int = 1
    source: str = ""
    count: int | None = 1
    """`None` when it is rolled with `count_dice`."""
    count_dice: str | None = None
    player: str = ""
    hp: list[int] = field(default_factory=list)
    special: str = ""
    tags: tuple[str, ...] = ()
    notes: str = ""

    def note(self, text: str) -> None:
        # Each addition copies the whole, so there has to be an end. `Findings.add` reports reaching it.
        if len(self.notes) <= MAX_NOTES:
            self.notes = f"{self.notes}\n{text}" if self.notes else text

    def finish(self) -> None:
        """Called once all its fields have been read."""


R = TypeVar("R", bound=Record, default=Any)
GridLine = tuple[int, list[str]]
"""A row of a spreadsheet or a pipe table: its line, and its cells."""


class RecordReader(ABC, Generic[R]):
    """A game's way of finding its creatures and characters in a text. Tables are found without it."""

    field_titles: Mapping[str, str]

    @abstractmethod
    def read_export(self, findings: "Findings[R]", text: str) -> bool:
        """If the whole text is another program's export, read it and say so."""

    @abstractmethod
    def read_json_entry(self, findings: "Findings[R]", entry: dict[str, Any], line: int) -> bool:
        """If this object is a record, read it and say so."""

    @abstractmethod
    def read_prose(self, findings: "Findings[R]", text: str) -> bool:
        """Read the stat blocks in a text, and say whether there were any."""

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


class Findings(Struct, Generic[R]):
    """All that one text or file holds."""

    reader: RecordReader[R]
    creatures: list[R] = field(default_factory=list)
    characters: list[R] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    table_lines: list[int] = field(default_factory=list)
    """Where each table starts."""
    rows: int = 0

    def __len__(self) -> int:
        return len(self.creatures) + len(self.characters) + len(self.tables)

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
        record.finish()
        if max(len(record.notes), len(record.special)) > MAX_NOTES:
            self.doubt(record.line, f"{record.name}: text past {MAX_NOTES:,} characters is left out.")
        record.notes, record.special = record.notes[:MAX_NOTES], record.special[:MAX_NOTES]
        record.source = record.source[: 3 * MAX_NOTES]
        (self.characters if record.pc else self.creatures).append(record)

    def add_table(self, table: Table, line: int) -> None:
        check_count(len(self) + 1)
        self.tables.append(table)
        self.table_lines.append(line)

    def count_row(self) -> None:
        self.rows += 1
        if self.rows > MAX_ROWS:
            raise Refusal(f"The tables of one import may have {MAX_ROWS:,} rows at most. Split the file.")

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


def check_count(records: int) -> None:
    if records > MAX_RECORDS:
        raise Refusal(f"An import may hold {MAX_RECORDS:,} records at most. Split the file.")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"An import may be {MAX_BYTES // 2**20} MB at most. Split the file.")
