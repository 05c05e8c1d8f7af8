"""Falls, fear, traps and water, for any game's characters."""

from collections.abc import Sequence

from judgescreen.core.forms import Procedure
from judgescreen.core.ruleset import Ruleset, Upkeep
from judgescreen.hazards import breath, falls, fear, trap_forms, water

UPKEEP: Sequence[Upkeep] = (breath.BreathUpkeep(), water.WaterUpkeep(), fear.FearUpkeep())


def procedures(rules: Ruleset) -> Sequence[Procedure]:
    falling = () if rules.hooks.own_falling else (falls.FALL,)
    return (
        *falling,
        fear.FEAR,
        trap_forms.TRAP,
        water.WATER,
        water.STROKE,
        *breath.PROCEDURES,
        trap_forms.BUILD,
    )
