"""Every table and rule card that a campaign can look up: each game's, and the Judge's own."""

from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from judgescreen.core.engine.play import World
from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.core.model.tables import Row, Table
from judgescreen.games import GAMES, load_game

_ORIGINS = {
    "book": "book",
    "parent game": "parent game",
    "house": "house, not the book’s",
    "own": "your own",
}


def conditions_key(game: str) -> str:
    return f"{game}-conditions"


@cache
def game_tables(game: str) -> Mapping[str, Table]:
    """What ships with a game, and a table of its conditions: the rules supply whatever its files leave out."""
    tables, key = dict(shipped_tables(game)), conditions_key(game)
    conditions = tables.get(key) or Table(
        key=key, name="Status effects", game=game, origin="house", topic="Conditions", words=("conditions",)
    )
    if not conditions.rows:
        kinds = sorted(load_game(game).conditions.values(), key=lambda kind: kind.name)
        rows = tuple(Row(key=kind.key, cells=(kind.name, kind.in_full)) for kind in kinds)
        tables[key] = replace(conditions, columns=("Condition", "Effect"), rows=rows)
    return tables


def games_from(first: str) -> list[str]:
    return sorted(GAMES, key=lambda game: game != first)


def original(key: str, game: str) -> Table | None:
    """The table that ships under a key. Other games are loaded only if `game` has none."""
    return next((tables[key] for one in games_from(game) if key in (tables := game_tables(one))), None)


def find_table(world: World, key: str) -> Table | None:
    """The Judge's own table of that key, or else any game's."""
    own = next((table for table in world.library.tables if table.key == key), None)
    return own or original(key, world.rules.key)


def all_tables(world: World) -> dict[str, Table]:
    """By key: the Judge's new tables, then the campaign's game, then the others. A replacement keeps its place."""
    shipped = {key: one for game in games_from(world.rules.key) for key, one in game_tables(game).items()}
    own = {table.key: table for table in world.library.tables}
    return (
        {key: table for key, table in own.items() if key not in shipped}
        | shipped
        | {key: table for key, table in own.items() if key in shipped}
    )


def provenance(table: Table) -> str:
    """`Shatterlands · house, not the book’s`."""
    return " · ".join(filter(None, (GAMES.get(table.game), _ORIGINS[table.origin])))


def row_text(table: Table, row: Row) -> str:
    """A row on one line, each figure under its column's name."""
    if not row.cells:
        return row.text
    if len(row.cells) == 2:
        return row.cells[1]
    pairs = list(zip(table.columns, row.cells, strict=False))[1:]
    return " · ".join(f"{column}: {cell}" for column, cell in pairs if cell.strip("–"))


def row_label(row: Row) -> str:
    return row.cells[0] if row.cells else row.span


def has_ranges(table: Table) -> bool:
    """Whether a total picks a row."""
    return bool(table.rows) and (
        bool(table.dice) or any(row.low is not None or row.high is not None for row in table.rows)
    )
