"""The attack: a combat skill check against Defense."""

from collections.abc import Iterator

from judgescreen.core.clock import plural
from judgescreen.core.forms import Field, Option, Preview, Procedure, Setup
from judgescreen.core.hooks import Check
from judgescreen.core.play import Modifier, Play, explain
from judgescreen.core.scene import Reminder
from judgescreen.dice import chance_at_least
from judgescreen.games.wasteland.checks import difficulty_field, roll_of, spelled, with_bonus
from judgescreen.games.wasteland.sheet import Sheet, Survivor, Weapon
from judgescreen.games.wasteland.wounds import take_hit

UNARMED = Weapon(name="Unarmed")
_DIFFICULTY = difficulty_field()
_MODIFIER = Field("modifier", "Modifier", "number", low=-20, high=20, beside=True, remembered=False)


def defense(who: Survivor) -> int:
    return who.sheet.defense - sum(condition.defence_loss for condition in who.conditions)


def _weapons(who: Survivor) -> list[Weapon]:
    return [*who.sheet.weapons, UNARMED]


def _fields(setup: Setup[Sheet]) -> Iterator[Field]:
    options = [
        Option(str(index), f"{weapon.name} · {plural(weapon.wounds, 'wound')}", weapon.rider)
        for index, weapon in enumerate(_weapons(setup.actor))
    ]
    yield Field("weapon", "Weapon", options=options)
    yield _DIFFICULTY
    yield _MODIFIER


def _chosen(setup: Setup[Sheet]) -> tuple[Weapon, Check]:
    weapon = _weapons(setup.actor)[int(setup.text("weapon"))]
    modifiers = (Modifier(weapon.bonus, weapon.name), Modifier(setup.number("modifier"), "Judge"))
    return weapon, Check(weapon.skill, int(setup.text("difficulty")), modifiers)


def _preview(setup: Setup[Sheet]) -> Preview:
    weapon, check = _chosen(setup)
    dice, modifiers = roll_of(setup.actor, check)
    whole, target = with_bonus(dice, modifiers), setup.target
    through = max(weapon.wounds - target.sheet.protection, 0)
    rows = [
        (who.label, f"Defense {defense(who)}", chance_at_least(whole, defense(who))) for who in setup.targets
    ]
    return Preview(
        spelled(whole),
        f"against Defense {defense(target)}",
        explain(modifiers),
        chance_at_least(whole, defense(target)),
        "to hit",
        f"{plural(through, 'wound')} past Armor Rating {target.sheet.protection}",
        ""
        if through or not weapon.wounds
        else "The armor stops it all, though a hit may wear the armor down.",
        rows if len(rows) > 1 else (),
    )


def _run(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    weapon, check = _chosen(setup)
    for target in setup.targets or [setup.target]:
        _strike(play, setup.actor, target, weapon, check)
    seat = play.fight.seats.get(setup.actor.id)
    if seat is not None and "action" not in seat.spent:
        seat.spent.append("action")


def _strike(play: Play[Sheet], attacker: Survivor, target: Survivor, weapon: Weapon, check: Check) -> None:
    dice, modifiers = roll_of(attacker, check)
    needed = defense(target)
    roll = play.roll(
        dice,
        "Attack",
        by=attacker,
        modifiers=modifiers,
        against=f"Defense {needed}",
        verdicts=("hit", "miss"),
    )
    hit = roll.verdict == "hit" if roll.verdict else roll.total >= needed
    if play.narrates:
        verdict = "hit" if hit else "miss"
        told = verdict if roll.verdict else f"{roll} against Defense {needed}, {verdict}"
        play.log(f"{attacker.label} attacks {target.label} ({weapon.name}): {told}")
        play.announce(attacker, "attacked", roll.total, verdict, "good" if hit else "plain", target)
    if hit:
        take_hit(play, target, weapon.wounds)
        if weapon.rider and play.narrates:
            play.remind(Reminder(title=f"{weapon.name} hit {target.label}", text=weapon.rider))


ATTACK: Procedure[Sheet] = Procedure(
    key="attack", title="Attack", place="attack", fields=_fields, preview=_preview, run=_run, button="Attack"
)
