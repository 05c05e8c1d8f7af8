"""The check: training die + training bonus + Grit die + modifiers, against 12."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from judgescreen.core.engine.hazard_adapter import (
    RESISTANCES,
    CheckOdds,
    Outcome,
    SkillCheck,
    outcome_chances,
    preview_of,
)
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.engine.rolls import Modifier, Needed, explain
from judgescreen.dice import Dice, d, distribution, signed
from judgescreen.errors import Refusal
from judgescreen.games.wasteland.rule_tables import DIFFICULTIES
from judgescreen.games.wasteland.sheet import TRAINABLE, Fighter, Sheet

TARGET = 12
CRITICAL_MARGIN = 4
_EVERYDAY = ("Athletics", "Perception", "Stealth", *RESISTANCES)


def outcome_of(margin: int) -> Outcome:
    if margin >= 0:
        return Outcome.CRITICAL_SUCCESS if margin >= CRITICAL_MARGIN else Outcome.SUCCESS
    return Outcome.CRITICAL_FAILURE if margin <= -CRITICAL_MARGIN else Outcome.FAILURE


@lru_cache(maxsize=128)
def check_dice(training_die: int, grit: int) -> Dice:
    return d(training_die) + d(grit)


def roll_of(who: Fighter, check: SkillCheck) -> tuple[Dice, list[Modifier]]:
    sheet = who.sheet
    training = sheet.trained(check.skill)
    modifiers = [Modifier(training.bonus, training.name), *check.modifiers]
    if check.step:
        modifiers.append(DIFFICULTIES[check.step])
    if sheet.wound_penalty:
        modifiers.append(Modifier(-sheet.wound_penalty, "wounds"))
    if who.conditions:
        modifiers += [Modifier(-one.penalty, one.name) for one in who.conditions if one.penalty]
    return check_dice(training.die, sheet.grit), modifiers


def with_bonus(dice: Dice, modifiers: Sequence[Modifier]) -> Dice:
    return dice + sum(modifier.value for modifier in modifiers)


def odds_of(who: Fighter, check: SkillCheck) -> CheckOdds:
    dice, modifiers = roll_of(who, check)
    whole = with_bonus(dice, modifiers)
    chances = outcome_chances((outcome_of(total - TARGET), p) for total, p in distribution(whole).items())
    return CheckOdds(whole.spaced, f"needs {TARGET}", explain(modifiers), chances)


def make_check(play: Play[Sheet], who: Fighter, check: SkillCheck) -> Outcome:
    dice, modifiers = roll_of(who, check)
    roll = play.roll(dice, check.label, by=who, modifiers=modifiers, against=Needed(TARGET))
    outcome = outcome_of(roll.total - TARGET)
    if play.narrates:
        play.log(f"{who.label}, {check.label}: {roll}, {outcome.words}", "good" if outcome.passed else "bad")
        play.announce(who, check.label, roll.total, outcome.words, outcome.tone)
    return outcome


def difficulty_field() -> Field:
    options = [
        Option(str(step), f"{one.source} {signed(one.value)}" if step else one.source, rare=step > 3)
        for step, one in enumerate(DIFFICULTIES)
    ]
    return Field("difficulty", "Difficulty", options=options)


def _fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    skills = dict.fromkeys((*_EVERYDAY, *TRAINABLE, *(s for who in form.targets for s in who.sheet.training)))
    yield Field("skill", "Check", options=[Option(one, one, rare=one not in _EVERYDAY) for one in skills])
    yield difficulty_field()
    yield Field("modifier", "Modifier", "number", low=-20, high=20, beside=True)


def _chosen(form: FilledForm[Sheet]) -> SkillCheck:
    if not form.targets:
        raise Refusal("Select who makes the check.")
    modifiers = [Modifier(form.number("modifier"), "Judge")]
    return SkillCheck(form.text("skill"), int(form.text("difficulty")), modifiers)


def _preview(form: FilledForm[Sheet]) -> Preview:
    check = _chosen(form)
    return preview_of([(who, odds_of(who, check)) for who in form.targets], check.label, "to succeed")


def _run(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    check = _chosen(form)
    for who in form.targets:
        make_check(play, who, check)


CHECK: Procedure[Sheet] = Procedure(
    key="check",
    title="Check",
    place="checks",
    fields=_fields,
    preview=_preview,
    run=_run,
    shortcut="S",
    help="A skill, ability or Resistance check for everyone selected.",
    words=("skill", "save", "resistance", "ability"),
)

_STEPS = {one.source.lower(): step for step, one in enumerate(DIFFICULTIES)}
_CALLED_FOR = re.compile(
    rf"\b({'|'.join(_STEPS)}) (?:Resistance \(?)?({'|'.join(TRAINABLE)})\b", re.IGNORECASE | re.ASCII
)


def checks_in(text: str) -> list[tuple[str, str, dict[str, str | int]]]:
    """`Hard Athletics` and `Moderate Resistance (Physical)`, each once."""
    found = dict.fromkeys((_STEPS[m[1].lower()], m[2].capitalize()) for m in _CALLED_FOR.finditer(text))
    return [
        (f"{DIFFICULTIES[step].source} {skill}", CHECK.key, {"skill": skill, "difficulty": str(step)})
        for step, skill in found
    ]
