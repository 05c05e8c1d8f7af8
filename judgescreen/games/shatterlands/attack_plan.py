"""An attack before it is rolled: the die, every modifier, the damage and the exact odds.

It reads the attack form's picks, and takes the usual case for any that are left out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from judgescreen.core.forms import Setup
from judgescreen.core.play import Modifier, Stage
from judgescreen.dice import Dice, chance_at_least, parse, step_dice
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import actions, charts, house, rolls, stats
from judgescreen.games.shatterlands.rolls import Check
from judgescreen.games.shatterlands.sheet import Fighter, Sheet, Weapon
from judgescreen.games.shatterlands.statuses import hindrances, statuses

UNARMED = Weapon(name="Unarmed", damage="1d3", subdual=True)
HEAVE_DC = 12
POINT_BLANK, SHOTGUN_NORMAL, SHOTGUN_MAXIMUM = 10, 25, 50
CHARGE, ONE_HANDED, ENTANGLED = 2, -2, -2

SITUATIONS = {
    "cover": "cover",
    "into-melee": "into melee",
    "untrained": "untrained",
    "squeezing": "squeezing",
    "higher": "higher ground",
    "invisible": "invisible",
    "entangled": "entangled",
    "blinded": "target blinded",
    "target-entangled": "target entangled",
    "helpless": "target helpless",
    "prone": "target prone",
}
"""The rows of the modifier table that the Judge picks, and what each is called in a total."""


class Odds(NamedTuple):
    hit: float
    """Crits included."""
    crit: float
    fumble: float


@dataclass(slots=True)
class Plan:
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    check: Check
    """Its first die is the action die; any others are bonus dice."""
    ac: int
    damage: Dice | None
    damage_modifiers: list[Modifier]
    situation: list[str]
    band: str
    halved: bool
    subdual: bool

    threat: int = field(init=False)
    """The lowest natural roll that crits. No die under d20 can."""

    def __post_init__(self) -> None:
        sides = self.check.dice.sides[0]
        self.threat = self.attacker.sheet.threat if sides >= 20 else sides + 1

    def odds(self) -> Odds:
        dice = self.check.dice
        sides, rest = dice.sides[0], Dice(dice.terms[1:], dice.bonus + self.check.bonus)
        crits = max(sides - self.threat + 1, 0)
        hits = sum(chance_at_least(rest, self.ac - face) for face in range(2, sides - crits + 1))
        thrown = rolls.skill(self.attacker, "strength").chance(HEAVE_DC) if self.band == "heave" else 1.0
        return Odds(thrown * (hits + crits) / sides, thrown * crits / sides, thrown / sides)


def usual_weapon(sheet: Sheet) -> str:
    """The pick for the weapon in hand; someone with only a name and hit points has an `other`."""
    return str(sheet.in_hand) if sheet.weapon else "0" if sheet.weapons else "other"


def weapon_of(setup: Setup[Sheet]) -> Weapon:
    sheet = setup.actor.sheet
    pick = setup.text("weapon")
    if pick.isdecimal() and int(pick) < len(sheet.weapons):
        return sheet.weapons[int(pick)]
    if pick == "unarmed":
        return UNARMED
    if pick != "other" and sheet.weapons:
        return sheet.weapon or sheet.weapons[0]
    damage, missile = setup.text("damage").strip() or "1d6", setup.text("kind") == "missile"
    return Weapon(
        name="Attack", kind="missile" if missile else "melee", damage=damage, bonus=setup.number("to-hit")
    )


def ranges(weapon: Weapon) -> tuple[int, int]:
    """Normal and maximum range; 0 where the sheet gives none."""
    if weapon.kind == "shotgun":
        return weapon.normal_range or SHOTGUN_NORMAL, weapon.max_range or SHOTGUN_MAXIMUM
    return weapon.normal_range or weapon.max_range, max(weapon.max_range, weapon.normal_range)


def band_of(setup: Setup[Sheet], weapon: Weapon) -> str:
    """`point-blank`, `short`, `medium` or `long`; for a throw, `short`, `long` or `heave`."""
    band, feet = setup.text("range") or "short", setup.number("feet")
    if band != "feet":
        return band
    if weapon.kind in ("thrown", "grenade"):
        return "short" if feet <= charts.throwing_range(setup.actor.sheet) else "long"
    normal, maximum = ranges(weapon)
    if feet > 2 * maximum:
        raise Refusal(f"{weapon.name} reaches {2 * maximum} ft at most.")
    if weapon.kind == "shotgun" and feet <= POINT_BLANK:
        return "point-blank"
    return "short" if feet <= normal else "medium" if feet <= maximum else "long"


def fires_buckshot(setup: Setup[Sheet], weapon: Weapon) -> bool:
    return weapon.kind == "shotgun" and setup.text("ammo") in ("", "buckshot")


def spreads(setup: Setup[Sheet], weapon: Weapon) -> bool:
    if not fires_buckshot(setup, weapon):
        return False
    band = band_of(setup, weapon)
    return band.replace("point-blank", "short") == setup.stage.house(house.SPREAD)


def die_of(setup: Setup[Sheet]) -> int:
    """The index of the action die: the one picked, or the next unspent."""
    pick = setup.text("die")
    return int(pick) if pick.isdecimal() else actions.next_die(setup.stage, setup.actor) or 0


def already_applies(key: str, attacker: Fighter, target: Fighter | None) -> bool:
    """Whether a condition gives this row of the table, so that picking it too would count it twice."""
    if key in ("invisible", "entangled"):
        return attacker.has(key)
    if target is None:
        return False
    if key == "helpless":
        return any(status.against_steps for status in statuses(target))
    return target.has(key.removeprefix("target-"))


def _entangled_flat(stage: Stage, who: Fighter) -> bool:
    """Whether being entangled means −2 for them, in place of a step on the chain."""
    net = who.condition("entangled")
    return "flat" in net.numbers if net else stage.house(house.ENTANGLED) == "flat"


class Tally:
    """Flat modifiers and steps on the chain, as they are gathered."""

    __slots__ = ("flat", "melee", "steps")

    def __init__(self, flat: list[Modifier], melee: bool) -> None:
        self.flat, self.melee = flat, melee
        self.steps: list[Modifier] = []

    def add(self, source: str, bonus: int = 0, steps: int = 0) -> None:
        if bonus:
            self.flat.append(Modifier(bonus, source))
        if steps:
            self.steps.append(Modifier(steps, source))

    def row(self, key: str, source: str) -> None:
        bonus, steps, _ = charts.adjustment(key, self.melee)
        self.add(source, bonus, steps)

    def entangled(self, stage: Stage, who: Fighter) -> None:
        if _entangled_flat(stage, who):
            self.add("entangled", ENTANGLED)
        else:
            self.row("entangled", "entangled")

    def own_conditions(self, stage: Stage, who: Fighter) -> None:
        for status in statuses(who):
            self.add(
                status.name, status.attack + (status.melee_attack if self.melee else 0), status.attack_steps
            )
        self.flat += hindrances(who)
        if who.has("entangled"):
            self.entangled(stage, who)

    def check(self, name: str, die: Dice) -> Check:
        if self.steps:
            die = step_dice(die, sum([step.value for step in self.steps]))
        return Check(name, die, self.flat, self.steps)


def defence(stage: Stage, target: Fighter, situation: Sequence[str] = ()) -> int:
    """Their AC, with what the Judge picked in place of adding a condition."""
    netted = "target-entangled" in situation and not target.has("entangled")
    ac = stats.armor_class(target, held=netted or "helpless" in situation)
    return ac + (ENTANGLED if netted and _entangled_flat(stage, target) else 0)


def plan_attack(setup: Setup[Sheet], target: Fighter) -> Plan:
    attacker, weapon, situation = setup.actor, weapon_of(setup), setup.many("situation")
    melee = weapon.kind == "melee"
    tally = Tally(stats.attack_modifiers(attacker.sheet, weapon), melee)
    band = "" if melee else band_of(setup, weapon)
    if not melee:
        _shot(setup, tally, weapon, band)
    if situation:
        _situation(setup, tally, target)
    if attacker.conditions:
        tally.own_conditions(setup.stage, attacker)
    if target.conditions:
        _target_conditions(setup.stage, tally, target)
    check = tally.check("Attack", actions.action_die(attacker, die_of(setup)))
    if weapon.bonus_die:
        check = check._replace(dice=check.dice + parse(weapon.bonus_die))
    subdual = weapon is UNARMED or "subdual" in situation
    return Plan(
        attacker,
        target,
        weapon,
        check,
        defence(setup.stage, target, situation),
        _damage_dice(setup, weapon, band),
        _damage_modifiers(setup, weapon),
        situation,
        band,
        band == "long" and fires_buckshot(setup, weapon),
        subdual,
    )


def _shot(setup: Setup[Sheet], tally: Tally, weapon: Weapon, band: str) -> None:
    if band == "heave":
        tally.add("overhand heave", steps=-2)
    elif band in ("medium", "long"):
        tally.row(band, f"{band} range")
    mode = setup.text("fire") or weapon.fire_mode
    if mode != "single":
        tally.row(mode, "burst" if mode == "burst" else "full auto")


def _situation(setup: Setup[Sheet], tally: Tally, target: Fighter) -> None:
    for key in setup.many("situation"):
        if key == "charge":
            tally.add("charge", CHARGE)
        elif key == "one-handed":
            tally.add("one-handed", ONE_HANDED)
        elif key == "extra":
            tally.add("Judge’s call", setup.number("extra"), setup.number("steps"))
        elif key not in SITUATIONS or already_applies(key, setup.actor, target):
            continue
        elif key == "entangled":
            tally.entangled(setup.stage, setup.actor)
        elif key != "target-entangled" or not _entangled_flat(setup.stage, target):
            tally.row(key, SITUATIONS[key])


def _target_conditions(stage: Stage, tally: Tally, target: Fighter) -> None:
    on_them = statuses(target)
    for status in on_them:
        tally.add(
            f"target {status.name.lower()}", status.melee_against if tally.melee else status.missile_against
        )
    tally.add("target helpless", steps=max([status.against_steps for status in on_them], default=0))
    if target.has("entangled") and not _entangled_flat(stage, target):
        tally.row("target-entangled", "target entangled")


def _damage_dice(setup: Setup[Sheet], weapon: Weapon, band: str) -> Dice | None:
    text = weapon.damage
    if band:
        mode = setup.text("fire") or weapon.fire_mode
        by_mode = weapon.burst_damage if mode == "burst" else weapon.auto_damage if mode == "auto" else ""
        text = setup.text("shell").strip() or by_mode or text
    if not text:
        return None
    up = band == "point-blank" and fires_buckshot(setup, weapon)
    down = weapon is not UNARMED and "subdual" in setup.many("situation")
    return step_dice(parse(text), up - down)


def _damage_modifiers(setup: Setup[Sheet], weapon: Weapon) -> list[Modifier]:
    attacker = setup.actor
    modifiers = [Modifier(stats.strength_to_damage(attacker.sheet, weapon), "Strength")]
    if extra := setup.number("extra-damage"):
        modifiers.append(Modifier(extra, "Judge’s call"))
    if attacker.conditions and setup.stage.house(house.ALL_ROLLS) == "damage":
        modifiers += hindrances(attacker)
    return modifiers
