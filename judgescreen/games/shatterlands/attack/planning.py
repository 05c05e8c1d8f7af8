"""An attack before it is rolled: the die, every modifier, the damage and the exact odds.

It reads the attack form's picks, and takes the usual case for any that are left out.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from judgescreen.core.engine.play import World
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.engine.rolls import Modifier
from judgescreen.dice import Dice, chance_at_least, parse, step_dice
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import actions, house, rolls, rule_tables, stats
from judgescreen.games.shatterlands.attack.routines import routines_of
from judgescreen.games.shatterlands.condition_kinds import (
    ShatterlandsConditionKind,
    hindrances,
    is_helpless,
    kinds_on,
)
from judgescreen.games.shatterlands.powers.defences import Kinds
from judgescreen.games.shatterlands.powers.sheet_powers import WeaponPowers, small_print, weapon_powers
from judgescreen.games.shatterlands.rolls import Check
from judgescreen.games.shatterlands.sheet import Fighter, Sheet, Weapon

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
OF_THE_TARGET = ("cover", "blinded", "target-entangled", "helpless", "prone")
"""Those that say nothing of anyone else whom the shot may strike."""


_MANNERS = {
    "melee": {"melee"},
    "missile": {"missile"},
    "thrown": {"missile"},
    "firearm": {"missile", "firearm"},
    "shotgun": {"missile", "firearm"},
    "grenade": {"area"},
}


class AttackOdds(NamedTuple):
    hit: float
    """Crits included."""
    crit: float
    fumble: float


class Plan(Struct):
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
    threat: int
    """The lowest natural roll that crits. No die under d20 can."""

    @property
    def powers(self) -> WeaponPowers:
        return weapon_powers(self.attacker.sheet, self.weapon)

    @property
    def kinds(self) -> Kinds:
        """Of its damage, and how that arrives."""
        return self.powers.kinds | _MANNERS[self.weapon.kind]

    def odds(self) -> AttackOdds:
        dice = self.check.dice
        sides, rest = dice.sides[0], Dice(dice.terms[1:], dice.bonus + self.check.bonus)
        crits = max(sides - self.threat + 1, 0)
        hits = sum(chance_at_least(rest, self.ac - face) for face in range(2, sides - crits + 1))
        thrown = rolls.skill(self.attacker, "strength").chance(HEAVE_DC) if self.band == "heave" else 1.0
        return AttackOdds(thrown * (hits + crits) / sides, thrown * crits / sides, thrown / sides)


def threat_of(sheet: Sheet) -> int:
    return min(sheet.threat, small_print(sheet, "threat") or sheet.threat) if sheet.special else sheet.threat


def charge_bonus(sheet: Sheet) -> int:
    return small_print(sheet, "charge") or CHARGE


def usual_weapon(sheet: Sheet) -> str:
    """The pick for their routine or the weapon in hand; someone with only a name and hit points has an `other`."""
    if routines := routines_of(sheet):
        return next(iter(routines))
    return str(sheet.in_hand) if sheet.weapon else "0" if sheet.weapons else "other"


def weapon_of(form: FilledForm[Sheet]) -> Weapon:
    sheet = form.actor.sheet
    pick = form.text("weapon")
    if pick.isdecimal() and (index := int(pick)) < len(sheet.weapons):
        return sheet.weapons[index]
    if routine := routines_of(sheet).get(pick):
        return sheet.weapons[routine[min(die_of(form), len(routine) - 1)]]
    if pick == "unarmed":
        return UNARMED
    if pick != "other" and sheet.weapons:
        return sheet.weapon or sheet.weapons[0]
    damage, missile = form.text("damage").strip() or "1d6", form.text("kind") == "missile"
    return Weapon(
        name="Attack", kind="missile" if missile else "melee", damage=damage, bonus=form.number("to-hit")
    )


def ranges(weapon: Weapon) -> tuple[int, int]:
    """Normal and maximum range; 0 where the sheet gives none."""
    if weapon.kind == "shotgun":
        return weapon.normal_range or SHOTGUN_NORMAL, weapon.max_range or SHOTGUN_MAXIMUM
    return weapon.normal_range or weapon.max_range, max(weapon.max_range, weapon.normal_range)


def band_of(form: FilledForm[Sheet], weapon: Weapon) -> str:
    """`point-blank`, `short`, `medium` or `long`; for a throw, `short`, `long` or `heave`."""
    band, feet = form.text("range") or "short", form.number("feet")
    if band != "feet":
        return band
    if weapon.kind in ("thrown", "grenade"):
        return "short" if feet <= rule_tables.throwing_range(form.actor.sheet) else "long"
    normal, maximum = ranges(weapon)
    if feet > 2 * maximum:
        raise Refusal(f"{weapon.name} reaches {2 * maximum} ft at most.")
    if weapon.kind == "shotgun" and feet <= POINT_BLANK:
        return "point-blank"
    return "short" if feet <= normal else "medium" if feet <= maximum else "long"


def fires_buckshot(form: FilledForm[Sheet], weapon: Weapon) -> bool:
    return weapon.kind == "shotgun" and form.text("ammo") in ("", "buckshot")


def spreads(form: FilledForm[Sheet], weapon: Weapon) -> bool:
    if not fires_buckshot(form, weapon):
        return False
    band = band_of(form, weapon)
    return band.replace("point-blank", "short") == form.world.house(house.SPREAD)


def shots_fired(form: FilledForm[Sheet], weapon: Weapon) -> int:
    rule = {"burst": house.BURST, "auto": house.FULL_AUTO}.get(form.text("fire") or weapon.fire_mode)
    return int(form.world.house(rule)) if rule else 1


def die_of(form: FilledForm[Sheet]) -> int:
    """The index of the action die: the one picked, or the next unspent."""
    pick = form.text("die")
    return int(pick) if pick.isdecimal() else actions.next_die(form.world, form.actor) or 0


def already_applies(key: str, attacker: Fighter, target: Fighter | None) -> bool:
    """Whether a condition gives this row of the table, so that picking it too would count it twice."""
    if key in ("invisible", "entangled"):
        return attacker.has(key)
    if target is None:
        return False
    if key == "helpless":
        return is_helpless(target)
    return target.has(key.removeprefix("target-"))


def entangled_flat(world: World[Sheet], who: Fighter) -> bool:
    """Whether being entangled means −2 for them, in place of a step on the chain."""
    net = who.condition("entangled")
    return "flat" in net.numbers if net else world.house(house.ENTANGLED) == "flat"


class Adjustments(Struct):
    """Flat modifiers and steps on the chain, as they are gathered."""

    flat: list[Modifier]
    melee: bool
    steps: list[Modifier] = []

    def add(self, source: str, bonus: int = 0, steps: int = 0) -> None:
        if bonus:
            self.flat.append(Modifier(bonus, source))
        if steps:
            self.steps.append(Modifier(steps, source))

    def row(self, key: str, source: str) -> None:
        bonus, steps = rule_tables.adjustment(key, self.melee)
        self.add(source, bonus, steps)

    def entangled(self, world: World[Sheet], who: Fighter) -> None:
        if entangled_flat(world, who):
            self.add("entangled", ENTANGLED)
        else:
            self.row("entangled", "entangled")

    def own_conditions(self, world: World[Sheet], who: Fighter) -> None:
        for condition_kind in kinds_on(who):
            self.add(
                condition_kind.name,
                condition_kind.attack + (condition_kind.melee_attack if self.melee else 0),
                condition_kind.attack_steps,
            )
        for one in who.conditions:
            self.add(one.name, -one.numbers.get("attack", 0), -one.numbers.get("attack steps", 0))
        self.flat += hindrances(who)
        if who.has("entangled"):
            self.entangled(world, who)

    def check(self, name: str, die: Dice) -> Check:
        if self.steps:
            die = step_dice(die, sum([step.value for step in self.steps]))
        return Check(name, die, self.flat, self.steps)


def defence(world: World[Sheet], target: Fighter, situation: Sequence[str] = ()) -> int:
    """Their AC, with what the Judge picked in place of adding a condition."""
    netted = "target-entangled" in situation and not target.has("entangled")
    ac = stats.armor_class(target, held=netted, helpless="helpless" in situation)
    return ac + (ENTANGLED if netted and entangled_flat(world, target) else 0)


def plan_attack(form: FilledForm[Sheet], target: Fighter, die: int | None = None) -> Plan:
    """`die` is `die_of(form)`, for a caller who has it already."""
    attacker, weapon, situation = form.actor, weapon_of(form), form.many("situation")
    melee = weapon.kind == "melee"
    adjustments = Adjustments(stats.attack_modifiers(attacker.sheet, weapon), melee)
    band = "" if melee else band_of(form, weapon)
    if not melee:
        _shot(form, adjustments, weapon, band)
    if situation:
        _situation(form, adjustments, target)
    if attacker.conditions:
        adjustments.own_conditions(form.world, attacker)
    if on_them := kinds_on(target):
        _target_conditions(form.world, adjustments, target, on_them)
    check = adjustments.check("Attack", actions.action_die(attacker, die_of(form) if die is None else die))
    sides = check.dice.sides[0]
    if weapon.bonus_die:
        check = replace(check, dice=check.dice + parse(weapon.bonus_die))
    return Plan(
        attacker,
        target,
        weapon,
        check,
        defence(form.world, target, situation) if situation else stats.armor_class(target, on_them=on_them),
        _damage_dice(form, weapon, band, "subdual" in situation),
        _damage_modifiers(form, attacker, weapon),
        situation,
        band,
        band == "long" and fires_buckshot(form, weapon),
        weapon is UNARMED or "subdual" in situation,
        threat_of(attacker.sheet) if sides >= 20 else sides + 1,
    )


def plan_for_another(form: FilledForm[Sheet], other: Fighter, theirs: Sequence[str] = ()) -> Plan:
    """The same shot at someone else, with `theirs` in place of the first target's cover and posture."""
    situation = [key for key in form.many("situation") if key not in OF_THE_TARGET] + list(theirs)
    picks = {**form.picks, "situation": situation}
    return plan_attack(FilledForm(form.world, form.actor, [other], picks), other)


def plan_spread(form: FilledForm[Sheet], first: Plan) -> Plan | None:
    """Buckshot's second target, who faces the first target's die with modifiers of their own."""
    pick = form.text("spread")
    if not (pick.isdecimal() and spreads(form, first.weapon)):
        return None
    plan = plan_for_another(form, form.world.scene.who(int(pick)), form.many("spread-situation"))
    plan.check, plan.threat = replace(plan.check, dice=first.check.dice), first.threat
    return plan


def _shot(form: FilledForm[Sheet], adjustments: Adjustments, weapon: Weapon, band: str) -> None:
    if band == "heave":
        adjustments.add("overhand heave", steps=-2)
    elif band in ("medium", "long"):
        adjustments.row(band, f"{band} range")
    mode = form.text("fire") or weapon.fire_mode
    if mode != "single":
        adjustments.row(mode, "burst" if mode == "burst" else "full auto")


def _situation(form: FilledForm[Sheet], adjustments: Adjustments, target: Fighter) -> None:
    for key in form.many("situation"):
        if key == "charge":
            adjustments.add("charge", charge_bonus(form.actor.sheet))
        elif key == "one-handed":
            adjustments.add("one-handed", ONE_HANDED)
        elif key == "extra":
            adjustments.add("Judge’s call", form.number("extra"), form.number("steps"))
        elif key not in SITUATIONS or already_applies(key, form.actor, target):
            continue
        elif key == "entangled":
            adjustments.entangled(form.world, form.actor)
        elif key != "target-entangled" or not entangled_flat(form.world, target):
            adjustments.row(key, SITUATIONS[key])


def _target_conditions(
    world: World[Sheet],
    adjustments: Adjustments,
    target: Fighter,
    on_them: Sequence[ShatterlandsConditionKind],
) -> None:
    for condition_kind in on_them:
        adjustments.add(
            f"target {condition_kind.name.lower()}",
            condition_kind.melee_against if adjustments.melee else condition_kind.missile_against,
        )
    adjustments.add(
        "target helpless", steps=max([condition_kind.against_steps for condition_kind in on_them], default=0)
    )
    if target.has("entangled") and not entangled_flat(world, target):
        adjustments.row("target-entangled", "target entangled")


def _damage_dice(form: FilledForm[Sheet], weapon: Weapon, band: str, subdues: bool) -> Dice | None:
    text = weapon.damage
    if band:
        mode = form.text("fire") or weapon.fire_mode
        by_mode = weapon.burst_damage if mode == "burst" else weapon.auto_damage if mode == "auto" else ""
        text = form.text("shell").strip() or by_mode or text
    if not text:
        return None
    up = band == "point-blank" and fires_buckshot(form, weapon)
    down = weapon is not UNARMED and subdues
    return parse(text) if up == down else step_dice(parse(text), up - down)


def _damage_modifiers(form: FilledForm[Sheet], attacker: Fighter, weapon: Weapon) -> list[Modifier]:
    modifiers = [Modifier(stats.strength_to_damage(attacker.sheet, weapon), "Strength")]
    if "extra-damage" in form.picks and (extra := form.number("extra-damage")):
        modifiers.append(Modifier(extra, "Judge’s call"))
    if attacker.conditions and form.world.house(house.ALL_ROLLS) == "damage":
        modifiers += hindrances(attacker)
    return modifiers
