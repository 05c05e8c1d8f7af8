"""For games whose turn is one action and a move, and whose conditions all hurt in the same way."""

from collections.abc import Callable

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import FilledForm, Procedure
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.dice import parse

ACTION = "action"


def has_acted(world: World[S], who: Combatant[S]) -> bool:
    seat = world.fight.seats.get(who.id)
    return seat is not None and ACTION in seat.spent


def spend_action(play: Play[S], who: Combatant[S]) -> None:
    seat = play.fight.seats.get(who.id)
    if seat is not None and ACTION not in seat.spent:
        seat.spent.append(ACTION)


def ongoing_harm(title: str, unit: str, hurt: Callable[[Play[S], Combatant[S], int], None]) -> Procedure[S]:
    """Rolls the damage of each condition that has any. `unit` is what the dice count: "Wounds"."""

    def suffer(play: Play[S], form: FilledForm[S]) -> None:
        for who in form.targets:
            for condition in [one for one in who.conditions if one.damage]:
                amount = max(play.roll(parse(condition.damage), f"{unit} from {condition.name}").total, 0)
                play.log(f"{unit} to {who.label} from {condition.name}: {amount}", "bad")
                hurt(play, who, amount)

    return Procedure(key="ongoing", title=title, place="reminder", run=suffer)


def suffer_conditions(play: Play[S], who: Combatant[S], ongoing: Procedure[S]) -> None:
    """Deal ongoing damage as their turn starts."""
    if any(one.damage for one in who.conditions) and play.rules.vitals(who.sheet).current:
        ongoing.falls_due(play, who, ongoing.title)
