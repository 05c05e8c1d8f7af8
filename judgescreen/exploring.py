"""A turn of exploring, and the wandering check that may fall due in it."""

from judgescreen.core.engine.play import Play, World
from judgescreen.core.explore.named import creatures_named
from judgescreen.core.fight.downtime import between_fights
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.model.adventure import Wandering
from judgescreen.core.model.clock import TURN
from judgescreen.core.model.encounter import Group
from judgescreen.core.prep.adventures import present_adventure
from judgescreen.dice import d
from judgescreen.reference.catalogue import find_table
from judgescreen.reference.rolling import TableRoll


def explore(play: Play) -> None:
    between_fights(play)
    pass_time(play, TURN)
    adventure, trip = present_adventure(play), play.scene.expedition
    if adventure and adventure.wandering and not turns_to_check(play, adventure.wandering):
        trip.checked = play.scene.clock
        trip.met = check(play, adventure.wandering) or trip.met


def turns_to_check(world: World, wandering: Wandering) -> int:
    """Fights and rests count towards it, but only a turn of exploring brings it."""
    passed = max(world.scene.clock - world.scene.expedition.checked, 0)
    return max(wandering.every - passed // TURN, 0)


def check(play: Play, wandering: Wandering) -> str:
    """Roll it, in secret. Returns what comes, with its dice rolled; empty if nothing does."""
    total = play.roll(d(wandering.die), "Wandering check").total
    comes = total <= wandering.chance
    outcome = "something comes" if comes else "nothing"
    play.log(f"Wandering check, {wandering.chance} in {wandering.die}: {total}, {outcome}", "secret")
    if not comes:
        return ""
    table = find_table(play, wandering.table)
    if table is None or not (table.dice and table.rows):
        return "Something comes. The check has no table, so choose what."
    (roll := TableRoll(table.key))(play)
    return roll.outcome.text if roll.outcome else ""


def groups_met(play: Play, wandering: Wandering) -> list[Group]:
    text = check(play, wandering)
    return creatures_named(play, text) if text else []
