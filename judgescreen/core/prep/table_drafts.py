"""What a table needs, whether the Judge types it or imports it: a key, a die, and rows that meet."""

import re
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from judgescreen.core.model.tables import Row
from judgescreen.dice import CHAIN, MAX_SIDES, Dice, DiceError, distribution


class Flaw(NamedTuple):
    """Totals that have no row, or more than one."""

    overlap: bool
    span: str
    row: int
    """The index of the row at which it shows."""


def own_key(name: str) -> str:
    return "own-" + (re.sub(r"[\W_]+", "-", name.casefold()).strip("-") or "table")


def fitting_dice(rows: Sequence[Row]) -> str:
    """2 to 12 is 2d6, and 11 to 66 two dice read as digits; anything else gets one die that reaches the top row."""
    ends = [end for row in rows for end in (row.low, row.high) if end is not None] or [1]
    low, high = min(ends), max(ends)
    tens, units = divmod(high, 10)
    if low == 11 and 1 < tens < 10 and all(0 < end % 10 <= units for end in ends):
        return f"1d{tens}*10+1d{units}"
    closed = all(row.low is not None and row.high is not None for row in rows)
    if closed and 1 < low <= 6 and high % low == 0 and high // low in CHAIN:
        return f"{low}d{high // low}"
    if closed and low > 1 and high - low + 1 in CHAIN:
        return f"1d{high - low + 1}+{low - 1}"
    return f"1d{min(max(high, 1), MAX_SIDES)}"


def _ends(row: Row) -> tuple[float, float]:
    return -inf if row.low is None else row.low, inf if row.high is None else row.high


def _span(low: float, high: float) -> str:
    return Row(low=None if low == -inf else int(low), high=None if high == inf else int(high)).span


def in_order(rows: Sequence[Row]) -> list[int]:
    """Their indexes, from the lowest range up."""
    return sorted(range(len(rows)), key=lambda index: _ends(rows[index])[0])


def _can_roll(dice: Dice | None, low: float, high: float) -> bool:
    """Two dice that are read as digits never make 17 to 20, so that is no gap."""
    if dice is None or dice.is_sum or dice.high - dice.low > MAX_SIDES:
        return True
    try:
        return any(low <= total <= high for total in distribution(dice))
    except DiceError:
        return True


def flaws(rows: Sequence[Row], dice: Dice | None = None) -> Iterator[Flaw]:
    """Among the rows, and between them and what the dice can roll."""
    if not rows:
        return
    first, *others = order = in_order(rows)
    lowest, reached = _ends(rows[first])
    if dice and dice.low < lowest:
        yield Flaw(False, _span(dice.low, min(lowest - 1, dice.high)), first)
    for index in others:
        low, high = _ends(rows[index])
        if low <= reached:
            yield Flaw(True, _span(low, min(high, reached)), index)
        elif low > reached + 1 and _can_roll(dice, reached + 1, low - 1):
            yield Flaw(False, _span(reached + 1, low - 1), index)
        reached = max(reached, high)
    if dice and reached < dice.high:
        yield Flaw(False, _span(max(reached + 1, dice.low), dice.high), order[-1])
