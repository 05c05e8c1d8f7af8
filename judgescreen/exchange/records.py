"""A record holds only what the file gave; its game's `RecordFormat` fills in the rest. Also an import's limits."""

from typing import Any, NamedTuple

from msgspec import Struct, field
from typing_extensions import TypeVar

from judgescreen.core.model.adventure import MAX_ROOMS
from judgescreen.errors import Refusal

MAX_BYTES = 10 * 1024 * 1024
MAX_RECORDS = 10_000
MAX_ROWS = 100_000
"""Of all the tables of one import together."""
MAX_LINES = 600_000
MAX_PROBLEMS = 1000
MAX_NOTES = 30_000
"""Characters, of one record's notes and of its special abilities."""

GridLine = tuple[int, list[str]]
"""A row of a spreadsheet or a pipe table: its line, and its cells."""


class Problem(Struct, frozen=True):
    line: int
    """From 1; a spreadsheet's row."""
    message: str


class Guess(NamedTuple):
    """Something that the file does not say, and what was assumed in its place."""

    text: str
    doubtful: bool = False


class Record(Struct, kw_only=True):
    """A creature, or with `pc` a character: what any game's has. A game's reader adds its own fields."""

    name: str = ""
    pc: bool = False
    line: int = 1
    source: str = ""
    count: int | None = 1
    """`None` when it is rolled with `count_dice`."""
    count_dice: str | None = None
    arrives: int = 0
    """The round in which they join a room's fight, if it is not the first."""
    player: str = ""
    hp: list[int] = field(default_factory=list)
    special: str = ""
    tags: tuple[str, ...] = ()
    notes: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    """By title, where it is a spreadsheet's row with the columns of a game that has no format of its own."""

    def note(self, text: str) -> None:
        # Each addition copies the whole, so there has to be an end. `Findings.finish` reports reaching it.
        if len(self.notes) <= MAX_NOTES:
            self.notes = f"{self.notes}\n{text}" if self.notes else text


R = TypeVar("R", bound=Record, default=Any)


def check_count(records: int) -> None:
    if records > MAX_RECORDS:
        raise Refusal(f"An import may hold {MAX_RECORDS:,} records at most. Split the file.")


def check_rooms(rooms: int) -> None:
    if rooms > MAX_ROOMS:
        raise Refusal(f"An adventure may have {MAX_ROOMS:,} rooms at most. Split the file.")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"An import may be {MAX_BYTES // 2**20} MB at most. Split the file.")
