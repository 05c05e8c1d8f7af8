"""`judgescreen table`"""

import argparse
import re

from judgescreen.cli.output import report
from judgescreen.core.model.tables import Row, Table
from judgescreen.errors import Refusal
from judgescreen.games import DEFAULT_GAME, GAMES
from judgescreen.reference.catalogue import game_tables, has_ranges, provenance, row_label, row_text
from judgescreen.reference.index import words_of
from judgescreen.reference.lookup import search_rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="such as crit-iii, fumbles-firearms or 'Tech checks'")
    parser.add_argument("total", metavar="TOTAL", nargs="?", help="print only the row for this total")


def run(arguments: argparse.Namespace) -> None:
    table = _named(arguments.name)
    if arguments.total is None:
        report(arguments, _table_data(table), _table_text(table))
        return
    total = arguments.total.strip().replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", total):
        raise Refusal(f"The total must be a whole number of up to nine digits, not “{total[:20]}”.")
    if not has_ranges(table):
        raise Refusal(f"{table.name} is not read by a total. Leave the total out to see all of it.")
    row = table.row_for(int(total))
    if row is None:
        raise Refusal(f"{table.name} has no row for {total}.")
    text = f"{table.name} ({provenance(table)})\n{row_label(row)}: {row_text(table, row)}"
    report(arguments, _row_data(row), text)


def _named(name: str) -> Table:
    """By key or by name. A near miss is only suggested: a script must never get the wrong table."""
    tables = [table for game in GAMES for table in game_tables(game).values()]
    for names in ([table.key for table in tables], [table.name for table in tables]):
        for table, one in zip(tables, names, strict=True):
            if words_of(one) == words_of(name):
                return table
    near = list(dict.fromkeys(match.thing.table.key for match in search_rules(name, DEFAULT_GAME)))[:3]
    advice = f"The nearest: {', '.join(near)}." if near else "Try crit-iii or fumbles."
    raise Refusal(f"There is no table called “{name[:60]}”. {advice}")


def _row_data(row: Row) -> dict[str, object]:
    return {"low": row.low, "high": row.high, "text": row.text or " | ".join(row.cells)}


def _table_data(table: Table) -> dict[str, object]:
    return {
        "name": table.name,
        "dice": table.dice or None,
        "rows": [_row_data(row) for row in table.rows],
        "game": table.game,
        "origin": table.origin,
        "text": table.text,
        "columns": table.columns,
    }


def _table_text(table: Table) -> str:
    grid = [table.columns] if table.columns else []
    grid += [row.cells or (row.span, row.text) for row in table.rows]
    widths = [max(map(len, cells)) for cells in zip(*grid, strict=False)]
    lines = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in grid]
    heading = ", ".join(filter(None, (table.name, table.dice))) + f" ({provenance(table)})"
    return "\n".join(filter(None, (heading, table.text, *lines)))
