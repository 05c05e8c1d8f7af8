"""Time that passes outside the turns. Whatever falls due in it happens at its own moment, in order."""

from collections.abc import Iterable

from judgescreen.core.engine.play import Play
from judgescreen.core.fight import conditions
from judgescreen.core.model.clock import DAY, HOUR, span, time_of_day
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.errors import Refusal

MAX_ROUNDS = 1000
"""Of harm or held breath that one stretch of time plays out one by one."""


def pass_time(play: Play[S], seconds: int) -> None:
    scene = play.scene
    end, rounds = scene.clock + seconds, 0
    scene.last_roll = None
    while left := end - scene.clock:
        step = min(left, DAY - scene.clock % DAY)
        if sufferers := play_a_round(play, conditions.in_play(play), left):
            step, rounds = min(step, play.rules.round_seconds), rounds + 1
            if rounds > MAX_ROUNDS:
                raise Refusal(
                    f"See first to {sufferers[0].label}: that is over {MAX_ROUNDS:,} rounds to roll."
                )
        step = conditions.until_next_end(play, step)
        scene.clock += step
        conditions.tick_time(play, step)
        mark_midnight(play, step)
    play.log(f"{span(seconds)} later: {time_of_day(scene.clock)}")
    if scene.aftermath and scene.clock >= scene.aftermath.ended + HOUR:
        scene.aftermath = None
    for upkeep in play.upkeep:
        upkeep.time_passed(play)


def play_a_round(play: Play[S], people: Iterable[Combatant[S]], left: int) -> list[Combatant[S]]:
    """Play a round for people who take no turns, and return those whom anything befell."""
    return [
        who
        for who in people
        for upkeep in play.upkeep
        if who.state != "dead" and upkeep.time_runs(play, who, left)
    ]


def mark_midnight(play: Play[S], seconds: int) -> None:
    """End the day, if the clock has reached midnight in the last so many seconds."""
    if play.scene.clock % DAY < seconds:
        for upkeep in play.upkeep:
            upkeep.day_ends(play)
