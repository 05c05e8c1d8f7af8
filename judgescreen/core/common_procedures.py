"""Procedures that belong to no game."""

from collections.abc import Iterator

from judgescreen.core import roster
from judgescreen.core.combatant import Condition
from judgescreen.core.condition_entry import DURATION_HELP, read_lasting
from judgescreen.core.conditions import remaining, restart
from judgescreen.core.forms import Field, Option, Procedure, Setup
from judgescreen.core.play import Play
from judgescreen.dice import parse
from judgescreen.errors import Refusal

REVEAL: Procedure = Procedure(
    key="reveal",
    title="Show to players",
    place="reminder",
    run=lambda play, setup: roster.set_hidden(play, [who.id for who in setup.targets], False),
)


def _condition(setup: Setup) -> Condition:
    for condition in setup.target.conditions:
        if condition.id == setup.number("condition"):
            return condition
    raise Refusal("That condition has ended.")


def _condition_fields(setup: Setup) -> Iterator[Field]:
    yield Field("condition", "", "number", low=0, high=2**53)
    condition = _condition(setup)
    now = remaining(setup.stage, setup.target, condition) or "open"
    yield Field("lasts", "Lasts", "text", hint=f"{now}; or {DURATION_HELP}")
    yield Field("effect", "Effect", "text", default=condition.effect, hint="In your words")
    yield Field("damage", "Damage", "text", default=condition.damage, hint="Dice each round")
    yield Field("penalty", "Penalty", "number", default=condition.penalty, low=-20, high=20)
    yield Field(
        "defence", "Defence lost", "number", default=condition.defence_loss, low=-20, high=20, beside=True
    )
    kind = setup.stage.rules.conditions.get(condition.key)
    if kind and "dc" in kind.asks:
        yield Field("dc", "DC to end", "number", default=condition.numbers.get("dc", 10), low=1, high=99)
    choices = (Option("shown", "See it"), Option("hidden", "Do not see it"))
    yield Field("players", "Players", options=choices, default="hidden" if condition.hidden else "shown")


def _edit_condition(play: Play, setup: Setup) -> None:
    condition, damage = _condition(setup), setup.text("damage").strip()
    if setup.text("lasts").strip():
        condition.duration = read_lasting(play, setup.text("lasts")).duration(play, condition.name)
        restart(play, setup.target, condition)
    condition.effect = setup.text("effect").strip()
    condition.damage = str(parse(damage)) if damage else ""
    condition.penalty, condition.defence_loss = setup.number("penalty"), setup.number("defence")
    condition.hidden = setup.text("players") == "hidden"
    if "dc" in setup.picks:
        condition.numbers = {**condition.numbers, "dc": setup.number("dc")}


EDIT_CONDITION: Procedure = Procedure(
    key="edit-condition",
    title="Change a condition",
    place="reminder",
    fields=_condition_fields,
    run=_edit_condition,
    button="Apply",
)
