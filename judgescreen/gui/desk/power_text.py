"""A sheet's special abilities as marked text: what runs, what is the Judge's, its switches and what is left."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from judgescreen.core.engine.play import Ruleset
from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.powers import Clause, PowerState, Supply
from judgescreen.core.powers import supplies
from judgescreen.core.powers.phrases import titled
from judgescreen.core.prep import sheets
from judgescreen.core.prep.sheets import Subject
from judgescreen.gui.desk.desk import Desk, Prompt
from judgescreen.gui.widgets.marked_text import Stretch

LONGEST_SHOWN = 1500
"""Characters of one passage."""
SheetChange = Callable[[str, Callable[[Any], None]], object]
"""Given what undo calls a change, and a function that makes it to the sheet."""


def changing(desk: Desk, subject: Subject) -> SheetChange:
    return lambda label, change: desk.run(label, lambda play: sheets.change_sheet(play, subject, change))


def _clause(clause: Clause, off: bool, switch: Callable[[], object]) -> list[Stretch]:
    if not clause.reading:
        return [Stretch(clause.text, "judge", "Yours to rule on") if clause.matters else Stretch(clause.text)]
    tip = f"{clause.reading}\n{'It is switched off. Click to switch it on.' if off else 'Click to switch it off.'}"
    runs = Stretch(clause.text, "off" if off else "runs", tip, switch)
    start = clause.text.lower().find(clause.circumstance) if clause.circumstance else -1
    if start < 0:
        return [runs]
    end = start + len(clause.circumstance)
    circumstance = Stretch(clause.text[start:end], "switch off" if off else "switch on", tip, switch)
    return [runs._replace(text=clause.text[:start]), circumstance, runs._replace(text=clause.text[end:])]


def power_stretches(
    rules: Ruleset, sheet: object, change: SheetChange, ammunition: bool = True
) -> list[Stretch]:
    """The special abilities, and then what each weapon does besides its damage."""
    off = rules.power_state(sheet).off
    stretches: list[Stretch] = []

    def switch(key: str) -> None:
        change("the switch", lambda sheet: supplies.switch(rules.power_state(sheet), key))

    reading = rules.read_powers(sheet)
    for passage in reading.passages:
        if not ammunition and len(passage.clauses) == 1 and reading.ammunition(passage.weapon):
            continue
        done = 0
        if passage.weapon:
            stretches.append(Stretch(f"{' · ' * bool(stretches)}{titled(passage.weapon)}: "))
        for clause in takewhile(lambda clause: clause.start < LONGEST_SHOWN, passage.clauses):
            stretches.append(Stretch(passage.text[done : clause.start].replace("\n", " ")))
            shown = clause._replace(text=clause.text[:LONGEST_SHOWN].replace("\n", " "))
            stretches += _clause(shown, clause.key in off, partial(switch, clause.key))
            done = clause.start + len(clause.text)
    return stretches


def supply_stretches(desk: Desk, name: str, sheet: object, change: SheetChange) -> list[Stretch]:
    """A pill for each thing that runs out, bar ammunition, which is on its weapon's chip. A click corrects it."""
    state = desk.rules.power_state(sheet)
    return [
        Stretch(
            supply.label(state),
            "pill",
            "Click to correct it",
            partial(ask_left, desk, name, [supply], state, change),
        )
        for supply in desk.rules.read_powers(sheet).supplies
        if supply.kind in ("uses", "pool")
    ]


def ask_left(
    desk: Desk, name: str, offered: Sequence[Supply], state: PowerState, change: SheetChange
) -> None:
    def submit(text: str, key: str) -> None:
        change(f"the correction to {name}", lambda sheet: supplies.correct(desk.rules, sheet, key, text))

    options = [Option(supply.key, supply.label(state)) for supply in offered]
    spares = any(supply.spare is not None for supply in offered)
    hint = "How many are left?" + " The spares follow a plus sign." * spares
    title = f"{name}: {options[0].label}" if len(options) == 1 else f"What {name} has left"
    desk.ask(
        Prompt(
            title,
            "Left",
            submit,
            hint=hint,
            text=offered[0].typed(state),
            options=options,
            numeric=not spares,
        )
    )
