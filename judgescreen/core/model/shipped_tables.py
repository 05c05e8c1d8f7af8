"""The tables in `assets/<game>/tables/`: as the look-up shows them, and as typed figures for the rules.

A reference table's row keeps its numbers in `figures`, and its cells quote them: `"{bonus:+}"`. So the rules never
read a cell. Only roll tables can be replaced by the Judge's own, and rules read those with `World.table`.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, convert

from judgescreen.core.model.tables import Table
from judgescreen.resources import shipped

F = TypeVar("F")
_Written = dict[str, Any]


class NamedRow(Struct, frozen=True, kw_only=True):
    """The base of a type for `figures_of`. `name` is the row's first cell."""

    key: str
    name: str


def _cells(row: _Written) -> list[str]:
    figures = row.get("figures", {})
    return [
        re.sub(r"-(?=\d)", "−", cell.format_map(figures)) if "{" in cell else cell
        for cell in row.get("cells", ())
    ]


@cache
def _file(path: Path) -> dict[str, _Written]:
    return {table["key"]: table for table in msgspec.toml.decode(path.read_bytes())["table"]}


@cache
def shipped_tables(game: str) -> Mapping[str, Table]:
    """Every table and card of a game, by key. Keys are unique across the games."""
    tables = {}
    for path in sorted(shipped("assets", game, "tables").glob("*.toml")):
        for key, table in _file(path).items():
            rows = [{**row, "cells": _cells(row)} for row in table.get("rows", ())]
            tables[key] = convert({**table, "game": game, "rows": rows}, Table)
    return tables


def figures_of(game: str, file: str, key: str, row_type: type[F]) -> dict[str, F]:
    """A reference table's rows by key, each as a `row_type` filled from its figures."""
    rows = _file(shipped("assets", game, "tables", f"{file}.toml"))[key]["rows"]
    return {
        row["key"]: convert({**row.get("figures", {}), "key": row["key"], "name": _cells(row)[0]}, row_type)
        for row in rows
    }
