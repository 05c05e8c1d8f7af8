"""Between fights: time, rest and repairs."""

from collections.abc import Iterator

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight.downtime import (
    PASS_TIME,
    WAKING,
    between_fights,
    company,
    first_night,
    time_preview,
)
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.powers import supplies
from judgescreen.errors import Refusal
from judgescreen.games.wasteland import harm
from judgescreen.games.wasteland.sheet import LADDER, Sheet


def _rest_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    options = [Option("1", "One step"), Option("0", "None"), Option(str(len(LADDER)), "All of it")]
    yield Field("health", "Health back", options=options)
    yield WAKING


def _rest_preview(form: FilledForm[Sheet]) -> Preview:
    rows = [
        (who.label, f"Fatigue {who.sheet.fatigue} → {who.sheet.fatigue - 1}", None)
        for who in company(form)
        if who.sheet.fatigue
    ]
    return time_preview(form, first_night(form), "Removes 1 Fatigue", rows)


def _rest(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    between_fights(play)
    play.log("A night’s rest", "heading")
    pass_time(play, first_night(form))
    steps = int(form.text("health"))
    for who in company(form):
        supplies.restore(play, who, "day")
        if who.sheet.fatigue:
            who.sheet.fatigue -= 1
            play.log(f"{who.label}: Fatigue is now {who.sheet.fatigue}", "good")
        if steps and who.sheet.health.steps_lost:
            harm.heal(play, who, steps)


def _repair_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    options = [Option("armor", "Armor"), Option("cybernetic", "Cybernetics")]
    yield Field("what", "Mend", "many", options, default=["armor", "cybernetic"])
    worn = [who for who in company(form) if who.sheet.armor.steps_lost or who.sheet.cybernetic.steps_lost]
    people = [Option(str(who.id), who.label) for who in worn]
    yield Field("whose", "Whose", "many", people, default=[one.key for one in people])


def _repair(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    if not form.many("whose") or not form.many("what"):
        raise Refusal("There is nothing to mend.")
    for who in [play.scene.who(int(key)) for key in form.many("whose")]:
        for name, pool in (("armor", who.sheet.armor), ("cybernetic", who.sheet.cybernetic)):
            if name in form.many("what") and pool.steps_lost:
                pool.current = pool.maximum
                play.log(f"{who.label}: {name.capitalize()} is back to {pool}", "good")


DOWNTIME: tuple[Procedure[Sheet], ...] = (
    Procedure(
        key="rest",
        title="Night’s rest",
        place="party",
        fields=_rest_fields,
        preview=_rest_preview,
        run=_rest,
        button="Rest",
        words=("sleep", "camp", "fatigue"),
    ),
    PASS_TIME,
    Procedure(
        key="repair", title="Repairs", place="party", fields=_repair_fields, run=_repair, button="Mend"
    ),
)
