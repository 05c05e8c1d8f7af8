"""Morale: the triggers that raise a reminder, and the check."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.engine.rolls import Needed
from judgescreen.core.fight.joining import roll_call
from judgescreen.core.fight.states import change_state
from judgescreen.core.model.combatant import Request, State
from judgescreen.core.model.scene import Reminder
from judgescreen.core.model.words import several
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import rolls
from judgescreen.games.shatterlands.bands import band_of
from judgescreen.games.shatterlands.condition_kinds import is_helpless
from judgescreen.games.shatterlands.powers import defences
from judgescreen.games.shatterlands.powers.sheet_powers import small_print
from judgescreen.games.shatterlands.sheet import Fighter, Sheet
from judgescreen.games.shatterlands.stats import speed

DC = 11


def mindless(name: str) -> bool:
    """Whether the name is that of unintelligent undead. A skeleton king is a king."""
    return name.casefold().removesuffix("s").endswith(("skeleton", "zombie", "screamer"))


def checks_morale(who: Fighter) -> bool:
    sheet = who.sheet
    if who.state != "up" or who.pc or sheet.fearless or sheet.nature == "artificial":
        return False
    return not sheet.special or (
        small_print(sheet, "fearless") is None and not defences.immune_to(who, "fear")
    )


def _name(group: Sequence[Fighter]) -> str:
    if len(group) == 1:
        return group[0].label
    name, count = Counter(sorted(who.name for who in group)).most_common(1)[0]
    if count == 1:
        return "the allies" if group[0].friendly else "the foes"
    return f"the {several(name.lower())}"


def _fires(play: Play[Sheet], trigger: str, band: Sequence[Fighter]) -> bool:
    """Each member remembers it, so that neither losses nor reinforcements make it fire again."""
    marks, fired = [f"morale:{trigger}:{who.id}" for who in band], play.fight.fired
    # A format 1 fight remembers it for the whole side.
    if not {f"morale:{trigger}:{band[0].side}", *marks}.isdisjoint(fired):
        return False
    fired += marks
    return True


def _incapacitated(who: Fighter) -> bool:
    if who.state != "up":
        return who.state in ("dead", "down")
    return bool(who.conditions or who.sheet.abilities) and is_helpless(who)


def after_harm(play: Play[Sheet], who: Fighter) -> None:
    """Raise the reminder if this wound or fall is one of the triggers."""
    if who.pc or (who.sheet.hp * 2 > who.sheet.max_hp and not _incapacitated(who)):
        return
    scene = play.scene
    if who.sheet.master or who.id not in scene.fight.seats:
        return
    if scene.reminders:
        scene.reminders = [one for one in scene.reminders if not _moot(play, one)]
    fired = scene.fight.fired
    if f"morale:half:{who.id}" in fired and f"morale:first:{who.id}" in fired:
        return
    band = band_of(play, who)
    if len(band) == 1:
        if who.state == "up" and who.sheet.hp * 2 <= who.sheet.max_hp and _fires(play, "wounded", band):
            remind(play, band, f"{who.label} has lost half their hit points")
        return
    first = who.state == "dead" and _fires(play, "first", band)
    if sum(map(_incapacitated, band)) * 2 >= len(band) and _fires(play, "half", band):
        remind(play, band, f"half of {_name(band)} are down" if play.narrates else "")
    elif first:
        remind(play, band, f"{_name(band)} have lost their first member" if play.narrates else "")


def _moot(world: World[Sheet], reminder: Reminder) -> bool:
    """A morale check for which nobody is left standing."""
    request, people = reminder.request, world.scene.people
    if request is None or request.procedure != "morale":
        return False
    return not any(who in people and people[who].state == "up" for who in request.targets)


def minions_meet_danger(play: Play[Sheet]) -> None:
    for who in play.scene.people.values():
        if who.sheet.master and not who.sheet.met_danger and who.id in play.fight.seats:
            who.sheet.met_danger = True
            remind(play, [who], f"{who.label} meets this adventure’s first danger")


def remind(play: Play[Sheet], group: Sequence[Fighter], why: str) -> None:
    wavering = [who for who in group if checks_morale(who)]
    if wavering:
        button = f"Roll {_check(play, wavering)[1].formula}" if play.narrates else ""
        request = Request("morale", None, tuple(who.id for who in wavering), {"reminded": 1})
        play.remind(Reminder(title="Morale due", text=why, button=button, request=request))


def _own_check(world: World[Sheet], who: Fighter) -> rolls.Check:
    check, master = replace(rolls.save(who, "will"), name="Morale"), who.sheet.master.casefold()
    for other in world.scene.people.values() if master else ():
        if other.label.casefold() == master:
            return check.plus(other.sheet.modifier("personality"), f"{other.label}’s Personality")
    return check


def _check(world: World[Sheet], group: Sequence[Fighter]) -> tuple[Fighter, rolls.Check]:
    """The roll as it is shown: with the bonus that most of them have."""
    return _commonest([(who, _own_check(world, who)) for who in group])


def _commonest(checks: Sequence[tuple[Fighter, rolls.Check]]) -> tuple[Fighter, rolls.Check]:
    counts = Counter(check.bonus for _, check in checks)
    return max(checks, key=lambda pair: (counts[pair[1].bonus], -pair[0].id))


def _wavering(form: FilledForm[Sheet]) -> list[Fighter]:
    """The selection; or, if it holds nobody but characters, the foes."""
    chosen = [who for who in form.targets if not who.pc]
    if len(chosen) == 1 and form.text("who") == "group":
        chosen = band_of(form.world, chosen[0])
    chosen = chosen or [who for who in form.world.scene.fighters if who.side == "foe"]
    wavering = [who for who in chosen if checks_morale(who)]
    if not wavering:
        raise Refusal(
            "Nobody here checks morale: characters, machines, the fearless and the fallen never do."
        )
    return wavering


def _fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    yield Field("reminded", "", "number")
    if len(form.targets) == 1 and not form.target.pc and not form.target.sheet.master:
        group = band_of(form.world, form.target)
        if len(group) > 1:
            options = Option("group", _name(group).capitalize()), Option("one", form.target.label)
            yield Field("who", "Who", options=options)
    yield Field("motivation", "Motivation", "number", default=0, low=-4, high=4, hint="−4 to +4")
    yield Field("dc", "DC", "number", default=DC, low=1, high=99, beside=True)


def _preview(form: FilledForm[Sheet]) -> Preview:
    group = _wavering(form)
    check, dc = (
        _check(form.world, group)[1].plus(form.number("motivation"), "motivation"),
        form.number("dc"),
    )
    return Preview(
        check.formula, f"for {_name(group)}, against DC {dc}", check.sources, check.chance(dc), "to hold"
    )


def _run(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    if form.targets and not any(who.pc or who.state == "up" for who in form.targets):
        play.log("Nobody is left standing to check morale")
        return
    group = _wavering(form)
    ids = {who.id for who in group}
    for due in play.scene.reminders:
        if due.request and due.request.procedure == "morale" and ids <= set(due.request.targets):
            # Checked from the panel, it settles the reminder; but each of two triggers has its own roll.
            if not form.number("reminded"):
                play.scene.reminders.remove(due)
            break
    check_morale(play, group, form.number("dc"), form.number("motivation"))


def check_morale(play: Play[Sheet], group: Sequence[Fighter], dc: int = DC, motivation: int = 0) -> None:
    checks = [(who, _own_check(play, who)) for who in group]
    roller, own = _commonest(checks)
    check = own.plus(motivation, "motivation")
    roll = play.roll(check.dice, "Morale", by=roller, modifiers=check.modifiers, against=Needed(dc, "DC {}"))
    # The group rolls one die, but each adds their own bonus: a leader may stand when the rest run.
    die = roll.total - own.bonus
    broken = [who for who, theirs in checks if die + theirs.bonus < dc]
    if play.narrates:
        verdict = "holds" if roll.total >= dc else "breaks"
        unlike = [who for who in group if (who in broken) != (roll.total < dc)]
        but = f", but not for {roll_call(unlike)}" if unlike else ""
        play.log(f"Morale of {_name(group)}: {roll} against DC {dc}: {verdict}{but}")
        if play.settings.show_foe_rolls:
            play.announce(roller, "morale", roll.total, verdict)
    if broken:
        _break(play, broken)


def _break(play: Play[Sheet], group: Sequence[Fighter]) -> None:
    outcomes: dict[str, State] = {"Flee": "fled", "Surrender": "surrendered", "Leave it to me": "up"}
    state = outcomes[
        play.choose("Morale breaks", list(outcomes), detail=roll_call(group) if play.narrates else "")
    ]
    if state == "up":
        return
    # Settled for all before anyone goes, since a holder who flees lets go.
    fates: list[State] = [state if speed(who) else "surrendered" for who in group]
    for who, fate in zip(group, fates, strict=True):
        change_state(play, who, fate)
    for fate in sorted(set(fates)) if play.narrates else ():
        play.log(f"{fate.title()}: {roll_call([who for who in group if who.state == fate])}")


MORALE = Procedure[Sheet](
    key="morale",
    title="Morale",
    place="checks",
    fields=_fields,
    preview=_preview,
    run=_run,
    shortcut="M",
    help="One roll for the group. A failure marks them as fled or surrendered.",
    words=("run away", "flee", "surrender", "rout", "nerve"),
)
