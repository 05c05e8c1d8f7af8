"""Procedures that belong to no game."""

from collections.abc import Iterator
from typing import Any

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Procedure
from judgescreen.core.fight import roster
from judgescreen.core.fight.condition_entry import DURATION_HELP, read_lasting
from judgescreen.core.fight.conditions import remaining, restart
from judgescreen.core.model.combatant import Condition, S
from judgescreen.dice import parse
from judgescreen.errors import Refusal

REVEAL: Procedure[Any] = Procedure(
    key="reveal",
    title="Show to players",
    place="reminder",
    run=lambda play, form: roster.set_hidden(play, [who.id for who in form.targets], False),
)


def _condition(form: FilledForm[S]) -> Condition:
    for condition in form.target.conditions:
        if condition.id == form.number("condition"):
            return condition
    raise Refusal("That condition has ended.")


def _condition_fields(form: FilledForm[S]) -> Iterator[Field]:
    yield Field("condition", "", "number", low=0, high=2**53)
    condition = _condition(form)
    now = remaining(form.world, form.target, condition) or "open"
    yield Field("lasts", "Lasts", "text", hint=f"{now}; or {DURATION_HELP}")
    yield Field("effect", "Effect", "text", default=condition.effect, hint="In your words")
    yield Field("damage", "Damage", "text", default=condition.damage, hint="Dice each round")
    yield Field("penalty", "Penalty", "number", default=condition.penalty, low=-20, high=20)
    yield Field(
        "defence", "Defence lost", "number", default=condition.defence_loss, low=-20, high=20, beside=True
    )
    kind = form.world.rules.conditions.get(condition.key)
    if kind and "dc" in kind.asks:
        yield Field("dc", "DC to end", "number", default=condition.numbers.get("dc", 10), low=1, high=99)
    choices = (Option("shown", "See it"), Option("hidden", "Do not see it"))
    yield Field("players", "Players", options=choices, default="hidden" if condition.hidden else "shown")


def _edit_condition(play: Play[S], form: FilledForm[S]) -> None:
    condition, damage = _condition(form), form.text("damage").strip()
    if form.text("lasts").strip():
        condition.duration = read_lasting(play, form.text("lasts")).duration(play, condition.name)
        restart(play, form.target, condition)
    condition.effect = form.text("effect").strip()
    condition.damage = str(parse(damage)) if damage else ""
    condition.penalty, condition.defence_loss = form.number("penalty"), form.number("defence")
    condition.hidden = form.text("players") == "hidden"
    if "dc" in form.picks:
        condition.numbers = {**condition.numbers, "dc": form.number("dc")}


EDIT_CONDITION: Procedure[Any] = Procedure(
    key="edit-condition",
    title="Change a condition",
    place="reminder",
    fields=_condition_fields,
    run=_edit_condition,
    button="Apply",
)
