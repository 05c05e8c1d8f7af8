"""The exact odds of a battle, by recurrence over the two Strength Dice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from judgescreen.battle.rulings import stepped
from judgescreen.core.model.battle import ROUTED, StrengthDie

Edge = Mapping[int, float]
"""The chance of each difference between the two sides' bonuses: ours less theirs."""


class BattleOdds(NamedTuple):
    win: float
    draw: float
    loss: float
    rounds: float
    """The mean number still to fight."""


def edge_of(flat: int, ours: Iterable[float] = (), theirs: Iterable[float] = ()) -> Edge:
    """A flat difference, and each side's checks as their chances of success."""
    edge: dict[int, float] = {flat: 1.0}
    for sign, chances in ((1, ours), (-1, theirs)):
        for chance in chances:
            after: dict[int, float] = defaultdict(float)
            for difference, so_far in edge.items():
                after[difference] += so_far * (1 - chance)
                after[difference + sign] += so_far * chance
            edge = after
    return edge


@cache
def _one_roll(ours: int, theirs: int, difference: int) -> tuple[float, float, float]:
    won = sum(min(max(face + difference - 1, 0), theirs) for face in range(1, ours + 1))
    tied = sum(1 <= face + difference <= theirs for face in range(1, ours + 1))
    ways = ours * theirs
    return won / ways, tied / ways, (ways - won - tied) / ways


def round_odds(ours: int, theirs: int, edge: Edge) -> tuple[float, float, float]:
    """The chances of winning, tying and losing one round."""
    won = tied = lost = 0.0
    for difference, chance in edge.items():
        win, tie, loss = _one_roll(ours, theirs, min(max(difference, -ours), theirs))
        won, tied, lost = won + chance * win, tied + chance * tie, lost + chance * loss
    return won, tied, lost


def battle_odds(ours: StrengthDie, theirs: StrengthDie, edge: Edge, first: Edge | None = None) -> BattleOdds:
    """With the same edge in every round, or another in the first. Health checks are left out."""

    @cache
    def onward(ours: StrengthDie, theirs: StrengthDie, opening: bool = False) -> BattleOdds:
        if ROUTED in (ours, theirs):
            return BattleOdds(float(ours > theirs), float(ours == theirs), float(ours < theirs), 0.0)
        chances = round_odds(ours, theirs, first if opening and first else edge)
        we_drop, they_drop = stepped(ours, -1), stepped(theirs, -1)
        after = (onward(ours, they_drop), onward(we_drop, they_drop), onward(we_drop, theirs))
        win, draw, loss, rounds = (
            sum(chance * figure for chance, figure in zip(chances, figures, strict=True))
            for figures in zip(*after, strict=True)
        )
        return BattleOdds(win, draw, loss, rounds + 1)

    return onward(ours, theirs, True)
