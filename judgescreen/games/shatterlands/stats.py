"""Figures that follow from a sheet and its conditions: AC, speed, saves, initiative and attack bonuses."""

from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.engine.sheet_facts import Initiative
from judgescreen.dice import Dice, d, parse
from judgescreen.games.shatterlands.condition_kinds import hindrances, kinds_on
from judgescreen.games.shatterlands.sheet import SAVES, Fighter, Sheet, Weapon

BASE_AC = 10


def armor_class(who: Fighter, held: bool = False) -> int:
    """As things stand. `held` takes their Agility bonus away, as some conditions do."""
    sheet = who.sheet
    if sheet.typed_ac is None:
        ac = BASE_AC + sheet.armor_bonus + sheet.shield_bonus + sheet.modifier("agility")
    else:
        ac = sheet.typed_ac + sheet.shift("agility")
    if not who.conditions and not held:
        return ac
    on_them = kinds_on(who)
    if held or any(condition_kind.no_agility for condition_kind in on_them):
        ac -= max(sheet.modifier("agility"), 0)
    return (
        ac
        + sum(condition_kind.ac for condition_kind in on_them)
        - sum(one.defence_loss for one in who.conditions)
    )


def speed(who: Fighter) -> int:
    """Feet per move. However many things halve it, it is halved once."""
    sheet, on_them = who.sheet, kinds_on(who)
    if any(condition_kind.no_move for condition_kind in on_them) or 0 in (
        sheet.score("strength"),
        sheet.score("agility"),
    ):
        return 0
    feet = max(sheet.speed - speed_lost(who), 0)
    return feet // 2 if is_halved(who) else feet


def speed_lost(who: Fighter) -> int:
    """The feet of speed lost to their load and their injuries."""
    return who.sheet.encumbrance + sum(one.numbers.get("speed", 0) for one in who.conditions)


def is_halved(who: Fighter) -> bool:
    return any(condition_kind.halves_speed for condition_kind in kinds_on(who))


def save_bonus(sheet: Sheet, save: str) -> int:
    if save in sheet.saves:
        return sheet.saves[save] + sheet.shift(SAVES[save])
    return sheet.modifier(SAVES[save])


def initiative(who: Fighter) -> Initiative:
    sheet, weapon = who.sheet, who.sheet.weapon
    dice = d(16 if weapon and weapon.two_handed and weapon.state != "dropped" else 20)
    if sheet.initiative_die:
        dice += parse(sheet.initiative_die)
    if sheet.typed_initiative is None:
        own = [Modifier(sheet.modifier("agility"), "Agility"), Modifier(sheet.initiative_bonus, "class")]
    else:
        own = [Modifier(sheet.typed_initiative + sheet.shift("agility"), "initiative")]
    return Initiative(dice, own + hindrances(who))


def attack_modifiers(sheet: Sheet, weapon: Weapon) -> list[Modifier]:
    ability = weapon.ability
    if weapon.totals:
        return [Modifier(weapon.bonus, "attack"), Modifier(sheet.shift(ability), f"lost {ability.title()}")]
    return [
        Modifier(sheet.attack_bonus, "attack"),
        Modifier(sheet.modifier(ability), ability.title()),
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
