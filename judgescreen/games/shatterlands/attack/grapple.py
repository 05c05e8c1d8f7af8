"""Grappling, pinning and escape."""

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.fight.conditions import add_condition, end_condition
from judgescreen.core.model.combatant import Condition
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import actions, harm, rolls
from judgescreen.games.shatterlands.attack.planning import Adjustments, die_of
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS, is_helpless
from judgescreen.games.shatterlands.effects import save_against
from judgescreen.games.shatterlands.rolls import Check
from judgescreen.games.shatterlands.rule_tables import SIZE_ADVANTAGES
from judgescreen.games.shatterlands.sheet import Fighter, Sheet


def size_field() -> Field:
    """The pick is the grappler's size bonus, or the target's as a negative number."""
    rows = [(row.key, row.bonus) for row in SIZE_ADVANTAGES.values()]
    larger = [Option(str(bonus), f"×{ratio} larger +{bonus}") for ratio, bonus in rows]
    smaller = [Option(str(-bonus), f"Target ×{ratio}", f"+{bonus} to the target") for ratio, bonus in rows]
    return Field("size", "Size", options=[Option("0", "Alike"), *larger, *smaller])


def _check(world: World[Sheet], who: Fighter, die: int, size: int) -> Check:
    sheet = who.sheet
    if sheet.level is None:
        might = Modifier(int(sheet.rank), "Hit Dice")
    else:
        might = max(Modifier(sheet.modifier(name), name.title()) for name in ("strength", "agility"))
    adjustments = Adjustments(
        [Modifier(sheet.attack_bonus, "attack"), might, Modifier(max(size, 0), "size")], melee=True
    )
    adjustments.own_conditions(world, who)
    return adjustments.check("Grapple", actions.action_die(who, die))


def _contest(form: FilledForm[Sheet], other: Fighter, size: int) -> rolls.Contest:
    mine = _check(form.world, form.actor, die_of(form), size)
    return rolls.Contest(form.actor, mine, other, _check(form.world, other, 0, -size))


def _resists(who: Fighter) -> bool:
    return who.state != "dead" and not is_helpless(who)


def preview_grapple(form: FilledForm[Sheet]) -> Preview:
    warning = actions.obstacle(form.world, form.actor)
    if not _resists(form.target):
        return Preview("No roll", f"{form.target.label} cannot resist", "", 1.0, "to pin", "", warning)
    return _contest(form, form.target, int(form.text("size") or 0)).preview("to pin", warning)


def grapple(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who, target, size = form.actor, form.target, int(form.text("size") or 0)
    if not _resists(target) or _contest(form, target, size).roll(play) is who:
        pin = CONDITION_KINDS["pinned"].condition()
        pin.source, pin.numbers = who.id, {"size": size}
        add_condition(play, target, pin)
        harm.disturb(play, target, harm.CONCENTRATION_DC, "is pinned")


def hold_on(who: Fighter) -> Condition | None:
    """Of two holds, each is escaped on its own, the older first."""
    return next((one for one in who.conditions if one.key in ("pinned", "held") or one.escape), None)


def _pin_on(who: Fighter) -> Condition:
    pin = hold_on(who)
    if pin is None:
        raise Refusal(f"{who.label} is not pinned or held.")
    return pin


def _escape_contest(form: FilledForm[Sheet]) -> rolls.Contest:
    """Against whoever pinned them; or, where the Judge added the condition, against the selection."""
    pin = _pin_on(form.actor)
    holder = form.world.scene.people.get(pin.source or 0) or form.target
    if holder is form.actor:
        raise Refusal(f"Select whoever holds {form.actor.label}.")
    return _contest(form, holder, -pin.numbers.get("size", 0))


def _escape_preview(form: FilledForm[Sheet]) -> Preview:
    who, hold = form.actor, _pin_on(form.actor)
    if not hold.escape:
        return _escape_contest(form).preview("to break free")
    check = save_against(who, hold.escape)
    return replace(
        rolls.preview_checks([(who, check)], hold.numbers["dc"], check.name), chance_of="to break free"
    )


def _escape(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who, hold = form.actor, _pin_on(form.actor)
    if hold.escape:
        free = (
            rolls.attempt(play, who, save_against(who, hold.escape), hold.numbers["dc"]).total
            >= hold.numbers["dc"]
        )
    else:
        contest = _escape_contest(form)
        free = contest.second.out or not _resists(contest.second) or contest.roll(play) is who
    if free:
        end_condition(play, who, hold)
    actions.spend(play, who)


ESCAPE = Procedure[Sheet](
    key="escape",
    title="Escape",
    place="turn",
    preview=_escape_preview,
    run=_escape,
    offered=lambda world, who: who is not None and hold_on(who) is not None and not is_helpless(who),
    leads=True,
    help="The hold’s own check, or else an opposed grapple check. It costs the action.",
    words=("break free", "pinned", "grapple"),
)
