"""Falls, fear, traps and water, for any game's characters."""

from collections.abc import Sequence

from judgescreen.core.engine.game import Game
from judgescreen.core.engine.play import Upkeep
from judgescreen.core.engine.procedure import Procedure
from judgescreen.hazards import breath, falls, fear, trap_forms, water

UPKEEP: Sequence[Upkeep] = (water.WaterUpkeep(), breath.BreathUpkeep(), fear.FearUpkeep())


def procedures(rules: Game) -> Sequence[Procedure]:
    falling = () if rules.hazard_adapter.own_falling else (falls.FALL,)
    return (
        *falling,
        fear.FEAR,
        trap_forms.TRAP,
        water.WATER,
        water.STROKE,
        *breath.PROCEDURES,
        trap_forms.BUILD,
    )
