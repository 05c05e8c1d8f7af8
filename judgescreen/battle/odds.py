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


def ended(ours: StrengthDie, theirs: StrengthDie) -> BattleOdds:
    return BattleOdds(float(ours > theirs), float(ours == theirs), float(ours < theirs), 0.0)


def mixed(branches: Iterable[tuple[float, BattleOdds]]) -> BattleOdds:
    """The odds before it is known which branch is taken. Each comes with its chance."""
    win = draw = loss = rounds = 0.0
    for chance, odds in branches:
        win, draw, loss = win + chance * odds.win, draw + chance * odds.draw, loss + chance * odds.loss
        rounds += chance * odds.rounds
    return BattleOdds(win, draw, loss, rounds)


def widened(edge: Edge, bonus: Edge, sign: int) -> Edge:
    """With one more uncertain bonus: ours for a sign of 1, and theirs for −1."""
    after: dict[int, float] = defaultdict(float)
    for value, chance in bonus.items():
        for difference, so_far in edge.items():
            after[difference + sign * value] += so_far * chance
    return after


def edge_of(flat: int, ours: Iterable[float] = (), theirs: Iterable[float] = ()) -> Edge:
    """A flat difference, and each side's checks as their chances of success."""
    edge: Edge = {flat: 1.0}
    for sign, chances in ((1, ours), (-1, theirs)):
        for chance in chances:
            edge = widened(edge, {0: 1 - chance, 1: chance}, sign)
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


def battle_odds(ours: StrengthDie, theirs: StrengthDie, edge: Edge) -> BattleOdds:
    """With the same edge in every round, and no Health checks."""

    @cache
    def onward(ours: StrengthDie, theirs: StrengthDie) -> BattleOdds:
        if ROUTED in (ours, theirs):
            return ended(ours, theirs)
        we_drop, they_drop = stepped(ours, -1), stepped(theirs, -1)
        after = (onward(ours, they_drop), onward(we_drop, they_drop), onward(we_drop, theirs))
        odds = mixed(zip(round_odds(ours, theirs, edge), after, strict=True))
        return odds._replace(rounds=odds.rounds + 1)

    return onward(ours, theirs)
