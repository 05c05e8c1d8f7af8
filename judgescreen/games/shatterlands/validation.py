"""Whether the rules can work with a sheet."""

import re

from judgescreen.dice import Dice, DiceError, parse
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands.sheet import ABILITIES, SAVES, Sheet

CRIT_TABLES = ("I", "II", "III", "IV", "V", "FI", "FII", "FIII", "FIV", "FV", "G", "A", "BC")


def _dice(text: str, what: str) -> Dice:
    try:
        return parse(text or "0")
    except DiceError as error:
        raise Refusal(f"{what}: {error}") from None


def check_action_die(text: str) -> None:
    dice = _dice(text, "Action dice")
    if len(dice.sides) != 1 or not dice.is_sum:
        raise Refusal(f"Action dice: “{text}” must be one die, such as d20 or d16+2.")


def hit_point_dice(hit_dice: str) -> tuple[Dice, int]:
    """The dice to roll and what to divide by: `1/2d6` is a d6, halved."""
    match = re.fullmatch(r"\s*([0-9]{1,3})?(?:/([1-9][0-9]?))?\s*(d.+)?", hit_dice.lower())
    if not match or not (match[1] or (match[3] and not match[2])):
        raise Refusal(f"Hit Dice: cannot read “{hit_dice}”. Write them like 2d8+1 or 1/2d6.")
    return _dice(f"{max(int(match[1] or 1), 1)}{match[3] or 'd8'}", "Hit Dice"), int(match[2] or 1)


def check_sheet(sheet: Sheet) -> None:
    if sheet.hp < 0 or sheet.max_hp < 0:
        raise Refusal("Hit points cannot be negative.")
    if sheet.level is not None and sheet.level < 0:
        raise Refusal("A level cannot be negative.")
    if sheet.hit_dice:
        hit_point_dice(sheet.hit_dice)
    for die in sheet.action_dice:
        check_action_die(die)
    for name, score in sheet.abilities.items():
        if name not in ABILITIES or min(score.current, score.maximum) < 0:
            raise Refusal(f"“{name}” must be one of the six abilities, with a score of 0 or more.")
    for name in sheet.saves:
        if name not in SAVES:
            raise Refusal(f"“{name}” is not a save. They are {', '.join(SAVES)}.")
    if sheet.crit_table and sheet.crit_table.upper() not in CRIT_TABLES:
        raise Refusal(f"There is no crit table “{sheet.crit_table}”. They are {', '.join(CRIT_TABLES)}.")
    if not 2 <= sheet.threat <= 30:
        raise Refusal("A threat range must start between 2 and 30.")
    _dice(sheet.crit_die, "Crit die")
    _dice(sheet.fumble_die, "Fumble die")
    _dice(sheet.initiative_die, "Initiative die")
    _dice(sheet.luck_die, "Luck die")
    for weapon in sheet.weapons:
        for text in (weapon.damage, weapon.burst_damage, weapon.auto_damage):
            _dice(text, f"Damage of {weapon.name}")
        _dice(weapon.bonus_die, f"Bonus die of {weapon.name}")
