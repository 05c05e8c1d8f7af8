"""The Judge's own tables: rows as lines of text, what is amiss with them, and keeping them in the campaign."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.model.tables import Row, Table
from judgescreen.core.prep.effect_notation import read_braces, row_with_effects
from judgescreen.core.prep.table_drafts import flaws, own_key
from judgescreen.dice import dice_or_none
from judgescreen.errors import Refusal
from judgescreen.reference.catalogue import original
from judgescreen.reference.rolling import Links

MAX_ROWS = 10_000
Splitter = Callable[[str], tuple[tuple[int | None, int | None], str] | None]
"""Parts a line into its range and the rest, if it starts with a range."""


def write_rows(table: Table) -> str:
    return "\n".join(f"{row.span.replace('–', '-')}: {row_with_effects(row)}" for row in table.rows)


def read_rows(world: World, text: str, split: Splitter) -> tuple[tuple[Row, ...], list[str]]:
    """Rows and complaints. A line with no range takes the next number, and what cannot be read stays as text."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > MAX_ROWS:
        raise Refusal(f"A table may have {MAX_ROWS:,} rows at most, and this has {len(lines):,}.")
    rows, complaints, following = [], [], 1
    for number, line in lines:
        (low, high), words = split(line) or ((following, following), line)
        if low is not None and high is not None and low > high:
            complaints.append(f"Line {number}: {low}-{high} runs backwards, and is taken as {high}-{low}.")
            low, high = high, low
        row, complaint = read_braces(world, Row(low=low, high=high, text=words.strip()))
        rows.append(row)
        if complaint:
            complaints.append(f"Line {number}: {complaint}")
        following = (high if high is not None else low or 0) + 1
    return tuple(rows), complaints


def gaps_and_overlaps(table: Table) -> Iterator[str]:
    for overlap, span, _ in flaws(table.rows, dice_or_none(table.dice)):
        yield f"Overlap: {span} is in more than one row." if overlap else f"Gap: no row for {span}."


def faults(world: World, table: Table) -> list[str]:
    links = Links(world, table)
    found = list(gaps_and_overlaps(table))
    found += [f"No roll table is called “{name[:40]}”, so it stays as text." for name in links.unknown(table)]
    try:
        links.check(table)
    except Refusal as loop:
        found.insert(0, str(loop))
    return found


def new_key(world: World, name: str, ours: str = "") -> str:
    """A key that no other table has. `ours` is the one that this table has had so far."""
    stem = own_key(name)
    taken = {table.key for table in world.library.tables} - {ours}
    return next(
        key for n in range(1, len(taken) + 2) if (key := stem if n == 1 else f"{stem}-{n}") not in taken
    )


def keep_table(play: Play, table: Table) -> None:
    """Add it, or put it in the place of the one with its key. Whoever writes their own wants it read."""
    tables = {one.key: one for one in play.library.tables} | {table.key: table}
    from_book = tuple(key for key in play.settings.read_from_book if key != table.key)
    settings = replace(play.settings, read_from_book=from_book)
    play.library = replace(play.library, tables=tuple(tables.values()), settings=settings)


def drop_table(play: Play, key: str) -> None:
    """If it replaced one that ships, that one is back, and stays pinned."""
    settings = play.settings
    if original(key, play.rules.key) is None:
        settings = replace(settings, pinned=tuple(one for one in settings.pinned if one != key))
    tables = tuple(table for table in play.library.tables if table.key != key)
    play.library = replace(play.library, tables=tables, settings=settings)
