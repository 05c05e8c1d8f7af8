"""Conditions that hurt each round, rest, repairs and passing time."""

from collections.abc import Iterator

from judgescreen.core import fights
from judgescreen.core.clock import span, time_of_day
from judgescreen.core.downtime import NIGHT, PASS_TIME, between_fights, living_party
from judgescreen.core.forms import Field, Option, Preview, Procedure, Setup
from judgescreen.core.play import Play
from judgescreen.core.ruleset import ConditionKind
from judgescreen.core.tables import table_file
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.games.wasteland import wounds
from judgescreen.games.wasteland.sheet import LADDER, MAX_WOUNDS, Sheet, Survivor

CONDITIONS = {
    row.key: ConditionKind(
        key=row.key,
        name=row.cells[0],
        effect=row.cells[1],
        damage=row.cells[2],
        danger=bool(row.cells[2]),
        asks=("damage", "penalty", "defence_loss"),
    )
    for row in table_file("wasteland", "combat")["wasteland-conditions"].rows
}


def _suffer(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    for who in setup.targets:
        for condition in [condition for condition in who.conditions if condition.damage]:
            rolled = play.roll(parse(condition.damage), f"Wounds from {condition.name}").total
            count = min(max(rolled, 0), MAX_WOUNDS)
            play.log(f"Wounds to {who.label} from {condition.name}: {count}", "bad")
            wounds.take_wounds(play, who, count)


ONGOING: Procedure[Sheet] = Procedure(key="ongoing", title="Ongoing wounds", place="reminder", run=_suffer)


def turn_starts(play: Play[Sheet], who: Survivor) -> None:
    if who.sheet.health.current and any(condition.damage for condition in who.conditions):
        ONGOING.falls_due(play, who, ONGOING.title)


def _rest_fields(setup: Setup[Sheet]) -> Iterator[Field]:
    options = [Option("1", "One step"), Option("0", "None"), Option(str(len(LADDER)), "All of it")]
    yield Field("health", "Health back", options=options)


def _rest_preview(setup: Setup[Sheet]) -> Preview:
    between_fights(setup.stage)
    rows = [
        (who.label, f"Fatigue {who.sheet.fatigue} → {who.sheet.fatigue - 1}", None)
        for who in living_party(setup)
        if who.sheet.fatigue
    ]
    until = time_of_day(setup.stage.scene.clock + NIGHT)
    return Preview(span(NIGHT), f"until {until}", "Removes 1 Fatigue", rows=rows)


def _rest(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    between_fights(play)
    play.log("A night’s rest", "heading")
    fights.pass_time(play, NIGHT)
    steps = int(setup.text("health"))
    for who in living_party(setup):
        if who.sheet.fatigue:
            who.sheet.fatigue -= 1
            play.log(f"{who.label}: Fatigue is now {who.sheet.fatigue}", "good")
        if steps and who.sheet.health.steps_lost:
            wounds.heal(play, who, steps)


def _repair_fields(setup: Setup[Sheet]) -> Iterator[Field]:
    options = [Option("armor", "Armor"), Option("cybernetic", "Cybernetics")]
    yield Field("what", "Mend", "many", options, default=["armor", "cybernetic"])
    worn = [
        who for who in living_party(setup) if who.sheet.armor.steps_lost or who.sheet.cybernetic.steps_lost
    ]
    people = [Option(str(who.id), who.label) for who in worn]
    yield Field("whose", "Whose", "many", people, default=[one.key for one in people])


def _repair(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    if not setup.many("whose") or not setup.many("what"):
        raise Refusal("There is nothing to mend.")
    for who in [play.scene.who(int(key)) for key in setup.many("whose")]:
        for name, pool in (("armor", who.sheet.armor), ("cybernetic", who.sheet.cybernetic)):
            if name in setup.many("what") and pool.steps_lost:
                pool.current = pool.maximum
                play.log(f"{who.label}: {name.capitalize()} is back to {pool}", "good")


PROCEDURES: tuple[Procedure[Sheet], ...] = (
    ONGOING,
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
