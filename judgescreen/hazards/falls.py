"""Falls: an Athletics check to land safely, or a wound for every 10 feet."""

from collections.abc import Iterator

from judgescreen.core.combatant import Combatant
from judgescreen.core.forms import Field, Option, Preview, Procedure, Setup
from judgescreen.core.hooks import ATHLETICS, Check, preview_of
from judgescreen.core.play import Play
from judgescreen.core.traps import MAX_FEET
from judgescreen.hazards.common import DIFFICULTIES, exposed, table


def landing(feet: int) -> Check | None:
    """The check that avoids all harm, if the fall is short enough for one."""
    for row in table("falls").rows:
        if row.key == str(feet // 10 * 10):
            return Check(ATHLETICS, DIFFICULTIES.index(row.cells[1]), purpose="to land safely")
    return None


def fall(play: Play, who: Combatant, feet: int, braced: bool = True) -> None:
    hooks = play.rules.hooks
    if not hooks.own_falling:
        play.log(f"{who.label} falls {feet} ft")
        check = landing(feet) if braced and who.state == "up" else None
        if feet < 10 or (check and hooks.check(play, who, check).passed):
            play.log(f"{who.label} lands safely", "good")
            return
    if feet >= 10:
        hooks.fall(play, who, feet)


def _fields(setup: Setup) -> Iterator[Field]:
    yield Field("feet", "Feet", "number", default=10, low=0, high=MAX_FEET)
    if landing(setup.number("feet")):
        options = [Option("athletics", "Athletics check"), Option("none", "No check")]
        yield Field("landing", "Landing", options=options, beside=True)


def _preview(setup: Setup) -> Preview:
    victims, feet = exposed(setup), setup.number("feet")
    hooks = setup.stage.rules.hooks
    check, wounds = landing(feet), hooks.name_wounds(feet // 10)
    if feet < 10:
        return Preview("No harm", "from less than 10 ft")
    conscious = [who for who in victims if who.state == "up"]
    if check is None or setup.text("landing") == "none" or not conscious:
        return Preview(wounds, "with no check to avoid it", "Armor does not help")
    odds = [(who, hooks.check_odds(setup.stage, who, check)) for who in conscious]
    return preview_of(odds, hooks.name_check(check), "to land safely", f"Failure: {wounds}")


def _run(play: Play, setup: Setup) -> None:
    for who in exposed(setup):
        fall(play, who, setup.number("feet"), braced=setup.text("landing") != "none")


FALL: Procedure = Procedure(
    key="hazard-fall",
    title="Fall",
    place="hazards",
    fields=_fields,
    preview=_preview,
    run=_run,
    help="A wound for every whole 10 feet. Up to 60 feet, Athletics avoids them all.",
    words=("falling", "climb", "ledge", "drop"),
)
