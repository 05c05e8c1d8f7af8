"""Wading and swimming."""

from collections.abc import Iterator

from msgspec.structs import replace

from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.hazard_adapter import ATHLETICS, SkillCheck, preview_of
from judgescreen.core.engine.play import Play, Upkeep, World
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight import conditions
from judgescreen.core.model.combatant import Combatant, Condition
from judgescreen.core.model.shipped_tables import NamedRow
from judgescreen.hazards import breath
from judgescreen.hazards.common import DIFFICULTIES, exposed, hazard_table

SWIMMING, WADING = "swimming", "wading"


class _Burden(NamedRow, frozen=True, kw_only=True):
    step: int


class _Current(NamedRow, frozen=True, kw_only=True):
    steps: int


_ARMOR = hazard_table("swimming", _Burden)
_CURRENTS = hazard_table("currents", _Current)


def stroke(world: World, who: Combatant, current: int) -> SkillCheck:
    """`current` is the water's steps of difficulty, which add to the armor's."""
    armor = _ARMOR[adapter_of(world).swimming_armor(who)]
    step = min(armor.step + current, len(DIFFICULTIES) - 1)
    return SkillCheck(ATHLETICS, step, purpose="to swim")


def _wading() -> Condition:
    return Condition(key=WADING, name="Wading", effect="¼ speed", speed_divisor=4)


def _wading_pace(world: World, who: Combatant) -> str:
    return f"¼ speed, {adapter_of(world).speed(replace(who, conditions=[*who.conditions, _wading()]))} ft"


def swim(play: Play, who: Combatant, current: int) -> None:
    adapter = adapter_of(play)
    conditions.cure(play, who, WADING)
    if not (swimming := who.condition(SWIMMING)):
        effect = "Athletics each round; ½ speed"
        swimming = Condition(key=SWIMMING, name="Swimming", effect=effect, speed_divisor=2)
        conditions.add_condition(play, who, swimming)
    swimming.numbers = {"current": current}
    if not play.rules.helpless(who) and adapter.check(play, who, stroke(play, who, current)).passed:
        breath.reach_air(play, who)
        play.log(f"{who.label} stays afloat: ½ speed, {adapter.speed(who)} ft", "good")
    else:
        play.log(f"{who.label} sinks", "bad")
        breath.go_under(play, who)


def leave_water(play: Play, who: Combatant) -> None:
    breath.reach_air(play, who)
    conditions.cure(play, who, SWIMMING)
    conditions.cure(play, who, WADING)


def wade(play: Play, who: Combatant) -> None:
    leave_water(play, who)
    conditions.add_condition(play, who, _wading())
    play.log(f"{who.label} wades at {adapter_of(play).speed(who)} ft")


def _fields(form: FilledForm) -> Iterator[Field]:
    depths = [
        Option("swim", "Over their heads"),
        Option("wade", "Head-high or less"),
        Option("out", "Ashore"),
    ]
    yield Field("depth", "Water", options=depths)
    if form.text("depth") == "swim":
        currents = [Option(str(row.steps), row.name) for row in _CURRENTS.values()]
        yield Field("current", "Current", options=currents)


def _preview(form: FilledForm) -> Preview:
    world, people, depth = form.world, exposed(form), form.text("depth")
    if depth == "out":
        return Preview("Out of the water", "no more checks")
    if depth == "wade":
        return Preview(
            "Wading", "no check", rows=[(who.label, _wading_pace(world, who), None) for who in people]
        )
    checks = [(who, stroke(world, who, int(form.text("current")))) for who in people]
    odds = [(who, adapter_of(world).check_odds(world, who, check)) for who, check in checks]
    title = adapter_of(world).name_check(checks[0][1]) if len(checks) == 1 else "Athletics"
    return preview_of(odds, title, "to stay afloat", "Armor and current add up · Failure: they sink")


def _run(play: Play, form: FilledForm) -> None:
    for who in exposed(form):
        if form.text("depth") == "swim":
            swim(play, who, int(form.text("current")))
        elif form.text("depth") == "wade":
            wade(play, who)
        else:
            leave_water(play, who)


def _keep_swimming(play: Play, form: FilledForm) -> None:
    for who in form.targets:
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
            if not play.rules.helpless(who):
                # Unanswered, it lapses with its round, and so never stands in front of a check for air.
                STROKE.falls_due(play, who, STROKE.title, last_round=play.fight.round)
            elif not breath.is_under(play, who):
                breath.go_under(play, who)

    def condition_ends(self, play: Play, who: Combatant, condition: Condition, expired: bool) -> None:
        if condition.key == SWIMMING:
            play.scene.drop_reminders(STROKE.key, who.id)

    def state_changed(self, play: Play, who: Combatant) -> None:
        if who.conditions and who.state != "up" and who.has(SWIMMING):
            play.scene.drop_reminders(STROKE.key, who.id)
        if who.conditions and who.state == "dead":
            who.conditions = [one for one in who.conditions if one.key not in (SWIMMING, WADING)]

    def time_runs(self, play: Play, who: Combatant, left: int) -> bool:
        """Given more than a round, whoever has their head above water reaches the bank."""
        swimming, under = who.condition(SWIMMING), breath.is_under(play, who)
        if swimming and play.rules.helpless(who):
            if not under:
                breath.go_under(play, who)
        elif left > play.rules.round_seconds and not under:
            leave_water(play, who)
        elif swimming:
            swim(play, who, swimming.numbers.get("current", 0))
        return who.has(SWIMMING)

    def fight_ends(self, play: Play) -> None:
        for who in play.scene.fighters:
            conditions.cure(play, who, SWIMMING)
            conditions.cure(play, who, WADING)
