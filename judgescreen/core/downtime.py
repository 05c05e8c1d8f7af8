"""The time between fights, for any game that has no rules of its own for it."""

from collections.abc import Iterator

from judgescreen.core import fights
from judgescreen.core.clock import DAY, HOUR, MINUTE, span, time_of_day
from judgescreen.core.combatant import Combatant, S
from judgescreen.core.forms import Field, Option, Preview, Procedure, Setup
from judgescreen.core.play import Stage
from judgescreen.errors import Refusal

NIGHT = 8 * HOUR
_UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}


def living_party(setup: Setup[S]) -> list[Combatant[S]]:
    present = setup.targets or [who for who in setup.stage.scene.characters if not who.absent]
    return [who for who in present if who.state != "dead"]


def between_fights(stage: Stage) -> None:
    if stage.fight.round:
        raise Refusal("End the fight first.")


def _fields(setup: Setup) -> Iterator[Field]:
    yield Field("amount", "How long", "number", default=10, low=1)
    yield Field("unit", "Unit", options=[Option(unit, unit.capitalize()) for unit in _UNITS], beside=True)


def _seconds(setup: Setup) -> int:
    between_fights(setup.stage)
    return setup.number("amount") * _UNITS[setup.text("unit")]


def _preview(setup: Setup) -> Preview:
    seconds = _seconds(setup)
    return Preview(span(seconds), f"until {time_of_day(setup.stage.scene.clock + seconds)}")


PASS_TIME: Procedure = Procedure(
    key="pass-time",
    title="Pass time",
    place="party",
    fields=_fields,
    preview=_preview,
    run=lambda play, setup: fights.pass_time(play, _seconds(setup)),
    button="Pass time",
    words=("wait", "travel", "clock"),
)
