"""Figures that follow from a sheet and its conditions: AC, speed, saves, initiative and attack bonuses."""

import re
from collections.abc import Sequence

from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.engine.sheet_facts import Initiative
from judgescreen.dice import Dice, d, parse
from judgescreen.games.shatterlands.condition_kinds import (
    ShatterlandsConditionKind,
    hindrances,
    is_helpless,
    kinds_on,
)
from judgescreen.games.shatterlands.sheet import SAVES, Fighter, Sheet, Weapon

BASE_AC = 10
_MELEE_ABILITY = ("strength", "Strength", "lost Strength")
_MISSILE_ABILITY = ("agility", "Agility", "lost Agility")


def armor_class(
    who: Fighter,
    held: bool = False,
    helpless: bool = False,
    on_them: Sequence[ShatterlandsConditionKind] | None = None,
) -> int:
    """As things stand. `held` and `helpless` stand in for the conditions that take Agility and shield away."""
    sheet, on_them = who.sheet, kinds_on(who) if on_them is None else on_them
    if sheet.typed_ac is not None:
        ac = sheet.typed_ac + sheet.shift("agility")
    else:
        ac = BASE_AC + sheet.armor_bonus + sheet.modifier("agility")
        if sheet.shield_bonus and not helpless and can_use_shield(who):
            ac += sheet.shield_bonus
    if held or helpless or (on_them and any(kind.no_agility for kind in on_them)):
        ac -= max(sheet.modifier("agility"), 0)
    if not who.conditions:
        return ac
    return ac + sum(kind.ac for kind in on_them) - _defence_lost(who)


def can_use_shield(who: Fighter) -> bool:
    return not (who.sheet.both_hands_full or who.has("shieldless") or is_helpless(who))


def armor_worth(sheet: Sheet) -> int:
    """The AC that armor gives. Of a typed AC with no bonus beside it, all that nothing else explains."""
    if sheet.armor_bonus or sheet.typed_ac is None:
        return max(sheet.armor_bonus, 0)
    agility = sheet.modifier("agility") - sheet.shift("agility")
    return max(sheet.typed_ac - BASE_AC - sheet.shield_bonus - agility, 0)


def armor_damage(who: Fighter) -> int:
    damage = sum([one.defence_loss for one in who.conditions if one.key == "corroded"])
    return damage and min(damage, armor_worth(who.sheet))


def _defence_lost(who: Fighter) -> int:
    # A computed AC has left a dropped shield out already.
    counted = ("corroded", "shieldless") if who.sheet.typed_ac is None else ("corroded",)
    return armor_damage(who) + sum([one.defence_loss for one in who.conditions if one.key not in counted])


def speed(who: Fighter) -> int:
    """Feet per move."""
    if any(kind.no_move for kind in kinds_on(who)):
        return 0
    return max(who.sheet.speed - speed_lost(who), 0) // speed_divisor(who)


def speed_lost(who: Fighter) -> int:
    """The feet of speed lost to their load and their injuries."""
    return who.sheet.encumbrance + sum(one.numbers.get("speed", 0) for one in who.conditions)


def speed_divisor(who: Fighter) -> int:
    """However many things slow them, only the worst counts."""
    return max(who.speed_divisor, 2 if any(kind.halves_speed for kind in kinds_on(who)) else 1)


def save_bonus(sheet: Sheet, save: str) -> int:
    if save in sheet.saves:
        return sheet.saves[save] + sheet.shift(SAVES[save])
    return sheet.modifier(SAVES[save])


def initiative(who: Fighter) -> Initiative:
    sheet = who.sheet
    dice = d(16 if sheet.both_hands_full else 20)
    if sheet.initiative_die:
        dice += parse(sheet.initiative_die)
    if sheet.typed_initiative is None:
        own = [Modifier(sheet.modifier("agility"), "Agility"), Modifier(sheet.initiative_bonus, "class")]
    else:
        own = [Modifier(sheet.typed_initiative + sheet.shift("agility"), "initiative")]
    return Initiative(dice, own + hindrances(who))


def attack_modifiers(sheet: Sheet, weapon: Weapon) -> list[Modifier]:
    ability, name, lost = _MELEE_ABILITY if weapon.kind == "melee" else _MISSILE_ABILITY
    if weapon.totals:
        return [Modifier(weapon.bonus, "attack"), Modifier(sheet.shift(ability), lost)]
    return [
        Modifier(sheet.attack_bonus, "attack"),
        Modifier(sheet.modifier(ability), name),
        Modifier(weapon.bonus, "weapon"),
    ]


def strength_to_damage(sheet: Sheet, weapon: Weapon) -> int:
    if weapon.kind != "melee":
        return 0
    return sheet.shift("strength") if weapon.totals else sheet.modifier("strength")


def damage_text(sheet: Sheet, weapon: Weapon) -> str:
    if not weapon.damage:
        return ""
    return dice_text(parse(weapon.damage) + strength_to_damage(sheet, weapon))


def dice_text(dice: Dice) -> str:
    """`1d8−1`: damage is written with its count."""
    return str(dice).replace("-", "−")


def speed_text(who: Fighter) -> str:
    """`40 ft, fly 60 ft`. A stat line that gives only `fly 40'` says it once."""
    feet, note = speed(who), re.sub(r"(?<=\d)['’]", " ft", who.sheet.speed_note)
    if re.match("or |and |\\(|$", note):
        return f"{feet} ft {note}".strip()
    return note if re.match(rf"[a-z]+ {feet} ft", note, re.I) else f"{feet} ft, {note}"
