"""Falls: an Athletics check to land safely, or a wound for every 10 feet."""

from collections.abc import Iterator

from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.hazard_adapter import ATHLETICS, SkillCheck, preview_of
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.shipped_tables import NamedRow
from judgescreen.core.model.traps import MAX_FEET
from judgescreen.hazards.common import exposed, hazard_table


class _Height(NamedRow, frozen=True, kw_only=True):
    feet: int
    step: int


_HEIGHTS = hazard_table("falls", _Height)
_HIGHEST = max(height.feet for height in _HEIGHTS.values())


def landing(feet: int) -> SkillCheck | None:
    """The check that avoids all harm, if the fall is short enough for one."""
    for height in _HEIGHTS.values():
        if height.feet == feet // 10 * 10 and feet <= _HIGHEST:
            return SkillCheck(ATHLETICS, height.step, purpose="to land safely")
    return None


def fall(play: Play, who: Combatant, feet: int, braced: bool = True) -> None:
    adapter = adapter_of(play)
    if not adapter.own_falling:
        play.log(f"{who.label} falls {feet} ft")
        check = landing(feet) if braced and not play.rules.helpless(who) else None
        if feet < 10 or (check and adapter.check(play, who, check).passed):
            play.log(f"{who.label} lands safely", "good")
            return
    if feet >= 10:
        adapter.fall(play, who, feet)


def _fields(form: FilledForm) -> Iterator[Field]:
    yield Field("feet", "Feet", "number", default=10, low=0, high=MAX_FEET)
    if landing(form.number("feet")):
        options = [Option("athletics", "Athletics check"), Option("none", "No check")]
        yield Field("landing", "Landing", options=options, beside=True)


def _preview(form: FilledForm) -> Preview:
    victims, feet = exposed(form), form.number("feet")
    adapter = adapter_of(form.world)
    check, wounds = landing(feet), adapter.name_wounds(feet // 10)
    if feet < 10:
        return Preview("No harm", "from less than 10 ft")
    able = [who for who in victims if not form.world.rules.helpless(who)]
    if check is None or form.text("landing") == "none" or not able:
        return Preview(wounds, "with no check to avoid it", "Armor does not help")
    odds = [(who, adapter.check_odds(form.world, who, check)) for who in able]
    return preview_of(odds, adapter.name_check(check), "to land safely", f"Failure: {wounds}")


def _run(play: Play, form: FilledForm) -> None:
    for who in exposed(form):
        fall(play, who, form.number("feet"), braced=form.text("landing") != "none")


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
