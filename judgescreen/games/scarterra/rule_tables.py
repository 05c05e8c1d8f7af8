"""The tables in `assets/scarterra/tables` that the engine reads, as numbers."""

from collections.abc import Mapping
from typing import NamedTuple

from judgescreen.core.model.tables import table_file


def _rows(file: str, key: str) -> Mapping[str, tuple[str, ...]]:
    return {row.key: row.cells for row in table_file("scarterra", file)[f"scarterra-{key}"].rows}


def _figure(cell: str) -> int:
    return int(cell.replace("−", "-") or 0)


class Complication(NamedTuple):
    name: str
    dice: int
    difficulty: int
    damage: int


def _complications(key: str) -> dict[str, Complication]:
    rows = _rows("complications", key)
    return {key: Complication(cells[0], *map(_figure, cells[1:])) for key, cells in rows.items()}


COMPLICATIONS = _complications("complications")
AIMS = _complications("targeting")
SIZES = {key: cells[0] for key, cells in _rows("complications", "sizes").items()}
"""Smallest first."""
ARMOR = {key: (cells[0], _figure(cells[1])) for key, cells in _rows("harm", "armor").items()}
"""A name and soak dice."""
HERO_TRACK, EXPENDABLE_TRACK = (
    tuple(cells[column] for cells in _rows("harm", "health").values() if cells[column]) for column in (1, 2)
)
SHIELD_TRACK = tuple(cells[1] for cells in _rows("shields", "shield-levels").values())
HAZARD_POOLS = {cells[0]: cells[1].split(" + ") for cells in _rows("dice", "hazard-pools").values()}
