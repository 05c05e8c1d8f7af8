"""The attack as the Turn panel offers it: its chips and its odds box."""

from collections.abc import Iterator
from functools import partial

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.engine.rolls import explain
from judgescreen.core.fight.simple_turns import spend_action
from judgescreen.core.model.words import plural
from judgescreen.core.powers import supplies
from judgescreen.errors import Refusal
from judgescreen.games.wasteland.attack import resolve
from judgescreen.games.wasteland.attack_plan import Plan, plan_attack, weapons_of
from judgescreen.games.wasteland.checks import difficulty_field, with_bonus
from judgescreen.games.wasteland.sheet import Sheet


def _fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    named = partial(supplies.with_shots, form.world.rules, form.actor)
    options = [
        Option(str(index), f"{named(weapon.name)} · {plural(weapon.wounds, 'wound')}", weapon.rider)
        for index, weapon in enumerate(weapons_of(form.actor))
    ]
    yield Field("weapon", "Weapon", options=options)
    yield difficulty_field()
    yield Field("modifier", "Modifier", "number", low=-20, high=20, beside=True, remembered=False)


def _planned(form: FilledForm[Sheet]) -> list[Plan]:
    actor = form.actor
    plans = [plan_attack(form, target) for target in form.targets if target is not actor]
    if not plans:
        raise Refusal("Pick a target.")
    return plans


def _warning(form: FilledForm[Sheet], plan: Plan) -> str:
    if plan.attacker.has("stunned"):
        return f"{plan.attacker.label} is stunned."
    if empty := supplies.out_of_ammunition(form.world.rules, plan.attacker, plan.weapon.name):
        return empty
    if plan.target.state != "up":
        return f"{plan.target.label} is already out of the fight."
    if plan.weapon.wounds and not plan.through:
        return "The armor stops it all, though a hit may wear the armor down."
    return ""


def _preview(form: FilledForm[Sheet]) -> Preview:
    plans = _planned(form)
    plan, rows = plans[0], [(one.target.label, f"Defense {one.defense}", one.chance) for one in plans]
    armor = plan.target.sheet.protection
    return Preview(
        with_bonus(plan.dice, plan.modifiers).spaced,
        f"against Defense {plan.defense}",
        explain(plan.modifiers),
        plan.chance,
        "to hit",
        plural(plan.through, "wound") + (f" past Armor Rating {armor}" if armor else ""),
        _warning(form, plan),
        rows if len(rows) > 1 else (),
    )


def _run(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    for plan in _planned(form):
        resolve(play, plan)
    spend_action(play, form.actor)


ATTACK = Procedure[Sheet](
    key="attack",
    title="Attack",
    place="attack",
    fields=_fields,
    preview=_preview,
    run=_run,
    button="Attack",
    words=("strike", "shoot", "hit"),
)
