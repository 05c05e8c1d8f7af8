"""What happens by itself as turns start and fights end."""

from judgescreen.core.engine.play import Play, Upkeep
from judgescreen.core.fight.simple_turns import ongoing_harm, run_their_course, suffer_conditions
from judgescreen.games.scarterra import harm, maneuvers
from judgescreen.games.scarterra.sheet import Fighter, Sheet


def _hurt(play: Play[Sheet], who: Fighter, levels: int) -> None:
    harm.wound(play, who, levels, "lethal")


ONGOING = ongoing_harm("Ongoing damage", "Damage", _hurt)


class ScarterraUpkeep(Upkeep[Sheet]):
    def turn_starts(self, play: Play[Sheet], who: Fighter) -> None:
        suffer_conditions(play, who, ONGOING)

    def time_runs(self, play: Play[Sheet], who: Fighter, left: int) -> bool:
        return run_their_course(play, who, ONGOING)

    def fight_ends(self, play: Play[Sheet]) -> None:
        for who in play.scene.fighters:
            if who.friendly and who.state == "up":
                maneuvers.pick_up(play, who)
