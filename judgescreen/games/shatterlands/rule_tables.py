"""The reference tables that the rules read: the same files that the look-up shows."""

from functools import cache
from typing import NamedTuple

from judgescreen.core.model.tables import Table, table_file
from judgescreen.dice import Dice, parse
from judgescreen.games.shatterlands.sheet import Fighter, Sheet, Weapon

_NATURES = ("humanoid", "creature", "artificial")
_NUMERALS = ("I", "II", "III", "IV", "V")
FREE_THROW = 45


def rule_table(file: str, key: str) -> Table:
    return table_file("shatterlands", file)[key]


class Adjustment(NamedTuple):
    bonus: int
    steps: int
    text: str
    """`−2` or `−1d`; empty where the row does not apply."""


@cache
def adjustment(key: str, melee: bool) -> Adjustment:
    """One cell of the attack modifier table."""
    text = rule_table("attacks", "attack-modifiers").row(key).cells[1 if melee else 2].strip("–")
    value = int(text.replace("−", "-").removesuffix("d") or 0)
    return Adjustment(0, value, text) if text.endswith("d") else Adjustment(value, 0, text)


def _monster_row(sheet: Sheet) -> int:
    return min(int(sheet.rank), len(rule_table("attacks", "monster-crits").rows) - 1)


def crit_table(sheet: Sheet, weapon: Weapon) -> tuple[str, Dice]:
    """The table's name (`III`, `FII`, `BC`) and the die to roll on it."""
    name, die = "I", "d4"
    if sheet.level is None:
        row = rule_table("attacks", "monster-crits").rows[_monster_row(sheet)]
        name, die = row.cells[1 + _NATURES.index(sheet.nature)].split(" / ")
    name = sheet.crit_table.upper() or name
    if weapon.kind == "grenade":
        name = "G"
    elif weapon.kind in ("firearm", "shotgun") and name in _NUMERALS:
        name = f"F{name}"
    return name, parse(sheet.crit_die or die)


def _armor_worn(sheet: Sheet) -> str:
    return "light" if sheet.armor_category == "none" and sheet.shield_bonus else sheet.armor_category


def fumble_die(sheet: Sheet) -> Dice:
    return parse(sheet.fumble_die or rule_table("attacks", "fumble-dice").row(_armor_worn(sheet)).cells[-1])


def throwing_range(sheet: Sheet) -> int:
    strength = sheet.score("strength")
    return FREE_THROW if strength is None else min(strength * 5, FREE_THROW)


def row_of(table: str, who: Fighter) -> int | None:
    sheet = who.sheet
    if table == "monster-crits":
        return _monster_row(sheet) if sheet.level is None else None
    if table == "fumble-dice":
        return [row.key for row in rule_table("attacks", table).rows].index(_armor_worn(sheet))
    if table == "thrown-range":
        return max(throwing_range(sheet) // 5 - 1, 0)
    return None
