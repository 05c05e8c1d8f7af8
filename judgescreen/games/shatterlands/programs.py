"""Bio-Glyph programs: learning them, running them, and losing them for the day."""

from collections.abc import Iterator

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.fight.conditions import add_condition, cure
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.combatant import Request
from judgescreen.core.model.scene import Reminder
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import abilities, actions, rolls
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS
from judgescreen.games.shatterlands.saves import modifier_field, selected
from judgescreen.games.shatterlands.sheet import PHYSICAL, Fighter, Program, Sheet

BOND = "prime ai bond"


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


def _program(form: FilledForm[Sheet]) -> tuple[int, Program]:
    programs = form.actor.sheet.programs
    if not programs:
        raise Refusal(f"{form.actor.label} knows no programs.")
    index = int(form.text("program"))
    return index, programs[index]


def _actions_left(form: FilledForm[Sheet]) -> int:
    """How many actions the program still needs after this one."""
    (index, program), running = _program(form), form.actor.condition("running")
    done = running.numbers.get("done", 0) if running and running.numbers.get("program") == index else 0
    return max(program.actions - done - 1, 0)


def _fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    sheet, running = form.actor.sheet, form.actor.condition("running")
    options = [
        Option(
            str(i),
            one.name + (" (lost)" if one.lost else ""),
            f"Level {one.level} · {one.prime_ai or 'open source'}",
        )
        for i, one in enumerate(sheet.programs)
    ]
    yield Field(
        "program",
        "Program",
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
    modifiers = [
        Modifier(int(sheet.rank) if sheet.caster_level is None else sheet.caster_level, "caster level"),
        Modifier(sheet.modifier("intelligence"), "Intelligence"),
        Modifier(sum(map(form.number, PHYSICAL)), "Coilburn"),
        Modifier(form.number("modifier"), "situation"),
    ]
    die = actions.action_die(who, actions.next_die(form.world, who) or 0)
    return rolls.hindered(who, "Program check", die, modifiers, physical=False)


def _preview(form: FilledForm[Sheet]) -> Preview:
    sheet, program, left = form.actor.sheet, _program(form)[1], _actions_left(form)
    warning = (
        f"{program.name} is lost for the day."
        if program.lost
        else objection(sheet, program, len(sheet.programs))
    )
    warning = actions.obstacle(form.world, form.actor) or warning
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
    roll = check.roll(play, who)
    table = play.table(program.table) if program.table else None
    row = table.row_for(roll.total) if table else None
    play.log(f"{who.label} runs {program.name}: {roll}" + (f": {row.text}" if row else ""))
    play.announce(who, "Program check", roll.total)
    offer_to_lose(play, who, index, f"totals {roll.total}" + (f": {row.text}" if row else ""))
    if form.text("after") == "maintained" and who.state == "up":
        effect = CONDITION_KINDS["concentrating"].condition()
        effect.numbers, effect.effect = {"program": index}, f"Maintains {program.name}"
        add_condition(play, who, effect)


def offer_to_lose(play: Play[Sheet], who: Fighter, index: int, what: str) -> None:
    """Only the program's own chart says whether it is lost, so the Judge decides."""
    if 0 <= index < len(who.sheet.programs):
        name = who.sheet.programs[index].name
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


def _lose(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    for program in form.target.sheet.programs:
        if program.name == form.text("name"):
            program.lost = True
            play.log(f"{form.target.label} loses {program.name} for the day", "bad")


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
    offered=lambda world, who: who is not None and bool(who.sheet.programs),
    button="Run",
    help="A Bio-Glyph program check, with any Coilburn declared first, if the sheet says “Can Coilburn”.",
    words=("bio-glyph", "cast", "spell", "coilburn"),
)
LOSE_PROGRAM = Procedure[Sheet](
    key="lose-program",
    title="Lose a program",
    place="reminder",
    fields=lambda form: [Field("name", "", "text")],
    run=_lose,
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
