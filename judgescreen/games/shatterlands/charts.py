"""A table's row, offered to the Judge before it is applied; and finding a program's chart."""

from collections.abc import Callable
from math import inf

from judgescreen.core.engine.play import Play, World
from judgescreen.core.model.tables import Row, Table
from judgescreen.games.shatterlands.sheet import Program, Sheet


def settle_row(
    play: Play[Sheet],
    table: Table,
    name: str,
    total: int,
    title: str,
    detail: Callable[[Row], str] = lambda row: row.text,
) -> Row | None:
    """A total in a gap of the Judge's own table starts from the row below it."""
    if not play.narrates and (found := table.row_for(total)):
        return found
    rows = sorted(table.rows, key=lambda row: -inf if row.low is None else row.low)
    found = table.row_for(total)
    index = rows.index(found) if found else max(sum((row.low or 0) <= total for row in rows) - 1, 0)
    while True:
        steps = {"Apply": 0, "Next lower": -1, "Next higher": 1, "Skip": 0}
        options = [option for option, step in steps.items() if 0 <= index + step < len(rows)]
        choice = play.offer(title, f"{name}: {rows[index].span}", options, detail(rows[index]))
        if not steps[choice]:
            return rows[index] if choice == "Apply" else None
        index += steps[choice]


def chart_for(world: World[Sheet], program: Program) -> Table | None:
    """By key or by name, among the Judge's tables. A program that names no chart has the one of its own name."""
    wanted = (program.table or program.name).strip().casefold()
    named = (
        table for table in world.library.tables if table.name.strip().casefold() == wanted and table.rows
    )
    return (world.table(program.table) if program.table else None) or next(named, None)
