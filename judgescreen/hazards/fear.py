"""Fear and Intimidation."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.hazard_adapter import Outcome, preview_of
from judgescreen.core.engine.play import Play, Upkeep
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight import conditions
from judgescreen.core.fight.joining import MAX_NAME, roll_call
from judgescreen.core.model.clock import TURN, time_of_day
from judgescreen.core.model.combatant import Combatant, Condition, Duration, Request
from judgescreen.core.model.scene import Reminder
from judgescreen.core.model.shipped_tables import NamedRow
from judgescreen.dice import signed
from judgescreen.errors import Refusal
from judgescreen.hazards.common import TRAININGS, exposed, hazard_table, ladder

AFRAID = "afraid"
_OTHER = "other"
_SHOWN = 4


class _Fright(NamedRow, frozen=True, kw_only=True):
    effect: str
    modifier: int = 0
    rounds: int | None = None
    """Left out for the whole fight."""


_FRIGHTS = hazard_table("fear", _Fright)


class Source(NamedTuple):
    """Namesakes are one source: whoever has faced down one cinder dog has faced them all."""

    name: str
    rating: int
    who: Combatant | None = None

    @property
    def immunity(self) -> str:
        return f"Fear of {self.name}"


def _is_immunity_to(sources: Sequence[Source], immunity: str) -> bool:
    return any(source.immunity.casefold() == immunity.casefold() for source in sources)


def worst_for(who: Combatant, sources: Sequence[Source]) -> Source | None:
    immunities = {immunity.casefold() for immunity in who.immunities}
    feared = [source for source in sources if source.immunity.casefold() not in immunities]
    return max(feared, key=lambda source: source.rating, default=None)


def face(play: Play, who: Combatant, sources: Sequence[Source]) -> None:
    source = worst_for(who, sources)
    if source is None or play.rules.immune_to(who, "fear"):
        play.log(f"{who.label} is immune to this fear")
        return
    outcome = adapter_of(play).fear_check(play, who, source.rating, source.who)
    if outcome is Outcome.CRITICAL_SUCCESS:
        who.immunities.append(source.immunity)
        play.log(f"{who.label} will never fear {source.name} again", "good")
        conditions.cure(play, who, AFRAID)
        return
    fright = _FRIGHTS[outcome.name.lower()]
    duration = Duration("rounds", fright.rounds) if fright.rounds else Duration("fight")
    old = who.condition(AFRAID)
    if old and (old.duration.kind == "fight" or 0 < duration.count < old.duration.count):
        play.log(f"{who.label} is still {old.name.lower()}")
        return
    effect = f"{signed(fright.modifier)} to all actions"
    condition = Condition(
        key=AFRAID, name=fright.effect, effect=effect, duration=duration, penalty=-fright.modifier
    )
    condition.numbers = {"since": play.scene.clock}
    conditions.add_condition(play, who, condition)


def _present(form: FilledForm) -> dict[str, Combatant]:
    """The most frightening of each name among the selection's opponents, by field key."""
    rating = adapter_of(form.world).fear_rating
    foes = [
        who
        for who in form.world.scene.fighters
        if who.state == "up" and who not in form.targets and any(map(who.opposes, form.targets))
    ]
    return {f"of {who.name}": who for who in sorted(foes, key=lambda who: rating(who) or 0)}


def _fields(form: FilledForm) -> Iterator[Field]:
    present, rating = _present(form), adapter_of(form.world).fear_rating
    options = [
        Option(key, who.name, rare=index >= _SHOWN)
        for index, (key, who) in enumerate(reversed(present.items()))
    ]
    seen = [key for key, who in present.items() if rating(who) is not None and not who.hidden]
    yield Field("sources", "Source", "many", [*options, Option(_OTHER, "Something else")], seen or [_OTHER])
    for key in form.many("sources"):
        if key == _OTHER:
            yield Field("name", "Called", "text", hint="Named, so that immunity is remembered")
            yield Field("rating", "Fear Rating", options=ladder(TRAININGS), default="1")
        elif rating(present[key]) is None:
            yield Field(f"rating {key}", present[key].name, options=ladder(TRAININGS))
    sources = _sources(form) if form.many("sources") else []
    if any(_is_immunity_to(sources, one) for who in form.targets for one in who.immunities):
        yield Field("immunity", "Immunity", options=[Option("holds", "Holds"), Option("lost", "Is lost")])


def _sources(form: FilledForm) -> list[Source]:
    present, sources = _present(form), []
    for key in form.many("sources"):
        if key == _OTHER:
            # An unnamed horror must not grant immunity to every later unnamed one.
            unnamed = f"the horror of {time_of_day(form.world.scene.clock)}"
            name = " ".join(form.text("name").split())[:MAX_NAME] or unnamed
            sources.append(Source(name, int(form.text("rating"))))
        else:
            who = present[key]
            rating = adapter_of(form.world).fear_rating(who)
            sources.append(
                Source(who.name, int(form.text(f"rating {key}")) if rating is None else rating, who)
            )
    if not sources:
        raise Refusal("Pick what they are afraid of.")
    return sources


def _witnesses(form: FilledForm) -> list[Combatant]:
    conscious = [who for who in exposed(form) if who.state == "up"]
    if not conscious:
        raise Refusal("Nobody selected is conscious.")
    return conscious


def _preview(form: FilledForm) -> Preview:
    world, witnesses, sources = form.world, _witnesses(form), _sources(form)
    worst, lost = max(sources, key=lambda source: source.rating), form.text("immunity") == "lost"
    faced = [(who, worst if lost else worst_for(who, sources)) for who in witnesses]
    odds = [(who, adapter_of(world).fear_odds(world, who, one.rating, one.who)) for who, one in faced if one]
    immune = ", ".join(who.label for who, source in faced if source is None)
    if not odds:
        return Preview("No check", warning=f"Immune: {immune}")
    ratings = " or ".join(dict.fromkeys(TRAININGS[source.rating] for _, source in faced if source))
    preview = preview_of(odds, "Discipline", "to hold firm", f"Fear Rating {ratings}")
    return replace(preview, warning=f"Immune: {immune}") if immune else preview


def _run(play: Play, form: FilledForm) -> None:
    witnesses, sources = _witnesses(form), _sources(form)
    for who in witnesses:
        if form.text("immunity") == "lost":
            who.immunities = [one for one in who.immunities if not _is_immunity_to(sources, one)]
        face(play, who, sources)


FEAR: Procedure = Procedure(
    key="hazard-fear",
    title="Fear",
    place="hazards",
    fields=_fields,
    preview=_preview,
    run=_run,
    help="Discipline against the highest Fear Rating, or Intimidation, that they are not immune to.",
    words=("intimidation", "terror", "frightened", "horror"),
)


class FearUpkeep(Upkeep):
    def fight_starts(self, play: Play) -> None:
        self.people_appear(play, play.scene.fighters)

    def people_appear(self, play: Play, people: Sequence[Combatant]) -> None:
        """Offer the check once a fight for each frightening kind of foe, as the party first sees it."""
        if not play.narrates:
            return
        fight, adapter = play.fight, adapter_of(play)
        horrors = [
            who
            for who in people
            if who.side == "foe" and who.state == "up" and not who.hidden and who.id in fight.seats
            if adapter.frightens(who) and f"fear:{who.name}" not in fight.fired
        ]
        names = list(dict.fromkeys(who.name for who in horrors))
        fight.fired += [f"fear:{name}" for name in names]
        sources = [Source(name, 0) for name in names]
        party = [who for who in play.scene.fighters if who.friendly and who.state == "up"]
        if witnesses := tuple(who.id for who in party if worst_for(who, sources)):
            request = Request(FEAR.key, None, witnesses, {"sources": [f"of {name}" for name in names]})
            text = f"the party sees {roll_call(horrors)}"
            play.remind(Reminder(title="Fear due", text=text, button="Roll", request=request))

    def time_passed(self, play: Play) -> None:
        """Terror lasts for the fight. If none comes of it, it must not last through days of travel."""
        long_ago = play.scene.clock - TURN
        conditions.expire_where(
            play,
            lambda one: (
                one.key == AFRAID and not one.duration.timed and one.numbers.get("since", 0) <= long_ago
            ),
        )
