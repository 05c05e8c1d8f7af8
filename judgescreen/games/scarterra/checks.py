"""Checks, and damage that comes from no attack."""

import re
from collections.abc import Iterator

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.engine.rolls import Modifier
from judgescreen.errors import Refusal
from judgescreen.games.scarterra.harm import roll_damage, soak_of
from judgescreen.games.scarterra.pools import USUAL_DIFFICULTY, Pool, Result, dice_text, percent, pool_of
from judgescreen.games.scarterra.sheet import (
    ABILITIES,
    ATTRIBUTES,
    HARMS,
    MAX_RATING,
    WILLPOWER,
    Fighter,
    Harm,
    Sheet,
)

_FIRST = (*ATTRIBUTES, WILLPOWER)
_EVERYDAY = ("Strength", "Dexterity", "Stamina", "Perception", "Wits", WILLPOWER)
_EVERYDAY_ABILITIES = ("Alertness", "Athletics", "Dodge", "Stealth")


def make_check(play: Play[Sheet], who: Fighter, pool: Pool, needed: int = 1) -> Result:
    result = pool.roll(play, who)
    if play.narrates:
        passed = result.successes >= needed
        verdict = "botch" if result.botch else "success" if passed else "failure"
        short = f", short of {needed}" if result.successes and not passed else ""
        play.log(f"{who.label}, {pool.name}: {pool.told(result)}{short}", "good" if passed else "bad")
        play.announce(who, pool.name, result.successes, verdict, "good" if passed else "bad")
        if result.botch and who.friendly:
            play.moment("fumble", who, pool.name, title="Botch")
    return result


def _selected(form: FilledForm[Sheet]) -> list[Fighter]:
    if not form.targets:
        raise Refusal("Select someone first.")
    return form.targets


def _check_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    firsts = [Option(one, one, rare=one not in _EVERYDAY) for one in _FIRST]
    yield Field("attribute", "Attribute", options=firsts, default="Dexterity")
    own = [trait for who in form.targets for trait in who.sheet.traits if trait not in _FIRST]
    seconds = dict.fromkeys((*_EVERYDAY_ABILITIES, *ABILITIES, *own, *_FIRST))
    options = [Option(one, one, rare=one not in _EVERYDAY_ABILITIES) for one in seconds]
    yield Field("ability", "Ability", options=[Option("", "None"), *options])
    yield Field("difficulty", "Difficulty", "number", default=USUAL_DIFFICULTY, low=0, high=20)
    yield Field("needed", "Successes", "number", default=1, low=1, high=20, beside=True)
    yield Field("dice", "Extra dice", "number", low=-20, high=20, beside=True)


def _pool(form: FilledForm[Sheet], who: Fighter) -> Pool:
    traits = [trait for trait in (form.text("attribute"), form.text("ability")) if trait]
    extra = [Modifier(form.number("dice"), "Judge")]
    return pool_of(form.world, who, " + ".join(traits), traits, extra, base=form.number("difficulty"))


def _check_preview(form: FilledForm[Sheet]) -> Preview:
    pools, needed = [(who, _pool(form, who)) for who in _selected(form)], form.number("needed")
    pool = pools[0][1]
    if len(pools) > 1:
        rows = [(who.label, dice_text(one.dice), one.chances.at_least(needed)) for who, one in pools]
        return Preview(pool.name, pool.aim, rows=rows)
    chance, botch = pool.chances.at_least(needed), f"{percent(pool.chances.botch)} botch"
    return Preview(dice_text(pool.dice), pool.aim, pool.sources, chance, "to succeed", botch)


def _check(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    for who in _selected(form):
        make_check(play, who, _pool(form, who), form.number("needed"))


CHECK: Procedure[Sheet] = Procedure(
    key="check",
    title="Check",
    place="checks",
    fields=_check_fields,
    preview=_check_preview,
    run=_check,
    shortcut="S",
    help="Attribute + Ability for everyone selected.",
    words=("skill", "save", "pool", "attribute", "ability", "willpower"),
)


def _damage_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    yield Field("dice", "Dice", "number", default=4, low=1, high=MAX_RATING)
    yield Field(
        "harm",
        "Type",
        options=[Option(one, one.capitalize()) for one in HARMS],
        default="lethal",
        beside=True,
    )
    yield Field("armor", "Armor", options=(Option("helps", "Helps"), Option("ignored", "Does not help")))


def _harm(form: FilledForm[Sheet]) -> tuple[Harm, bool]:
    return next(harm for harm in HARMS if harm == form.text("harm")), form.text("armor") == "helps"


def _damage_preview(form: FilledForm[Sheet]) -> Preview:
    damage = Pool("", [Modifier(form.number("dice"), "")])
    soaks = [(who, soak_of(form.world, who, *_harm(form))) for who in _selected(form)]
    rows = [
        (who.label, f"soaks with {dice_text(soak.dice)}; hurt", damage.chances.beating(soak.chances))
        for who, soak in soaks
    ]
    return Preview(dice_text(damage.dice), f"of {form.text('harm')} damage", rows=rows)


def _damage(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    for who in _selected(form):
        roll_damage(play, None, who, [Modifier(form.number("dice"), "Judge")], *_harm(form))


DAMAGE: Procedure[Sheet] = Procedure(
    key="damage-dice",
    title="Damage and soak",
    place="checks",
    fields=_damage_fields,
    preview=_damage_preview,
    run=_damage,
    help="Dice of damage to everyone selected, who then soak it.",
    words=("soak", "spell", "fire", "blast"),
)

_CALLED_FOR = re.compile(
    rf"\b({'|'.join(_FIRST)})(?: ?\+ ?({'|'.join((*ABILITIES, *_FIRST))}))?"
    r"(?: roll| check)?,? \(?(?:at )?diff(?:iculty|\.)? ?([0-9]{1,2})\b",
    re.IGNORECASE | re.ASCII,
)


def checks_in(text: str) -> list[tuple[str, str, dict[str, str | int]]]:
    """`Dexterity + Athletics, difficulty 7` and `Stamina at difficulty 6`, each once."""
    found = dict.fromkeys((m[1].title(), (m[2] or "").title(), int(m[3])) for m in _CALLED_FOR.finditer(text))
    return [
        (
            f"{' + '.join(filter(None, (attribute, ability)))}, difficulty {difficulty}",
            CHECK.key,
            {"attribute": attribute, "ability": ability, "difficulty": difficulty},
        )
        for attribute, ability, difficulty in found
    ]
