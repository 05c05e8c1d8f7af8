"""A table's rows as the grid shows them."""

from judgescreen.core.model.tables import Table
from judgescreen.gui.widgets.grid import GridRow
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY


def grid_rows(table: Table) -> list[GridRow]:
    """The table's rows under their own indexes, and then its text."""
    rows = [
        GridRow(tuple(map(Span, one.cells)) if one.cells else (Span(one.span, BODY, True), Span(one.text)))
        for one in table.rows
    ]
    return [*rows, GridRow((muted(table.text) if rows else Span(table.text),), False)] if table.text else rows
