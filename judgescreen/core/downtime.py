"""The time between fights: who shares it, and passing it in a game with no rules of its own for that."""

from collections.abc import Iterator, Sequence

from judgescreen.core import fights
from judgescreen.core.clock import DAY, HOUR, MINUTE, span, time_of_day
from judgescreen.core.combatant import Combatant, S
from judgescreen.core.forms import Field, Option, Preview, Procedure, Setup
from judgescreen.core.play import Stage
from judgescreen.errors import Refusal

NIGHT = 8 * HOUR
_UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}


def company(setup: Setup[S]) -> list[Combatant[S]]:
    """The living characters who are present, in marching order, and then their allies."""
    scene = setup.stage.scene
    allies = [who for who in scene.fighters if who.friendly and not who.pc]
    return [who for who in scene.characters + allies if not who.absent and who.state != "dead"]


def _dangers(setup: Setup) -> str:
    """A warning of the clocks that would run out, and of damage that would go unrolled."""
    urgent = [
        f"{who.label} ({one.name})"
        for who in company(setup)
        for one in who.conditions
        if one.clock or one.damage
    ]
    return f"See first to {', '.join(urgent)}." if urgent else ""


def between_fights(stage: Stage) -> None:
    if stage.fight.round:
        raise Refusal("End or pause the fight first.")


def time_preview(
    setup: Setup, seconds: int, sources: str = "", rows: Sequence[tuple[str, str, float | None]] = ()
) -> Preview:
    between_fights(setup.stage)
    until = f"until {time_of_day(setup.stage.scene.clock + seconds)}"
    return Preview(span(seconds), until, sources, warning=_dangers(setup), rows=rows)


def _fields(setup: Setup) -> Iterator[Field]:
    yield Field("amount", "How long", "number", default=10, low=1)
    yield Field("unit", "Unit", options=[Option(unit, unit.capitalize()) for unit in _UNITS], beside=True)


def _seconds(setup: Setup) -> int:
    between_fights(setup.stage)
    return setup.number("amount") * _UNITS[setup.text("unit")]


PASS_TIME: Procedure = Procedure(
    key="pass-time",
    title="Pass time",
    place="party",
    fields=_fields,
    preview=lambda setup: time_preview(setup, _seconds(setup)),
    run=lambda play, setup: fights.pass_time(play, _seconds(setup)),
    button="Pass time",
    words=("wait", "travel", "clock"),
)
