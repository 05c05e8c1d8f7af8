"""The time between fights: who shares it, and passing it in a game with no rules of its own for that."""

from collections.abc import Iterator, Sequence
from typing import Any

from judgescreen.core.engine.play import World
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.model.clock import DAY, HOUR, MINUTE, span, time_of_day
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.errors import Refusal

NIGHT = 8 * HOUR
MORNING = 6 * HOUR
WAKING = Field(
    "waking",
    "Sleep",
    options=(
        Option("morning", "Until morning", "Until 06:00, and at least 8 hours"),
        Option("hours", "8 hours"),
    ),
)
_UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}


def company(form: FilledForm[S]) -> list[Combatant[S]]:
    """The living characters who are present, in marching order, and then their allies."""
    scene = form.world.scene
    allies = [who for who in scene.fighters if who.friendly and not who.pc]
    return [who for who in scene.characters + allies if not who.absent and who.state != "dead"]


def first_night(form: FilledForm[S]) -> int:
    """The seconds from now until they wake, as the form's `WAKING` field has it."""
    until_morning = DAY - (form.world.scene.clock - MORNING) % DAY
    return max(until_morning, NIGHT) if form.text("waking") == "morning" else NIGHT


def _dangers(form: FilledForm[S]) -> str:
    """A warning of the clocks that would run out, and of damage that would go unrolled."""
    urgent = [
        f"{who.label} ({one.name})"
        for who in company(form)
        for one in who.conditions
        if one.clock or one.damage
    ]
    return f"See first to {', '.join(urgent)}." if urgent else ""


def between_fights(world: World[S]) -> None:
    if world.fight.round:
        raise Refusal("End or pause the fight first.")


def time_preview(
    form: FilledForm[S], seconds: int, sources: str = "", rows: Sequence[tuple[str, str, float | None]] = ()
) -> Preview:
    between_fights(form.world)
    until = f"until {time_of_day(form.world.scene.clock + seconds)}"
    return Preview(span(seconds), until, sources, warning=_dangers(form), rows=rows)


def _fields(form: FilledForm[S]) -> Iterator[Field]:
    yield Field("amount", "How long", "number", default=10, low=1)
    yield Field("unit", "Unit", options=[Option(unit, unit.capitalize()) for unit in _UNITS], beside=True)


def _seconds(form: FilledForm[S]) -> int:
    between_fights(form.world)
    return form.number("amount") * _UNITS[form.text("unit")]


PASS_TIME: Procedure[Any] = Procedure(
    key="pass-time",
    title="Pass time",
    place="party",
    fields=_fields,
    preview=lambda form: time_preview(form, _seconds(form)),
    run=lambda play, form: pass_time(play, _seconds(form)),
    button="Pass time",
    words=("wait", "travel", "clock"),
)
