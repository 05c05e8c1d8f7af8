"""Bio-Glyph programs, and mutations and spells with a check of their own: running, losing and learning them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure, Variant
from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.fight.conditions import add_condition, cure
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.combatant import Request
from judgescreen.core.model.powers import Supply
from judgescreen.core.model.scene import Reminder
from judgescreen.core.model.tables import Row, Table
from judgescreen.core.powers import supplies
from judgescreen.core.powers.supplies import LOST
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import abilities, actions, rolls
from judgescreen.games.shatterlands.charts import chart_for, settle_row
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS
from judgescreen.games.shatterlands.effects import Cause, apply_effects
from judgescreen.games.shatterlands.powers.kinds import kinds_in
from judgescreen.games.shatterlands.powers.saying import say_effects
from judgescreen.games.shatterlands.powers.sentences import RowReading, read_effects
from judgescreen.games.shatterlands.powers.sheet_powers import powers_of
from judgescreen.games.shatterlands.powers.vocabulary import OwnCheck
from judgescreen.games.shatterlands.saves import modifier_field, selected
from judgescreen.games.shatterlands.sheet import PHYSICAL, Fighter, Program, Sheet

BOND = "prime ai bond"
LEAST_CHECK = 10
"""With no chart, a check fails under this plus twice the program's level, as in the parent game."""


def objection(sheet: Sheet, program: Program, known: int) -> str:
    """Why someone who would know that many programs should not have this one. A cap of 0 is no cap."""
    bonded = program.prime_ai.casefold() in [bond.casefold() for bond in sheet.bonds]
    if program.prime_ai and not bonded and program.name.casefold() != BOND:
        return f"{program.name} needs a bond with {program.prime_ai}."
    if sheet.max_program_level and program.level > sheet.max_program_level:
        return f"Their class allows programs up to level {sheet.max_program_level}."
    # Intelligence can lower the number retained, but the class table's cap is never passed.
    limit = max(sheet.max_programs + min(sheet.modifier("intelligence"), 0), 0)
    return f"They can retain only {limit} of their programs." if sheet.max_programs and known > limit else ""


class Known(NamedTuple):
    program: Program
    check: OwnCheck = OwnCheck("program")
    supply: Supply | None = None


def known_by(sheet: Sheet) -> list[Known]:
    """The sheet's list of programs, and then whatever else its special abilities give a check."""
    powers, listed = powers_of(sheet), {program.name.casefold() for program in sheet.programs}
    return [Known(program) for program in sheet.programs] + [
        Known(
            Program(name=one.name.title(), lost=one.key + LOST in sheet.powers.spent),
            one.check,
            powers.supply(one),
        )
        for one in powers.actions
        if one.check and one.key not in listed
    ]


def _variants(world: World[Sheet], who: Fighter) -> Iterator[Variant]:
    """One that is half run comes first."""
    running = who.condition("running")
    begun = running.numbers.get("program") if running else None
    for index, (program, _, supply) in sorted(
        enumerate(known_by(who.sheet)), key=lambda pair: pair[0] != begun
    ):
        label = (supply.label(who.sheet.powers) if supply else program.name) + " (lost)" * program.lost
        chart = chart_for(world, program)
        tip = (
            f"Read on the chart “{chart.name}”"
            if chart
            else "No table has its name, so the result is yours to rule on"
        )
        yield Variant(label, who.id, {"program": str(index)}, tip, "foes" if chart else "nobody")


def _known(form: FilledForm[Sheet]) -> Known:
    return known_by(form.actor.sheet)[_program(form)[0]]


def _program(form: FilledForm[Sheet]) -> tuple[int, Program]:
    known = known_by(form.actor.sheet)
    if not known:
        raise Refusal(f"{form.actor.label} knows no programs.")
    index = int(form.text("program"))
    return index, known[index].program


def _actions_left(form: FilledForm[Sheet]) -> int:
    """How many actions the program still needs after this one."""
    (index, program), running = _program(form), form.actor.condition("running")
    done = running.numbers.get("done", 0) if running and running.numbers.get("program") == index else 0
    return max(program.actions - done - 1, 0)


def _fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    sheet, running = form.actor.sheet, form.actor.condition("running")
    options = [Option(str(index), one.program.name) for index, one in enumerate(known_by(sheet))]
    yield Field(
        "program",
        "",
        options=options,
        default=str(running.numbers.get("program")) if running else None,
    )
    if options and not _actions_left(form):
        yield Field(
            "after", "Effect", options=(Option("done", "Instant"), Option("maintained", "Maintained"))
        )
        yield modifier_field()
        for ability in PHYSICAL if sheet.coilburn else ():
            label = ability.title() if ability != PHYSICAL[0] else f"Coilburn {ability.title()}"
            yield Field(
                ability, label, "number", low=0, high=sheet.score(ability) or 0, beside=ability != PHYSICAL[0]
            )


def _check(form: FilledForm[Sheet]) -> rolls.Check:
    who, sheet = form.actor, form.actor.sheet
    own = _known(form).check
    usual = [
        Modifier(int(sheet.rank) if sheet.caster_level is None else sheet.caster_level, "caster level"),
        Modifier(sheet.modifier("intelligence"), "Intelligence"),
    ]
    modifiers = [
        *(usual if own.bonus is None else [Modifier(own.bonus, own.kind)]),
        Modifier(sum(map(form.number, PHYSICAL)), "Coilburn"),
        Modifier(form.number("modifier"), "situation"),
    ]
    die = actions.action_die(who, actions.next_die(form.world, who) or 0)
    return rolls.hindered(who, f"{own.kind.title()} check", die, modifiers, physical=False)


def _preview(form: FilledForm[Sheet]) -> Preview:
    sheet, program, left = form.actor.sheet, _program(form)[1], _actions_left(form)
    warning = (
        f"{program.name} is lost for the day."
        if program.lost
        else objection(sheet, program, len(sheet.programs))
    )
    shortage = supplies.shortage(form.world.rules, form.actor, _known(form).supply)
    warning = actions.obstacle(form.world, form.actor) or warning or shortage
    if left:
        return Preview(
            f"Action {program.actions - left} of {program.actions}",
            "the check comes with the last",
            warning=warning,
        )
    check = _check(form)
    span = f"for a total of {check.dice.low + check.bonus} to {check.dice.high + check.bonus}"
    return Preview(check.formula, span, check.sources, warning=warning)


def _run(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who, (index, program), left, check = form.actor, _program(form), _actions_left(form), _check(form)
    actions.spend(play, who)
    if left:
        running = CONDITION_KINDS["running"].condition()
        running.numbers = {"program": index, "done": program.actions - left}
        running.effect = f"{program.name}: {program.actions - left} of {program.actions} actions"
        add_condition(play, who, running)
        return
    cure(play, who, "running")
    for ability in PHYSICAL:
        if form.number(ability):
            abilities.lose(play, who, ability, form.number(ability))
    supplies.spend(play, who, _known(form).supply)
    roll = check.roll(play, who)
    play.log(
        f"{who.label} {'runs' if _known(form).check.kind == 'program' else 'uses'} {program.name}: {roll}"
    )
    play.announce(who, check.name, roll.total)
    if chart := chart_for(play, program):
        _read_chart(play, form, chart, roll.total)
    elif roll.total < LEAST_CHECK + 2 * program.level and _known(form).check.kind != "mutation":
        offer_to_lose(play, who, index, f"fails with {roll.total}")
    if form.text("after") == "maintained" and who.state == "up" and not _program(form)[1].lost:
        effect = CONDITION_KINDS["concentrating"].condition()
        effect.numbers, effect.effect = {"program": index}, f"Maintains {program.name}"
        add_condition(play, who, effect)


def _reading(row: Row) -> RowReading:
    """Braces say all that a row does."""
    return RowReading(row.effects, ()) if row.effects else read_effects(row.text)


def _told(row: Row) -> str:
    effects = _reading(row).effects
    return f"{row.text} [{f'Applies: {say_effects(effects)}' if effects else 'Yours to rule on'}]"


def _read_chart(play: Play[Sheet], form: FilledForm[Sheet], chart: Table, total: int) -> None:
    """Healing goes to the friends among the targets, or else to whoever runs it; the rest goes to the others."""
    who, (index, program) = form.actor, _program(form)
    row = settle_row(play, chart, chart.name, total, program.name, _told)
    play.log(row.text if row else "The result is skipped")
    effects, left_to_judge = _reading(row) if row else ((), ())
    cause = Cause(program.name, who, kinds_in(program.name))
    friends = [target for target in form.targets if not who.opposes(target)] or [who]
    apply_effects(play, cause, [one for one in effects if one.kind == "heal"], friends)
    harms = [one for one in effects if one.kind not in ("heal", "lost")]
    apply_effects(play, cause, harms, [target for target in form.targets if target is not who])
    if any(one.kind == "lost" for one in effects):
        _mark_lost(play, who, program.name)
    elif any(re.search(r"\blost\b", words.lower()) for words in left_to_judge):
        offer_to_lose(play, who, index, "may be lost")


def offer_to_lose(play: Play[Sheet], who: Fighter, index: int, what: str) -> None:
    """Only the program's own chart says whether it is lost, so the Judge decides."""
    if 0 <= index < len(known := known_by(who.sheet)):
        name = known[index].program.name
        request = Request("lose-program", who.id, (who.id,), {"name": name})
        play.scene.reminders = [one for one in play.scene.reminders if one.request != request]
        play.remind(
            Reminder(
                title=name,
                text=f"{who.label}’s program {what}",
                button="Lost for the day",
                request=request,
                last_round=play.fight.round + 1,
            )
        )


def _mark_lost(play: Play[Sheet], who: Fighter, name: str) -> None:
    listed = [program for program in who.sheet.programs if program.name == name]
    for program in listed:
        program.lost = True
    if not listed:
        who.sheet.powers.spent[name.casefold() + LOST] = 1
    play.log(f"{who.label} loses {name} for the day", "bad")


def _learn_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    if not form.targets:
        raise Refusal("Select who learns it.")
    yield Field("who", "Who", "menu", [Option(str(who.id), who.label) for who in selected(form)])
    yield Field("name", "Program", "text", hint="“Prime AI Bond” makes the bond", beside=True)
    yield Field("ai", "Prime AI", "text", hint="Empty for open source")
    yield Field("level", "Level", "number", default=1, low=1, high=9, beside=True)
    yield Field("actions", "Actions", "number", default=1, low=1, high=99, beside=True)


def _lesson(form: FilledForm[Sheet]) -> tuple[Fighter, Program]:
    if not form.text("name").strip():
        raise Refusal("Name the program.")
    name, ai = clean_name(form.text("name")), form.text("ai").strip()
    program = Program(name=name, level=form.number("level"), prime_ai=ai, actions=form.number("actions"))
    return form.world.scene.who(int(form.text("who"))), program


def _learn_preview(form: FilledForm[Sheet]) -> Preview:
    who, program = _lesson(form)
    warning = objection(who.sheet, program, len(who.sheet.programs) + 1)
    return Preview(program.name, f"for {who.label}, who knows {len(who.sheet.programs)}", warning=warning)


def _learn(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who, program = _lesson(form)
    who.sheet.programs.append(program)
    if program.name.casefold() == BOND and program.prime_ai and program.prime_ai not in who.sheet.bonds:
        who.sheet.bonds.append(program.prime_ai)
    play.log(f"{who.label} learns {program.name}")


RUN_PROGRAM = Procedure[Sheet](
    key="program",
    title="Run program",
    place="turn",
    fields=_fields,
    preview=_preview,
    run=_run,
    variants=_variants,
    stays=True,
    button="Run",
    help="A Bio-Glyph program check, with any Coilburn declared first, if the sheet says “Can Coilburn”.",
    words=("bio-glyph", "cast", "spell", "coilburn"),
)
LOSE_PROGRAM = Procedure[Sheet](
    key="lose-program",
    title="Lose a program",
    place="reminder",
    fields=lambda form: [Field("name", "", "text")],
    run=lambda play, form: _mark_lost(play, form.target, form.text("name")),
)
LEARN_PROGRAM = Procedure[Sheet](
    key="learn-program",
    title="Learn program",
    place="party",
    fields=_learn_fields,
    preview=_learn_preview,
    run=_learn,
    button="Learn",
    help="Adds a Bio-Glyph program to a sheet, and warns of a missing bond or a class cap.",
    words=("bio-glyph", "prime ai", "bond", "spell"),
)
