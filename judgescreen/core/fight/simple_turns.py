"""For games whose turn is one action and a move, and whose conditions all hurt in the same way."""

from collections.abc import Callable

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Field, FilledForm, Procedure
from judgescreen.core.model.combatant import Combatant, Request, S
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
                if form.number("timed") and not condition.duration.timed:
                    continue
                amount = max(play.roll(parse(condition.damage), f"{unit} from {condition.name}").total, 0)
                play.log(f"{unit} to {who.label} from {condition.name}: {amount}", "bad")
                hurt(play, who, amount)

    timed_only = Field("timed", "", "number")
    return Procedure(
        key="ongoing", title=title, place="reminder", fields=lambda form: [timed_only], run=suffer
    )


def suffer_conditions(play: Play[S], who: Combatant[S], ongoing: Procedure[S]) -> None:
    """Deal ongoing damage as their turn starts."""
    if any(one.damage for one in who.conditions) and play.rules.vitals(who.sheet).current:
        ongoing.falls_due(play, who, ongoing.title)


def run_their_course(play: Play[S], who: Combatant[S], ongoing: Procedure[S]) -> bool:
    """Outside the turns, deal a round of the damage that has a set end, and say whether there was any."""
    if not any(one.damage and one.duration.timed for one in who.conditions):
        return False
    if not play.rules.vitals(who.sheet).current:
        return False
    ongoing.perform(play, Request(ongoing.key, who.id, (who.id,), {"timed": 1}))
    return True
