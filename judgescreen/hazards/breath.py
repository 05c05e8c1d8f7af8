"""Holding one's breath, running out of air, and drowning: in water or in anything else."""

from collections.abc import Iterator, Sequence

from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.hazard_adapter import STAMINA, SkillCheck, preview_of
from judgescreen.core.engine.play import Play, Upkeep, World
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight import conditions
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.fight.states import change_state
from judgescreen.core.model.combatant import Combatant, Condition, Duration
from judgescreen.core.model.words import plural
from judgescreen.errors import Refusal
from judgescreen.hazards.common import exposed

HOLDING, AIRLESS, DYING = "holding-breath", "out-of-air", "last-breath"
BASE_ROUNDS = 6
STAYING_AWAKE = SkillCheck(STAMINA, 1, purpose="to stay conscious")
PLACES = {
    "Water": "Under water",
    "Quicksand": "Under quicksand",
    "Dust": "In choking dust",
    "Grain": "Buried in grain",
    "A beast’s belly": "In a beast’s belly",
}


def breath_rounds(world: World, who: Combatant) -> int:
    return max(BASE_ROUNDS + adapter_of(world).endurance_bonus(who), 1)


def is_under(world: World, who: Combatant) -> bool:
    return any(map(who.has, (HOLDING, AIRLESS, DYING, adapter_of(world).own_drowning)))


def go_under(play: Play, who: Combatant, place: str = "Water") -> None:
    """A clock that is already running is not wound back. The unconscious hold no breath."""
    if is_under(play, who):
        play.log(f"{who.label} is still without air")
    elif who.state == "down":
        _run_out_of_air(play, who)
    else:
        duration = Duration("round_ends", breath_rounds(play, who))
        holding = Condition(
            key=HOLDING,
            name="Holding breath",
            effect=PLACES[place],
            duration=duration,
            danger=True,
            clock="runs out of air",
        )
        conditions.add_condition(play, who, holding)


def reach_air(play: Play, who: Combatant) -> None:
    if is_under(play, who):
        play.log(f"{who.label} can breathe again", "good")
        for key in (HOLDING, AIRLESS, DYING, adapter_of(play).own_drowning):
            conditions.cure(play, who, key)


def _run_out_of_air(play: Play, who: Combatant) -> None:
    if own := adapter_of(play).own_drowning:
        conditions.inflict(play, who, own)
        return
    airless = Condition(
        key=AIRLESS,
        name="Out of air",
        effect="Moderate Resistance (Stamina) as each round ends",
        danger=True,
        clock="passes out on a failed check",
    )
    conditions.add_condition(play, who, airless)


def _gasp(play: Play, who: Combatant, rounds_left: int) -> None:
    """The check as a round without air ends. `rounds_left` counts that round too, if it has yet to tick."""
    if not who.has(AIRLESS) or (
        who.state == "up" and adapter_of(play).check(play, who, STAYING_AWAKE).passed
    ):
        return
    conditions.cure(play, who, AIRLESS)
    dying = Condition(
        key=DYING,
        name="Drowning",
        effect="Unconscious; dies unless rescued",
        duration=Duration("round_ends", rounds_left),
        danger=True,
        clock="drowns",
        numbers={"was_up": int(who.state == "up")},
    )
    change_state(play, who, "down")
    conditions.add_condition(play, who, dying)


def _gasp_fields(form: FilledForm) -> Iterator[Field]:
    yield Field("round", "Round", "number", low=0, high=1_000_000)


def _gasp_when_due(play: Play, form: FilledForm) -> None:
    # Real dice are answered after the round has turned, and the app's before: both die a round later.
    yet_to_tick = play.fight.rounds_ended < form.number("round")
    for who in form.targets:
        _gasp(play, who, 2 if yet_to_tick else 1)


def _fields(form: FilledForm) -> Iterator[Field]:
    world = form.world
    under = any(is_under(world, who) for who in form.targets)
    options = [Option("under", "Goes under"), Option("air", "Rescued, or reaches air")]
    if under and not world.fight.round:
        options.insert(0, Option("round", "A round passes"))
    yield Field("event", "What", options=options, default="air" if under and world.fight.round else None)
    if form.text("event") == "under":
        yield Field("place", "In", options=[Option(place, place) for place in PLACES])


def _preview(form: FilledForm) -> Preview:
    world, people, event = form.world, exposed(form), form.text("event")
    if event == "air":
        return Preview("Air again", "the clock stops, and the drowning come round")
    if event == "round":
        adapter = adapter_of(world)
        odds = [(who, adapter.check_odds(world, who, STAYING_AWAKE)) for who in people if who.has(AIRLESS)]
        return preview_of(odds, "Moderate Stamina", "to stay conscious") if odds else Preview("One round")
    rows = [(who.label, plural(breath_rounds(world, who), "round"), None) for who in people]
    sources = f"{BASE_ROUNDS} + Endurance Bonus"
    return (
        Preview(rows[0][1], "of air", sources) if len(rows) == 1 else Preview("Air", "", sources, rows=rows)
    )


def _run(play: Play, form: FilledForm) -> None:
    people, event = exposed(form), form.text("event")
    if event == "round":
        pass_time(play, play.rules.round_seconds)
    elif event == "air":
        if not any(is_under(play, who) for who in people):
            raise Refusal("Nobody selected is short of air.")
        for who in people:
            reach_air(play, who)
    else:
        for who in people:
            go_under(play, who, form.text("place"))


BREATH: Procedure = Procedure(
    key="hazard-breath",
    title="Breath",
    place="hazards",
    fields=_fields,
    preview=_preview,
    run=_run,
    button="Apply",
    help="Start or stop the breath clock.",
    words=("drowning", "suffocation", "quicksand", "swallowed", "rescue", "dust", "grain"),
)
GASP: Procedure = Procedure(
    key="hazard-gasp", title="Out of air", place="reminder", fields=_gasp_fields, run=_gasp_when_due
)
PROCEDURES = (BREATH, GASP)


class BreathUpkeep(Upkeep):
    def round_ends(self, play: Play) -> None:
        for who in play.scene.fighters:
            if who.conditions and who.has(AIRLESS) and not who.out:
                if who.state == "up":
                    GASP.falls_due(play, who, GASP.title, round=play.fight.round)
                else:
                    _gasp(play, who, 2)

    def condition_ends(self, play: Play, who: Combatant, condition: Condition, expired: bool) -> None:
        if who.state == "dead":
            return
        if condition.key == AIRLESS:
            play.scene.drop_reminders(GASP.key, who.id)
        elif condition.key == HOLDING and expired:
            _run_out_of_air(play, who)
        elif condition.key == DYING and expired:
            play.log(f"{who.label} has drowned", "bad")
            change_state(play, who, "dead")
        elif condition.key == DYING:
            unhurt = condition.numbers.get("was_up") and play.rules.vitals(who.sheet).current > 0
            if unhurt and who.state == "down":
                who.state = "up"
                play.log(f"{who.label} comes round", "good")
                play.moment("rescue", who)

    def may_leave(self, play: Play, people: Sequence[Combatant]) -> bool:
        for who in people:
            if who.friendly and not who.out and any(map(who.has, (HOLDING, AIRLESS, DYING))):
                if play.choose(f"{who.label} is still without air", ("Rescued", "Play on")) == "Play on":
                    return False
                reach_air(play, who)
        return True

    def time_runs(self, play: Play, who: Combatant, left: int) -> bool:
        _gasp(play, who, 2)
        own = who.condition(adapter_of(play).own_drowning)
        if own and not own.duration.timed:
            adapter_of(play).drown(play, who)
            return True
        return any(map(who.has, (HOLDING, AIRLESS, DYING)))
