"""Where each slot of the order goes: in one column while that reads well, and then in as many as it takes."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect

from judgescreen.player_view.seen import SeenSlot

GAP = 7
LOWEST, COMFORTABLE, TALLEST = 48, 56, 200
"""Heights of a line of the order, with its gap."""
MOB_TALLEST = 84
COLUMN_WIDTH, MOB_COLUMN_WIDTH = 235, 560
MOB_TITLE, CHIP_WIDTH = 146, 140
FOOTNOTE = 30


class Arrangement(NamedTuple):
    places: list[tuple[SeenSlot, QRect]]
    line: int
    above: int = 0
    below: int = 0


def chips_across(width: int) -> int:
    return max((width - MOB_TITLE) // CHIP_WIDTH, 1)


def _lines(slots: Sequence[SeenSlot], width: int, most: int) -> list[int]:
    across, most = chips_across(width), max(most, 1)
    return [min(-(-len(slot.members) // across), most) for slot in slots]


def _pour(lines: Sequence[int], columns: int, depth: int) -> list[tuple[int, int]]:
    """The column and line at which each starts, for as many as there is room for."""
    starts, column, used = [], 0, 0
    for needed in lines:
        if used + needed > depth:
            column, used = column + 1, 0
        if column == columns or needed > depth:
            break
        starts.append((column, used))
        used += needed
    return starts


def _width(area: QRect, columns: int) -> int:
    return (area.width() + GAP) // columns - GAP


def _depth(slots: Sequence[SeenSlot], area: QRect, columns: int) -> int | None:
    """The fewest lines in which so many columns hold them all."""
    deepest = (area.height() + GAP) // LOWEST
    lines = _lines(slots, _width(area, columns), deepest + 1)
    depths = range(max(-(-sum(lines) // columns), 1), deepest + 1)
    return next((depth for depth in depths if len(_pour(lines, columns, depth)) == len(slots)), None)


def fits_one_column(slots: Sequence[SeenSlot], area: QRect) -> bool:
    return _depth(slots, area, 1) is not None


def arrange(slots: Sequence[SeenSlot], area: QRect) -> Arrangement:
    """If they cannot all be shown, whoever acts is among those who are."""
    mobs = any(len(slot.members) > 1 for slot in slots)
    most = max(area.width() // (MOB_COLUMN_WIDTH if mobs else COLUMN_WIDTH), 1)
    fitting = [(columns, depth) for columns in range(1, most + 1) if (depth := _depth(slots, area, columns))]
    if not fitting:
        return _around_the_turn(slots, area.adjusted(0, 0, 0, -FOOTNOTE), most)
    height = area.height() + GAP
    roomy = [one for one in fitting if height // one[1] >= COMFORTABLE or one[0] == 1]
    columns, depth = roomy[0] if roomy else min(fitting, key=lambda one: one[1])
    return _placed(slots, area, columns, depth, min(height // depth, MOB_TALLEST if mobs else TALLEST))


def _around_the_turn(slots: Sequence[SeenSlot], area: QRect, columns: int) -> Arrangement:
    """A page at a time, so that names do not shift with every turn."""
    depth = max((area.height() + GAP) // LOWEST, 1)
    turn, first = next((index for index, slot in enumerate(slots) if slot.active), 0), 0
    lines = _lines(slots, _width(area, columns), depth)
    while (last := first + len(_pour(lines[first:], columns, depth))) <= turn:
        first = last
    while last == len(slots) and first and len(_pour(lines[first - 1 :], columns, depth)) > last - first:
        first -= 1
    page = _placed(slots[first:last], area, columns, depth, (area.height() + GAP) // depth)
    return page._replace(above=first, below=len(slots) - last)


def _placed(slots: Sequence[SeenSlot], area: QRect, columns: int, depth: int, line: int) -> Arrangement:
    width = _width(area, columns)
    lines = _lines(slots, width, depth)
    places = [
        (
            slot,
            QRect(area.left() + column * (width + GAP), area.top() + at * line, width, needed * line - GAP),
        )
        for slot, needed, (column, at) in zip(slots, lines, _pour(lines, columns, depth), strict=True)
    ]
    return Arrangement(places, line)
