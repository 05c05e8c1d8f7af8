"""Exact odds, counted in whole numbers."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from math import comb, prod

from judgescreen.dice.notation import DiceError
from judgescreen.dice.values import Dice, Term

MAX_WORK = 1_500_000
"""Additions that an answer may cost: about a third of a second."""

_Ways = dict[int, int]


@lru_cache(maxsize=256)
def distribution(dice: Dice) -> Mapping[int, float]:
    """The chance of each total, lowest first. Refuses at once what would be slow to count."""
    if _work(dice) > MAX_WORK:
        raise DiceError(f"The exact odds of {dice.pretty} would take too long. Try fewer or smaller dice.")
    ways = {dice.bonus: 1}
    for term in dice.terms:
        ways = _combine(ways, _kept(term) if term.keep else _summed(term), term.factor)
    outcomes = prod(dice.sides)
    return {total: ways[total] / outcomes for total in sorted(ways)}


def chance_at_least(dice: Dice, needed: int) -> float:
    return sum(chance for total, chance in distribution(dice).items() if total >= needed)


def _work(dice: Dice) -> int:
    work, totals, span = 0, 1, 1
    for term in dice.terms:
        spread = term.kept * (term.sides - 1) + 1
        own = term.sides * term.kept**2 * spread // 3 if term.keep else term.number * spread
        work += own * (1 + term.number // 200) + totals * spread
        span += spread * abs(term.factor)
        totals = min(totals * spread, span)
    return work + 5 * totals


def _summed(term: Term) -> _Ways:
    ways, padding = [1], [0] * (term.sides - 1)
    for _ in range(term.number):
        running = list(accumulate([0, *padding, *ways, *padding]))
        ways = [high - low for low, high in zip(running, running[term.sides :], strict=False)]
    return dict(enumerate(ways, start=term.number))


def _kept(term: Term) -> _Ways:
    """Deal out the faces from best to worst; once enough dice are placed, the rest cannot matter."""
    faces = range(term.sides, 0, -1) if term.keep > 0 else range(1, term.sides + 1)
    finished: _Ways = defaultdict(int)
    unfinished: list[_Ways] = [{0: 1}] + [{} for _ in range(term.kept - 1)]
    for dealt, face in enumerate(faces):
        worse = term.sides - dealt - 1
        after: list[_Ways] = [defaultdict(int) for _ in unfinished]
        for placed, sums in enumerate(unfinished):
            free, wanted = term.number - placed, term.kept - placed
            finishing = (worse + 1) ** free
            for showing in range(wanted):
                orders = comb(free, showing)
                finishing -= orders * worse ** (free - showing)
                for total, ways in sums.items():
                    after[placed + showing][total + showing * face] += ways * orders
            for total, ways in sums.items():
                finished[total + wanted * face] += ways * finishing
        unfinished = after
    return {total: ways for total, ways in finished.items() if ways}


def _combine(first: _Ways, second: _Ways, factor: int) -> _Ways:
    combined: _Ways = defaultdict(int)
    for one, one_ways in first.items():
        for other, other_ways in second.items():
            combined[one + other * factor] += one_ways * other_ways
    return combined
