"""Searching the rules, tables, conditions, bestiary and encounters."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from judgescreen.core.engine.play import World
from judgescreen.core.model.encounter import Creature, Encounter
from judgescreen.core.model.tables import Table
from judgescreen.games import load_game
from judgescreen.reference.catalogue import conditions_key, game_tables, games_from, row_label, row_text
from judgescreen.reference.index import EXACT, MAX_WORDS, Index, Listing, Match, is_telling

T = TypeVar("T")
OWN_GAME = 6.0
"""Puts any name in the campaign's game above the same name in another, but not a passing mention above a name."""
ROWS_PER_TABLE = 3


class Hit(NamedTuple):
    kind: Literal["rule", "table", "row", "condition"]
    table: Table
    row: int | None = None
    title: str = ""
    text: str = ""


def _summary(table: Table) -> str:
    return table.text or " · ".join(f"{row_label(row)}: {row_text(table, row)}" for row in table.rows[:8])


def _listings(table: Table, with_rows: bool = True) -> Iterator[Listing[Hit]]:
    hit = Hit("table" if table.rows else "rule", table, None, table.name, _summary(table))
    aliases = (*table.words, table.key) if table.dice and table.origin != "own" else table.words
    body = " ".join((table.topic, table.text, *table.columns))
    yield Listing(hit, table.name, aliases, body, section="" if table.origin == "own" else table.game)
    for number, row in enumerate(table.rows if with_rows else ()):
        hit = Hit("row", table, number, f"{table.name}: {row_label(row)}", row_text(table, row))
        if row.cells and any(map(str.isalpha, row.cells[0])):
            yield Listing(hit, "", row.cells[:1], " ".join(row.cells[1:]), table.name, -3)
        else:
            yield Listing(hit, "", (), " ".join((row.text, *row.cells)), table.name, -1)


@cache
def _game_index(game: str) -> Index[Hit]:
    tables = game_tables(game)
    conditions = tables[conditions_key(game)]
    rows = {row.key: number for number, row in enumerate(conditions.rows)}
    listings = [one for table in tables.values() for one in _listings(table, table is not conditions)]
    for kind in load_game(game).conditions.values():
        hit = Hit("condition", conditions, rows.get(kind.key), kind.name, kind.in_full)
        listings.append(Listing(hit, kind.name, kind.words, kind.effect, f"{game} condition status", -0.3))
    return Index(listings)


class _Latest(Generic[T]):
    """The index of one of the library's tuples. They are replaced and never changed, so identity will do."""

    def __init__(self, build: Callable[[Sequence[T]], Index[Any]]) -> None:
        self._build = build
        self._source: Sequence[T] = ()
        self._index = build(())

    def of(self, source: Sequence[T]) -> Index[Any]:
        if source is not self._source:
            self._source, self._index = source, self._build(source)
        return self._index


_own = _Latest[Table](lambda tables: Index(one for table in tables for one in _listings(table)))
_bestiary = _Latest[Creature](
    lambda creatures: Index(Listing(one, one.name, body=" ".join(one.tags)) for one in creatures)
)
_encounters = _Latest[Encounter](lambda encounters: Index(Listing(one, one.title) for one in encounters))


def best(matches: Iterable[Match[T]], limit: int) -> list[Match[T]]:
    return sorted(matches, key=lambda match: -match.score)[:limit]


def _asks_for(game: str, text: str) -> bool:
    """`w arm` and `wasteland armor` put that game on a level with the campaign's."""
    first, _, rest = text.strip().casefold().partition(" ")
    return bool(rest) and game.startswith(first)


def _standing(match: Match[Hit], own_game: bool) -> float:
    """Another game's whole name must not beat a word of a name in this one."""
    return OWN_GAME if own_game else 2 - EXACT if match.exact else 0


def search_rules(text: str, game: str, own: Sequence[Table] = (), limit: int = 30) -> list[Match[Hit]]:
    """Best first. An own table hides the shipped one that it replaces."""
    replaced = {table.key for table in own}
    found: list[Match[Hit]] = [
        match._replace(score=match.score + OWN_GAME) for match in _own.of(own).search(text, 2 * limit)
    ]
    for one in games_from(game):
        found += [
            match._replace(score=match.score + _standing(match, one == game or _asks_for(one, text)))
            for match in _game_index(one).search(text, 2 * limit)
            if match.thing.table.key not in replaced
        ]
    rows: Counter[str] = Counter()
    kept = []
    for match in best(found, len(found)):
        rows[match.thing.table.key] += match.thing.kind == "row"
        if match.thing.kind != "row" or rows[match.thing.table.key] <= ROWS_PER_TABLE:
            kept.append(match)
    return kept[:limit]


def search_bestiary(world: World, text: str, limit: int) -> list[Match[Creature]]:
    return _bestiary.of(world.library.bestiary).search(text, limit)


def search_encounters(world: World, text: str, limit: int) -> list[Match[Encounter]]:
    return _encounters.of(world.library.encounters).search(text, limit)


def without_a_word(search: Callable[[str], list[Match[T]]], text: str) -> list[Match[T]]:
    """For a phrase that finds nothing: the best that is found by leaving out one word, or failing that two."""
    words = text.split()[:MAX_WORDS]
    for count in range(len(words) - 1, max(len(words) - 3, 0), -1):
        tries = [search(" ".join(kept)) for kept in combinations(words, count) if is_telling(kept)]
        if found := [matches for matches in tries if matches]:
            return max(found, key=lambda matches: matches[0].score)
    return []
