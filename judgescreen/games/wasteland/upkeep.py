"""What happens by itself as turns start."""

from judgescreen.core.engine.play import Play, Upkeep
from judgescreen.core.fight.simple_turns import ongoing_harm, run_their_course, suffer_conditions
from judgescreen.games.wasteland import harm
from judgescreen.games.wasteland.sheet import MAX_WOUNDS, Fighter, Sheet


def _hurt(play: Play[Sheet], who: Fighter, wounds: int) -> None:
    harm.take_wounds(play, who, min(wounds, MAX_WOUNDS))


ONGOING = ongoing_harm("Ongoing wounds", "Wounds", _hurt)


class WastelandUpkeep(Upkeep[Sheet]):
    def turn_starts(self, play: Play[Sheet], who: Fighter) -> None:
        suffer_conditions(play, who, ONGOING)

    def time_runs(self, play: Play[Sheet], who: Fighter, left: int) -> bool:
        return run_their_course(play, who, ONGOING)
