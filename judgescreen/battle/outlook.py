"""The odds of a battle as it will really be fought: skills wear out, and Health checks cost steps and people."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from judgescreen.battle import champions
from judgescreen.battle.casualties import Casualties, Cells, Losses
from judgescreen.battle.odds import BattleOdds, Edge, edge_of, ended, mixed, round_odds, widened
from judgescreen.battle.rulings import NOVELTY, health_checks, stepped
from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.play import World
from judgescreen.core.model.battle import ROUTED, Battle, Champion, Force, StrengthDie
from judgescreen.core.model.combatant import Combatant

_Turn = Sequence[tuple[Champion, str]]
"""A team's members in one round, each with their most useful skill. The first who still stands makes the check."""


class Outlook:
    """Everyone takes the suggested skill in each round after the present one. A `state` is an index of `_losses`."""

    def __init__(self, world: World, battle: Battle, this_round: Edge | None) -> None:
        """Without an edge for this round, the next to be fought starts from the suggestions too."""
        self._world, self._battle, self._this_round = world, battle, this_round
        self._casualties = Casualties(world, battle.ours)
        self._losses: list[Mapping[int, Losses]] = [self._casualties.unhurt()]
        self._rollers = {
            one.id: champions.roller(world, one) for force in battle.forces for one in force.champions
        }
        self._chances: dict[tuple[int, str, int], float] = {}
        self._onward, self._edge, self._turns, self._usual_checks = (
            cache(self._onward_from),
            cache(self._edge_in),
            cache(self._turns_in),
            cache(self._after_usual_checks),
        )

    def odds(self, ours: StrengthDie, theirs: StrengthDie) -> BattleOdds:
        if self._battle.health:
            due = {row.champion: row.passed for row in self._battle.health}
            return mixed(self._carried_on(ours, theirs, 0, self._after_checks(0, due)))
        if champions.wiped_out(self._world, self._battle.ours) and ROUTED not in (ours, theirs):
            return ended(ROUTED, theirs)
        return self._onward(ours, theirs, 0, 0)

    def _onward_from(self, ours: StrengthDie, theirs: StrengthDie, fought: int, state: int) -> BattleOdds:
        if ROUTED in (ours, theirs):
            return ended(ours, theirs)
        won, tied, lost = round_odds(ours, theirs, self._edge(fought, state))
        we_drop, they_drop = stepped(ours, -1), stepped(theirs, -1)
        wounds = (
            [(1.0, 0, state)]
            if we_drop == ROUTED
            else self._usual_checks(state, health_checks(we_drop, theirs))
        )
        odds = mixed(
            [
                (won, self._onward(ours, they_drop, fought + 1, state)),
                (tied, self._onward(we_drop, they_drop, fought + 1, state)),
                (lost, mixed(self._carried_on(we_drop, theirs, fought + 1, wounds))),
            ]
        )
        return odds._replace(rounds=odds.rounds + 1)

    # Health checks

    def _carried_on(
        self,
        ours: StrengthDie,
        theirs: StrengthDie,
        fought: int,
        wounds: Iterable[tuple[float, int | None, int]],
    ) -> list[tuple[float, BattleOdds]]:
        return [
            (chance, self._onward(ROUTED if steps is None else stepped(ours, -steps), theirs, fought, state))
            for chance, steps, state in wounds
        ]

    def _after_usual_checks(self, state: int, each: int) -> Sequence[tuple[float, int | None, int]]:
        return self._after_checks(state, dict.fromkeys(self._casualties.ladders, (None,) * each))

    def _after_checks(self, state: int, due: Mapping[int, Cells]) -> Sequence[tuple[float, int | None, int]]:
        wounds = []
        for chance, steps, losses in self._casualties.outcomes(self._losses[state], due):
            if chance and steps:
                self._losses.append(losses)
            if chance:
                wounds.append((chance, steps, len(self._losses) - 1 if steps else state))
        return wounds

    # Skills

    def _edge_in(self, fought: int, state: int) -> Edge:
        if self._this_round and not fought:
            return self._this_round
        edge = edge_of(self._battle.ours.bonus - self._battle.theirs.bonus)
        for sign, turns in zip((1, -1), self._turns(fought), strict=True):
            for turn in turns:
                edge = widened(edge, self._bonus_from(turn, self._losses[state]), sign)
        return edge

    def _bonus_from(self, turn: _Turn, losses: Mapping[int, Losses]) -> Edge:
        bonus, all_fallen = dict.fromkeys((-1, 0, 1, 2), 0.0), 1.0
        for champion, skill in turn:
            ladder = self._casualties.ladders.get(champion.id) or [self._rollers[champion.id]]
            own = losses.get(champion.id, (1.0, 0.0))
            passes = sum(
                chance * self._chance(champion, skill, who)
                for who, chance in zip(ladder, own, strict=False)
                if chance
            )
            mark = champions.mark(champion, skill) if self._world.house(NOVELTY) == "battle" else 0
            bonus[mark + 1] += all_fallen * passes
            bonus[mark] += all_fallen * (1 - own[-1] - passes)
            all_fallen *= own[-1]
        bonus[0] += all_fallen
        return {value: chance for value, chance in bonus.items() if chance > 1e-12}

    def _chance(self, champion: Champion, skill: str, who: Combatant) -> float:
        key = (id(who), skill, champions.mark(champion, skill))
        if key not in self._chances:
            check = champions.check_of(self._world, champion, skill)
            self._chances[key] = adapter_of(self._world).check_odds(self._world, who, check).success
        return self._chances[key]

    def _turns_in(self, fought: int) -> list[list[_Turn]]:
        """For each side, each team's turn in the round that follows so many more."""
        if not fought:
            return [[self._ranked(team) for team in self._teams(force)] for force in self._battle.forces]
        if fought == 1 and self._this_round:
            return [
                [self._ranked([_having_used(one, one.skill) for one in team]) for team in self._teams(force)]
                for force in self._battle.forces
            ]
        return [
            [self._ranked([_having_used(*first), *(one for one, _ in rest)]) for first, *rest in turns]
            for turns in self._turns(fought - 1)
        ]

    def _teams(self, force: Force) -> list[list[Champion]]:
        return champions.teams(self._world, force)

    def _ranked(self, team: Sequence[Champion]) -> _Turn:
        def worth(choice: tuple[Champion, str]) -> tuple[float, int]:
            champion, skill = choice
            chance = self._chance(champion, skill, self._rollers[champion.id])
            return champions.usefulness(self._world, chance, champions.mark(champion, skill))

        best = [
            max([(one, skill) for skill in champions.skills_of(self._world, one)], key=worth) for one in team
        ]
        return sorted(best, key=worth, reverse=True)


def _having_used(champion: Champion, skill: str) -> Champion:
    return replace(champion, used=[*champion.used, skill]) if skill else champion
