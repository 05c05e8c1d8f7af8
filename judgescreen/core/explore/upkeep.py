"""What exploring needs to hear of fights and of time."""

from judgescreen.core.engine.play import Play, Upkeep
from judgescreen.core.explore import lights, news, rooms


class ExploringUpkeep(Upkeep):
    def round_ends(self, play: Play) -> None:
        if play.scene.expedition.lights:
            lights.burn_down(play)

    def time_passed(self, play: Play) -> None:
        lights.burn_down(play)

    def fight_ends(self, play: Play) -> None:
        news.note_fight(play)


def after_action(play: Play) -> None:
    rooms.follow_play(play)
    news.note_fates(play)
