"""Wading and swimming."""

from collections.abc import Iterator

from judgescreen.core import conditions
from judgescreen.core.combatant import Combatant, Condition
from judgescreen.core.forms import Field, Option, Preview, Procedure, Setup
from judgescreen.core.hooks import ATHLETICS, Check, preview_of
from judgescreen.core.play import Play, Stage
from judgescreen.core.ruleset import Upkeep
from judgescreen.hazards import breath
from judgescreen.hazards.common import DIFFICULTIES, exposed, table

SWIMMING, WADING = "swimming", "wading"


def stroke(stage: Stage, who: Combatant, current: int) -> Check:
    """`current` is the water's steps of difficulty, which add to the armor's."""
    armor = table("swimming").row(stage.rules.hooks.swimming_armor(who)).cells[1]
    step = min(DIFFICULTIES.index(armor) + current, len(DIFFICULTIES) - 1)
    return Check(ATHLETICS, step, purpose="to swim")


def _pace(stage: Stage, who: Combatant, divisor: int, fraction: str) -> str:
    speed = stage.rules.hooks.speed(who)
    return f"{fraction} speed" + ("" if speed is None else f", {speed // divisor} ft")


def _wading_pace(stage: Stage, who: Combatant) -> str:
    return _pace(stage, who, 4, "¼")


def swim(play: Play, who: Combatant, current: int) -> None:
    conditions.cure(play, who, WADING)
    pace = _pace(play, who, 2, "½")
    swimming = who.condition(SWIMMING) or conditions.add_condition(
        play, who, Condition(key=SWIMMING, name="Swimming", effect=f"Athletics each round; {pace}")
    )
    swimming.numbers = {"current": current}
    if who.state == "up" and play.rules.hooks.check(play, who, stroke(play, who, current)).passed:
        breath.reach_air(play, who)
        play.log(f"{who.label} stays afloat: {pace}", "good")
    else:
        play.log(f"{who.label} sinks", "bad")
        breath.go_under(play, who)


def leave_water(play: Play, who: Combatant) -> None:
    breath.reach_air(play, who)
    conditions.cure(play, who, SWIMMING)
    conditions.cure(play, who, WADING)


def wade(play: Play, who: Combatant) -> None:
    leave_water(play, who)
    conditions.add_condition(play, who, Condition(key=WADING, name="Wading", effect=_wading_pace(play, who)))


def _fields(setup: Setup) -> Iterator[Field]:
    depths = [
        Option("swim", "Over their heads"),
        Option("wade", "Head-high or less"),
        Option("out", "Ashore"),
    ]
    yield Field("depth", "Water", options=depths)
    if setup.text("depth") == "swim":
        currents = [Option(str(int(row.cells[1])), row.cells[0]) for row in table("currents").rows]
        yield Field("current", "Current", options=currents)


def _preview(setup: Setup) -> Preview:
    stage, people, depth = setup.stage, exposed(setup), setup.text("depth")
    if depth == "out":
        return Preview("Out of the water", "no more checks")
    if depth == "wade":
        return Preview(
            "Wading", "no check", rows=[(who.label, _wading_pace(stage, who), None) for who in people]
        )
    checks = [(who, stroke(stage, who, int(setup.text("current")))) for who in people]
    odds = [(who, stage.rules.hooks.check_odds(stage, who, check)) for who, check in checks]
    title = stage.rules.hooks.name_check(checks[0][1]) if len(checks) == 1 else "Athletics"
    return preview_of(odds, title, "to stay afloat", "Armor and current add up · Failure: they sink")


def _run(play: Play, setup: Setup) -> None:
    for who in exposed(setup):
        if setup.text("depth") == "swim":
            swim(play, who, int(setup.text("current")))
        elif setup.text("depth") == "wade":
            wade(play, who)
        else:
            leave_water(play, who)


def _keep_swimming(play: Play, setup: Setup) -> None:
    for who in setup.targets:
        if swimming := who.condition(SWIMMING):
            swim(play, who, swimming.numbers.get("current", 0))


WATER: Procedure = Procedure(
    key="hazard-water",
    title="Water",
    place="hazards",
    fields=_fields,
    preview=_preview,
    run=_run,
    help="Wade or swim. In a fight, a swimmer is asked for Athletics again as each turn starts.",
    words=("swim", "wade", "river", "rapids", "current"),
)
STROKE: Procedure = Procedure(key="hazard-stroke", title="Swimming", place="reminder", run=_keep_swimming)


class WaterUpkeep(Upkeep):
    def turn_starts(self, play: Play, who: Combatant) -> None:
        if who.conditions and who.has(SWIMMING):
            if who.state == "up":
                STROKE.falls_due(play, who, STROKE.title)
            elif not breath.is_under(play, who):
                breath.go_under(play, who)

    def time_passed(self, play: Play, seconds: int) -> None:
        """Whoever kept their head above water has reached the bank by now."""
        for who in play.scene.fighters if not play.fight.round else ():
            if who.conditions and not breath.is_under(play, who):
                leave_water(play, who)

    def fight_ends(self, play: Play) -> None:
        for who in play.scene.fighters:
            conditions.cure(play, who, SWIMMING)
