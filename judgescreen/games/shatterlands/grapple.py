"""Grappling, pinning and escape."""

from judgescreen.core.conditions import add_condition, cure
from judgescreen.core.forms import Field, Option, Preview, Procedure, Setup
from judgescreen.core.play import Modifier, Play, Stage
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import actions, charts, harm, rolls
from judgescreen.games.shatterlands.attack_plan import Tally, die_of
from judgescreen.games.shatterlands.rolls import Check
from judgescreen.games.shatterlands.sheet import Fighter, Sheet
from judgescreen.games.shatterlands.statuses import STATUSES


def size_field() -> Field:
    """The pick is the grappler's size bonus, or the target's as a negative number."""
    rows = [(row.key, int(row.cells[1])) for row in charts.chart("combat", "grappling").rows]
    larger = [Option(str(bonus), f"×{ratio} larger +{bonus}") for ratio, bonus in rows]
    smaller = [Option(str(-bonus), f"Target ×{ratio}", f"+{bonus} to the target") for ratio, bonus in rows]
    return Field("size", "Size", options=[Option("0", "Alike"), *larger, *smaller])


def _check(stage: Stage, who: Fighter, die: int, size: int) -> Check:
    sheet = who.sheet
    if sheet.level is None:
        might = Modifier(int(sheet.rank), "Hit Dice")
    else:
        might = max(Modifier(sheet.modifier(name), name.title()) for name in ("strength", "agility"))
    tally = Tally([Modifier(sheet.attack_bonus, "attack"), might, Modifier(max(size, 0), "size")], melee=True)
    tally.own_conditions(stage, who)
    return tally.check("Grapple", actions.action_die(who, die))


def _contest(setup: Setup[Sheet], other: Fighter, size: int) -> rolls.Contest:
    mine = _check(setup.stage, setup.actor, die_of(setup), size)
    return rolls.Contest(setup.actor, mine, other, _check(setup.stage, other, 0, -size))


def preview_grapple(setup: Setup[Sheet]) -> Preview:
    contest = _contest(setup, setup.target, int(setup.text("size") or 0))
    return contest.preview("to pin", actions.obstacle(setup.stage, setup.actor))


def grapple(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    who, target, size = setup.actor, setup.target, int(setup.text("size") or 0)
    if _contest(setup, target, size).roll(play) is who:
        pin = STATUSES["pinned"].condition()
        pin.source, pin.numbers = who.id, {"size": size}
        add_condition(play, target, pin)
        harm.disturb(play, target, harm.CONCENTRATION_DC, "is pinned")


def _escape_contest(setup: Setup[Sheet]) -> rolls.Contest:
    """Against whoever pinned them; or, where the Judge added the condition, against the selection."""
    pin = setup.actor.condition("pinned")
    if pin is None:
        raise Refusal(f"{setup.actor.label} is not pinned.")
    holder = setup.stage.scene.people.get(pin.source or 0) or setup.target
    if holder is setup.actor:
        raise Refusal(f"Select whoever holds {setup.actor.label}.")
    return _contest(setup, holder, -pin.numbers.get("size", 0))


def _escape(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    contest = _escape_contest(setup)
    if contest.second.state != "up" or contest.roll(play) is setup.actor:
        cure(play, setup.actor, "pinned")
    actions.spend(play, setup.actor)


ESCAPE = Procedure[Sheet](
    key="escape",
    title="Escape",
    place="turn",
    preview=lambda setup: _escape_contest(setup).preview("to break free"),
    run=_escape,
    offered=lambda stage, who: who is not None and who.has("pinned"),
    leads=True,
    help="An opposed grapple check, which costs the action.",
    words=("break free", "pinned", "grapple"),
)
