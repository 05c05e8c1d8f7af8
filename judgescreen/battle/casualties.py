"""What Health checks will do to the players' side, as chances."""

from collections.abc import Iterator, Mapping, Sequence
from math import prod

from judgescreen.battle import champions
from judgescreen.battle.odds import edge_of
from judgescreen.battle.rulings import EXTRA_STEPS
from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.play import World
from judgescreen.core.model.battle import Force
from judgescreen.core.model.combatant import Combatant
from judgescreen.dice import distribution

Losses = Sequence[float]
"""For one character: the chance of having lost each number of points. The last is the chance of having fallen."""
Cells = Sequence[bool | None]
"""One character's Health checks: passed, failed, or still to roll."""


class Casualties:
    """The characters' chances are carried apart, as if what befell one said nothing of the others."""

    def __init__(self, world: World, force: Force) -> None:
        self._world, self._adapter = world, adapter_of(world)
        standing = [one for one in force.champions if champions.standing(world, one)]
        self.ladders: dict[int, Sequence[Combatant]] = {
            one.id: self._adapter.health_ladder(who)
            for one in standing
            if (who := champions.character(world, one))
        }
        self._can_be_wiped_out = len(self.ladders) == len(standing) and not champions.has_troops(force)
        self._passes: dict[int, float] = {}

    def unhurt(self) -> dict[int, Losses]:
        return {key: [1.0] + [0.0] * len(ladder) for key, ladder in self.ladders.items()}

    def _chance_to_pass(self, who: Combatant) -> float:
        if id(who) not in self._passes:
            self._passes[id(who)] = self._adapter.health_odds(self._world, who).success
        return self._passes[id(who)]

    def _checked(self, ladder: Sequence[Combatant], before: Losses, cells: Cells) -> tuple[Losses, Losses]:
        """Their losses after the checks, in two parts: having failed none, and having failed any."""
        spared, hurt = list(before), [0.0] * len(before)
        costs = distribution(self._adapter.health_cost).items()
        for cell in cells:
            for lost in reversed(range(len(ladder))):
                if not (either := spared[lost] + hurt[lost]):
                    continue
                passes = self._chance_to_pass(ladder[lost]) if cell is None else float(cell)
                spared[lost] *= passes
                hurt[lost] *= passes
                for cost, chance in costs:
                    hurt[min(lost + cost, len(ladder))] += either * (1 - passes) * chance
        return spared, hurt

    def outcomes(
        self, before: Mapping[int, Losses], due: Mapping[int, Cells]
    ) -> Iterator[tuple[float, int | None, Mapping[int, Losses]]]:
        """Each has its chance, the steps that it costs the side (`None` if nobody is left), and the losses then."""
        parts = {key: self._checked(self.ladders[key], before[key], due.get(key, ())) for key in before}
        risks = {key: sum(hurt) for key, (_, hurt) in parts.items()}
        expected = sum(risks.values())
        nobody = prod(1 - risk for risk in risks.values())
        yield nobody, 0, before
        if self._world.house(EXTRA_STEPS) == "each":
            tolls = [
                (chance, hurt, float(hurt)) for hurt, chance in edge_of(0, risks.values()).items() if hurt
            ]
        else:
            tolls = [(1 - nobody, 1, expected / (1 - nobody))] if nobody < 1 else []
        for chance, steps, hurt in tolls:
            if chance > 1e-9:
                after = {key: _given(*parts[key], min(risks[key] * hurt / expected, 1)) for key in parts}
                wiped = prod(losses[-1] for losses in after.values()) if self._can_be_wiped_out else 0.0
                yield chance * wiped, None, after
                if wiped < 1:
                    yield chance * (1 - wiped), steps, {key: _unless(after[key], wiped) for key in after}


def _given(spared: Losses, hurt: Losses, chance_hurt: float) -> Losses:
    """The two parts put together, now that this is their chance of being among the hurt."""
    was = sum(hurt)
    if not 1e-12 < was < 1 - 1e-12:
        return [one + other for one, other in zip(spared, hurt, strict=True)]
    keep, raise_by = (1 - chance_hurt) / (1 - was), chance_hurt / was
    return [one * keep + other * raise_by for one, other in zip(spared, hurt, strict=True)]


def _unless(losses: Losses, wiped: float) -> Losses:
    """Without the cases in which everyone fell."""
    return [chance / (1 - wiped) for chance in (*losses[:-1], losses[-1] - wiped)]
