"""Action dice, and spending them. The app keeps count and warns; it never forbids."""

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.sheet_facts import Pip
from judgescreen.dice import Dice, d, parse
from judgescreen.games.shatterlands.condition_kinds import kinds_on
from judgescreen.games.shatterlands.sheet import Fighter, Sheet

MOVE = "move"


def action_die(who: Fighter, index: int) -> Dice:
    dice = who.sheet.action_dice
    return parse(dice[index if index < len(dice) else -1]) if dice else d(20)


def pips(who: Fighter) -> list[Pip]:
    if who.has("stunned"):
        return [Pip("die0", f"{action_die(who, 0).pretty} or move")]
    count = max(len(who.sheet.action_dice), 1)
    return [*(Pip(f"die{i}", action_die(who, i).pretty) for i in range(count)), Pip(MOVE, "move")]


def next_die(world: World[Sheet], who: Fighter) -> int | None:
    """The index of their first unspent action die."""
    seat = world.scene.fight.seats.get(who.id)
    if seat is None or not seat.spent:
        return 0
    for index in range(1 if who.has("stunned") else max(len(who.sheet.action_dice), 1)):
        if f"die{index}" not in seat.spent:
            return index
    return None


def spend(play: Play[Sheet], who: Fighter, index: int | None = None) -> None:
    """Use up that action die, or the next one."""
    fight = play.scene.fight
    seat, index = fight.seats.get(who.id), next_die(play, who) if index is None else index
    if seat is not None and fight.round and index is not None and (pip := f"die{index}") not in seat.spent:
        seat.spent.append(pip)


def spend_move(play: Play[Sheet], who: Fighter) -> None:
    """The free move first; after that a move costs an action die."""
    seat = play.fight.seats.get(who.id)
    if seat is None or MOVE in seat.spent or who.has("stunned"):
        spend(play, who)
    elif play.fight.round:
        seat.spent.append(MOVE)


def spend_round(play: Play[Sheet], who: Fighter) -> None:
    seat = play.fight.seats.get(who.id)
    if seat is not None and play.fight.round:
        seat.spent = [pip.key for pip in pips(who)]


def obstacle(world: World[Sheet], who: Fighter) -> str:
    """Why they should not be acting just now, if there is a reason."""
    for condition_kind in kinds_on(who):
        if condition_kind.no_actions:
            return f"{who.label} cannot act: {condition_kind.name}."
    if who.state != "up":
        return f"{who.label} is out of the fight."
    return "" if next_die(world, who) is not None else f"{who.label} has no action left this round."
