"""The figures of the reference tables, from the same files that the look-up shows."""

from typing import NamedTuple

from judgescreen.core.model.shipped_tables import F, NamedRow, figures_of
from judgescreen.dice import Dice, parse, signed
from judgescreen.games.shatterlands.sheet import Fighter, Sheet, Weapon

_NUMERALS = ("I", "II", "III", "IV", "V")
FREE_THROW = 45


class Adjustment(NamedTuple):
    bonus: int
    steps: int

    @property
    def text(self) -> str:
        """`−2` or `−1d`; empty where the row does not apply."""
        return f"{signed(self.steps)}d" if self.steps else signed(self.bonus) if self.bonus else ""


class AttackModifier(NamedRow, frozen=True, kw_only=True):
    melee: int = 0
    melee_steps: int = 0
    missile: int = 0
    missile_steps: int = 0


class MonsterCrit(NamedRow, frozen=True, kw_only=True):
    """A table and a die for each nature."""

    humanoid: tuple[str, str]
    creature: tuple[str, str]
    artificial: tuple[str, str]


class FumbleDie(NamedRow, frozen=True, kw_only=True):
    die: str


class CommonSkill(NamedRow, frozen=True, kw_only=True):
    abilities: tuple[str, ...]


class Device(NamedRow, frozen=True, kw_only=True):
    example: str
    low: int
    high: int | None = None


class SizeAdvantage(NamedRow, frozen=True, kw_only=True):
    bonus: int


class Activity(NamedRow, frozen=True, kw_only=True):
    free: bool = False
    with_move: bool = False


class Band(NamedRow, frozen=True, kw_only=True):
    result: str


class Challenge(NamedRow, frozen=True, kw_only=True):
    title: str


def _figures(file: str, key: str, row_type: type[F]) -> dict[str, F]:
    return figures_of("shatterlands", file, key, row_type)


ATTACK_MODIFIERS = _figures("attacks", "attack-modifiers", AttackModifier)
MONSTER_CRITS = list(_figures("attacks", "monster-crits", MonsterCrit).values())
FUMBLE_DICE = _figures("attacks", "fumble-dice", FumbleDie)
COMMON_SKILLS = _figures("checks", "common-skills", CommonSkill)
DEVICES = _figures("checks", "tech-dcs", Device)
SCALED_BANDS = list(_figures("checks", "scaled-dcs", Band).values())
CHALLENGES = _figures("checks", "difficulty-levels", Challenge)
SIZE_ADVANTAGES = _figures("combat", "grappling", SizeAdvantage)
ACTIVITIES = _figures("turns", "action-timing", Activity)


def adjustment(key: str, melee: bool) -> Adjustment:
    row = ATTACK_MODIFIERS[key]
    return Adjustment(row.melee, row.melee_steps) if melee else Adjustment(row.missile, row.missile_steps)


def _monster_row(sheet: Sheet) -> int:
    return min(int(sheet.rank), len(MONSTER_CRITS) - 1)


def crit_table(sheet: Sheet, weapon: Weapon, everyone: bool = False) -> tuple[str, Dice]:
    """The table's name (`III`, `FII`, `BC`) and its die. F and G are for level 1 and up, or for `everyone`."""
    name, die = "I", "d4"
    if sheet.level is None:
        row = MONSTER_CRITS[_monster_row(sheet)]
        name, die = {"humanoid": row.humanoid, "creature": row.creature, "artificial": row.artificial}[
            sheet.nature
        ]
    name = sheet.crit_table.upper() or name
    if sheet.level or everyone:
        if weapon.kind == "grenade":
            name = "G"
        elif weapon.kind in ("firearm", "shotgun") and name in _NUMERALS:
            name = f"F{name}"
    return name, parse(sheet.crit_die or die)


def _armor_worn(sheet: Sheet) -> str:
    return "light" if sheet.armor_category == "none" and sheet.shield_bonus else sheet.armor_category


def fumble_die(sheet: Sheet) -> Dice:
    return parse(sheet.fumble_die or FUMBLE_DICE[_armor_worn(sheet)].die)


def throwing_range(sheet: Sheet) -> int:
    strength = sheet.score("strength")
    return FREE_THROW if strength is None else min(strength * 5, FREE_THROW)


def row_of(table: str, who: Fighter) -> int | None:
    sheet = who.sheet
    if table == "monster-crits":
        return _monster_row(sheet) if sheet.level is None else None
    if table == "fumble-dice":
        return list(FUMBLE_DICE).index(_armor_worn(sheet))
    if table == "thrown-range":
        return max(throwing_range(sheet) // 5 - 1, 0)
    return None
