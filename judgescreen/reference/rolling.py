"""Rolling loose dice, and rolling on a table with the dice and the other tables that its rows call for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from judgescreen.core.engine.play import Play, World
from judgescreen.core.model.library import LogLine, Throw
from judgescreen.core.model.tables import Row, Table
from judgescreen.dice import Dice, dice_or_none, parse
from judgescreen.errors import Refusal
from judgescreen.reference.catalogue import all_tables, find_table, row_text

MAX_DEPTH = 10
MAX_ROLLS = 100
FACES_LOGGED = 20
_CALL = re.compile(
    r"\[\[?(?P<name>[^\[\]]{1,200})\]\]?"
    r"|(?<![\w%])(?P<dice>\d*d(?:\d+|%)(?:k[hl]?\d+)?(?:[+−×x*-](?:\d*d)?\d+){0,5})(?![\w%])",
    re.IGNORECASE,
)


def roll_dice(play: Play, dice: Dice, secret: bool) -> None:
    roll = play.roll(dice, "Secret roll" if secret else "Roll")
    faces = ", ".join(map(str, roll.faces[:FACES_LOGGED])) + (" …" if len(roll.faces) > FACES_LOGGED else "")
    shown = f" ({faces})" if faces and roll.faces != (roll.total,) else ""
    text = f"Rolled {dice.pretty}{' in secret' * secret}: {roll.total}{shown}"
    throw = Throw(dice.pretty, roll.total, faces if shown else "", secret)
    play.lines.append(LogLine(text, "secret" if secret else "plain", play.scene.clock, throw))
    if not secret:
        play.announce(None, dice.pretty, roll.total)


def throws(log: Sequence[LogLine]) -> Iterator[Throw]:
    """The loose rolls, newest first. They are in the log, so that they are saved and undone along with it."""
    return (line.throw for line in reversed(log) if line.throw)


def total_for(row: Row) -> int:
    return row.low if row.low is not None else row.high or 0


class Links:
    """Which tables the `[names]` in rows mean. `draft` stands in for the saved table of its key."""

    def __init__(self, world: World, draft: Table | None = None) -> None:
        self._world, self._draft = world, draft
        self._named: dict[str, Table] | None = None

    def table(self, name: str) -> Table | None:
        if self._named is None:
            tables = all_tables(self._world) | ({self._draft.key: self._draft} if self._draft else {})
            rollable = [table for table in reversed(tables.values()) if table.dice and table.rows]
            self._named = {_tidy(name): table for table in rollable for name in (table.key, table.name)}
        return self._named.get(_tidy(name))

    def unknown(self, table: Table) -> list[str]:
        return [name for name in _names_in(table) if not self.table(name) and not dice_or_none(name)]

    def called_by(self, table: Table) -> list[Table]:
        return list(filter(None, map(self.table, _names_in(table))))

    def reached_from(self, table: Table) -> list[Table]:
        """It, and every table that a roll on it may lead to."""
        reached = [table]
        for one in reached:
            reached += [other for other in map(self.table, _names_in(one)) if other and other not in reached]
        return reached

    def check(self, table: Table) -> None:
        """Refuse a loop, or too long a chain, whichever rows would come up."""
        self._depth([table], {})

    def _depth(self, path: list[Table], depths: dict[str, int]) -> int:
        table = path[-1]
        if any(table.key == earlier.key for earlier in path[:-1]):
            loop = " → ".join(one.name for one in path)
            raise Refusal(f"These tables roll on each other in a loop: {loop}. Take one of the rolls out.")
        if table.key not in depths and len(path) <= MAX_DEPTH:
            called = self.called_by(table)
            depths[table.key] = max((1 + self._depth([*path, one], depths) for one in called), default=0)
        if len(path) + depths.get(table.key, 0) > MAX_DEPTH:
            raise Refusal(f"{path[0].name} leads through more than {MAX_DEPTH} tables, one inside another.")
        return depths[table.key]


def _tidy(name: str) -> str:
    return " ".join(name.casefold().split())


def _names_in(table: Table) -> list[str]:
    calls = (call for row in table.rows if "[" in row.text for call in _CALL.finditer(row.text))
    return list(dict.fromkeys(call["name"] for call in calls if call["name"]))


class RolledRow(NamedTuple):
    total: int
    row: int | None
    text: str


def read_off(world: World, table: Table, total: int) -> RolledRow:
    """The row for a total as it is written, with nothing rolled."""
    if table.key in world.settings.read_from_book:
        return RolledRow(total, None, f"Read {total} in your book.")
    index = table.index_for(total)
    if index is None:
        return RolledRow(total, None, f"{table.name} has no row for {total}.")
    return RolledRow(total, index, row_text(table, table.rows[index]))


class TableRoll(Struct, eq=False):
    """A rule. It keeps the outcome of its latest run, so that the panel shows the very roll that was logged."""

    key: str
    secret: bool = True
    """A table's very name may give something away, so the players see a roll only if the Judge chooses."""
    dice: Dice | None = None
    """In place of the table's own, such as the attacker's crit die."""
    total: int | None = None
    """Rolled at the table already."""
    outcome: RolledRow | None = None

    def __call__(self, play: Play) -> None:
        table = find_table(play, self.key)
        if table is None or not table.rows:
            raise Refusal("That table has no rows to roll on.")
        roller = _Roller(play)
        roller.links.check(table)
        how, total = table.name, self.total
        if total is None:
            dice = self.dice or parse(table.dice)
            how, total = f"{table.name}, {dice.pretty}", roller.roll(dice, table.name)
        outcome = roller.settle(table, total)
        shown = not self.secret and self.total is None
        play.log(f"{how}{', in public' * shown}: {total}. {outcome.text}", "plain" if shown else "secret")
        if shown:
            play.announce(None, table.name, total)
        self.outcome = outcome


class _Roller:
    def __init__(self, play: Play) -> None:
        self.play, self.links, self.rolls = play, Links(play), 0

    def roll(self, dice: Dice, label: str) -> int:
        self.rolls += 1
        if self.rolls > MAX_ROLLS:
            raise Refusal(f"That result calls for more than {MAX_ROLLS} rolls.")
        return self.play.roll(dice, label).total

    def settle(self, table: Table, total: int) -> RolledRow:
        outcome = read_off(self.play, table, total)
        # The dice of a row with effects are rolled when an attack applies them, some only after a save.
        if outcome.row is None or table.rows[outcome.row].effects:
            return outcome
        return outcome._replace(text=_CALL.sub(lambda call: self._answer(table, call), outcome.text))

    def _answer(self, table: Table, call: re.Match[str]) -> str:
        if call["name"] and (other := self.links.table(call["name"])):
            outcome = self.settle(other, self.roll(parse(other.dice), other.name))
            return f"{outcome.text} ({other.name} {outcome.total})"
        written = call["name"] or call["dice"]
        dice = dice_or_none(written)
        if dice is None or not dice.sides:
            return call[0]
        return f"{self.roll(dice, f'{table.name}: {written}')} ({written})"
