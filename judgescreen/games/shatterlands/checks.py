"""Skill, opposed, tech, Luck and concentration checks."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.engine.rolls import Needed
from judgescreen.core.fight.conditions import end_condition
from judgescreen.core.model.tables import Row
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import rolls
from judgescreen.games.shatterlands.programs import offer_to_lose
from judgescreen.games.shatterlands.rolls import Check, percent
from judgescreen.games.shatterlands.rule_tables import CHALLENGES, COMMON_SKILLS, DEVICES, SCALED_BANDS
from judgescreen.games.shatterlands.saves import dc_field, modifier_field, selected
from judgescreen.games.shatterlands.sheet import ABILITIES, Fighter, Sheet

_TRAINING = Option("trained", "Trained d20"), Option("untrained", "Untrained d10")
_PERCEPTION = ("listen", "search")


def ability_options(abilities: Sequence[str] = ABILITIES) -> list[Option]:
    return [Option(ability, ability.title()) for ability in abilities]


# Skills


def _skill_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    tasks = [
        Option("", "Anything"),
        *(Option(row.key, f"{row.name} ({' or '.join(row.abilities)})") for row in COMMON_SKILLS.values()),
    ]
    yield Field("task", "Task", "menu", tasks)
    if task := form.text("task"):
        usual = map(str.lower, COMMON_SKILLS[task].abilities)
        # A key of its own, so that an ability picked for another task does not carry over.
        yield Field(
            f"ability-{task}",
            "Ability",
            options=ability_options(list(dict.fromkeys([*usual, "luck"]))),
            beside=True,
        )
    else:
        yield Field("ability", "Ability", options=ability_options(), beside=True)
    yield Field("training", "Training", options=_TRAINING)
    scaled = Option("scaled", "Scaled", "Four bands, from a glimpse to an exceptional success")
    yield Field("reading", "Result", options=(Option("plain", "Pass or fail"), scaled), beside=True)
    levels = " · ".join(f"{row.key} {row.title.lower()}" for row in CHALLENGES.values())
    yield Field("dc", "DC", "number", default=10, low=1, high=99, hint=levels, beside=True)
    yield modifier_field()


def _skill_checks(form: FilledForm[Sheet]) -> list[tuple[Fighter, Check]]:
    ability = form.text(f"ability-{form.text('task')}") or form.text("ability")
    trained, modifier = form.text("training") == "trained", form.number("modifier")
    return [(who, rolls.skill(who, ability, trained).plus(modifier, "situation")) for who in selected(form)]


def _deluded(form: FilledForm[Sheet], who: Fighter) -> bool:
    return form.text("task") in _PERCEPTION and who.has("hallucinating")


def scaled_band(total: int, dc: int) -> int:
    """The row of the Scaled DCs table."""
    return sum(total >= dc + margin for margin in (-4, 0, 6))


def _skill_preview(form: FilledForm[Sheet]) -> Preview:
    checks, dc, other = _skill_checks(form), form.number("dc"), ""
    who, check = checks[0]
    if len(checks) > 1:
        rows = [
            (one.label, its.formula, 0.0 if _deluded(form, one) else its.chance(dc)) for one, its in checks
        ]
        return Preview(check.name, f"against DC {dc}", rows=rows)
    if _deluded(form, who):
        return Preview("Fails", f"as {who.label} is hallucinating", chance=0.0, chance_of="to succeed")
    if form.text("reading") == "scaled":
        other = " · ".join(
            f"{percent(sum(p for total, p in check.totals().items() if scaled_band(total, dc) == band))} "
            + row.result.lower()
            for band, row in enumerate(SCALED_BANDS)
        )
    return rolls.preview_checks(checks, dc, other)


def _skill(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    dc = form.number("dc")
    for who, check in _skill_checks(form):
        if _deluded(form, who):
            play.log(f"{who.label} is hallucinating, and fails to notice", "bad")
        elif form.text("reading") == "scaled":
            roll = check.roll(play, who, Needed(dc, "ScDC {}"))
            band = SCALED_BANDS[scaled_band(roll.total, dc)]
            rolls.report(play, who, check.name, roll, band.result.lower(), roll.total >= dc, f"ScDC {dc}")
        else:
            rolls.attempt(play, who, check, dc)


# Opposed


def _rivals(form: FilledForm[Sheet]) -> list[Fighter]:
    pair = form.targets if len(form.targets) > 1 or not form.maybe_actor else [form.actor, *form.targets]
    if len(pair) != 2 or pair[0] is pair[1]:
        raise Refusal("Select two rivals, or one to face whoever is acting.")
    return pair


def _opposed_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    for side, who in zip(("first", "second"), _rivals(form), strict=True):
        yield Field(side, who.label, options=ability_options())
        yield Field(f"{side}-training", "Training", options=_TRAINING, beside=True)


def _contest(form: FilledForm[Sheet]) -> rolls.Contest:
    def check(who: Fighter, side: str) -> Check:
        return rolls.skill(who, form.text(side), form.text(f"{side}-training") == "trained")

    first, second = _rivals(form)
    return rolls.Contest(first, check(first, "first"), second, check(second, "second"))


# Tech


def _tech_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    options = [
        Option(row.key, f"{row.name} {Row(low=row.low, high=row.high).span}", row.example)
        for row in DEVICES.values()
    ]
    yield Field("device", "Device", options=[*options, Option("typed", "Any DC")], default="common")
    if (device := form.text("device")) == "typed":
        yield dc_field(13, beside=False)
    else:
        row = DEVICES[device]
        yield Field("dc", "DC", "number", default=row.low, low=row.low, high=row.high or 99)
    yield Field("familiarity", "Familiarity", "number", low=0, high=3, hint="0 to +3", beside=True)
    yield Field("pressure", "Pressure", "number", low=0, high=4, hint="Takes off up to 4", beside=True)
    yield modifier_field()


def _tech_check(form: FilledForm[Sheet], who: Fighter) -> Check:
    check = replace(rolls.skill(who, "intelligence"), name="Tech check")
    check = check.plus(form.number("familiarity"), "familiarity").plus(-form.number("pressure"), "pressure")
    return check.plus(form.number("modifier"), "situation")


def _tech_chance(check: Check, dc: int) -> float:
    sides = check.dice.sides[0]
    return sum(face == 20 or face + check.bonus >= dc for face in range(2, sides + 1)) / sides


def _tech_preview(form: FilledForm[Sheet]) -> Preview:
    dc, checks = form.number("dc"), [(who, _tech_check(form, who)) for who in selected(form)]
    if len(checks) > 1:
        rows = [(who.label, check.formula, _tech_chance(check, dc)) for who, check in checks]
        return Preview("Tech check", f"against DC {dc}", rows=rows)
    check, riders = checks[0][1], "a 1 misfires · a 20 finds an edge"
    return Preview(
        check.formula, f"against DC {dc}", check.sources, _tech_chance(check, dc), "to succeed", riders
    )


def _tech(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    dc = form.number("dc")
    for who in selected(form):
        check = _tech_check(form, who)
        roll = play.roll(
            check.dice,
            check.name,
            by=who,
            modifiers=check.modifiers,
            wants="natural",
            against=Needed(dc, "DC {}"),
            verdicts=("crit", "fumble"),
            luck=True,
        )
        if roll.natural == 1 or roll.verdict == "fumble":
            passed, verdict = False, "failure, and the device does something unintended"
        elif roll.natural == 20 or roll.verdict == "crit":
            passed, verdict = True, "success, with an edge for later rolls"
        else:
            passed = roll.total >= dc
            verdict = "success" if passed else "failure"
        rolls.report(play, who, check.name, roll, verdict, passed, f"DC {dc}")


# Luck


def _luck_preview(form: FilledForm[Sheet]) -> Preview:
    people = selected(form)
    rows = [(who.label, f"{rolls.luck_needed(who)} or under", rolls.luck_chance(who)) for who in people]
    if len(rows) > 1:
        return Preview("d20", "at or under Luck", rows=rows)
    return Preview("d20", f"needs {rows[0][1]}", chance=rows[0][2], chance_of="to succeed")


# Concentration


def _concentration_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    yield Field("ability", "Ability", options=ability_options(("intelligence", "personality", "stamina")))
    yield Field(
        "dc",
        "DC",
        "number",
        default=10,
        low=1,
        high=9999,
        hint="10 + damage, or the opposing roll",
        beside=True,
    )


def _concentration_checks(form: FilledForm[Sheet]) -> list[tuple[Fighter, Check]]:
    ability = form.text("ability")
    return [(who, replace(rolls.skill(who, ability), name="Concentration check")) for who in selected(form)]


def _concentration(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    dc = form.number("dc")
    for who, check in _concentration_checks(form):
        if rolls.attempt(play, who, check, dc).total < dc:
            for effect in [one for one in who.conditions if one.key in ("concentrating", "running")]:
                end_condition(play, who, effect)
                offer_to_lose(play, who, effect.numbers.get("program", -1), "was disrupted")


CHECKS = (
    Procedure[Sheet](
        key="skill",
        title="Skill",
        place="checks",
        fields=_skill_fields,
        preview=_skill_preview,
        run=_skill,
        help="A trained or untrained check for each of the selection, pass or fail or on a scaled DC.",
        words=("ability check", "scaled dc", "climb", "sneak", "search", "listen", "pick lock"),
    ),
    Procedure[Sheet](
        key="opposed",
        title="Opposed",
        place="checks",
        fields=_opposed_fields,
        preview=lambda form: _contest(form).preview(f"that {_rivals(form)[0].label} wins"),
        run=lambda play, form: _contest(form).roll(play),
        help="Two skill checks; the higher wins.",
        words=("contest", "versus", "arm wrestling", "shove", "trip"),
    ),
    Procedure[Sheet](
        key="tech",
        title="Tech",
        place="checks",
        fields=_tech_fields,
        preview=_tech_preview,
        run=_tech,
        help="Working out an unfamiliar device.",
        words=("artifact", "hack", "repair", "device"),
    ),
    Procedure[Sheet](
        key="luck-check",
        title="Luck check",
        place="checks",
        preview=_luck_preview,
        run=lambda play, form: [rolls.luck_check(play, who) for who in selected(form)],
        help="A d20 at or under current Luck.",
        words=("roll under",),
    ),
    Procedure[Sheet](
        key="concentration",
        title="Concentration",
        place="checks",
        fields=_concentration_fields,
        preview=lambda form: rolls.preview_checks(_concentration_checks(form), form.number("dc")),
        run=_concentration,
        help="To keep an effect going. It is offered by itself when someone Concentrating is hurt.",
        words=("maintain", "disrupt"),
    ),
)
