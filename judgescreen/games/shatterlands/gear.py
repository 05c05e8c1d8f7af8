"""Common weapons and armor, and the trades of level-0 characters. All of it is house content."""

from copy import copy
from functools import cache

import msgspec
from msgspec import Struct

from judgescreen.games.shatterlands.sheet import ArmorCategory, Weapon
from judgescreen.resources import shipped


class Armor(Struct, frozen=True):
    name: str
    bonus: int
    category: ArmorCategory


class Occupation(Struct, frozen=True):
    name: str
    tool: str
    like: str
    """The name of the weapon that the tool counts as."""
    keepsake: str


class _Gear(Struct, frozen=True, forbid_unknown_fields=True):
    weapons: tuple[Weapon, ...]
    armors: tuple[Armor, ...]
    names: tuple[str, ...]
    occupations: tuple[Occupation, ...]


@cache
def _gear() -> _Gear:
    return msgspec.toml.decode(shipped("assets", "shatterlands", "gear.toml").read_bytes(), type=_Gear)


def weapons() -> tuple[Weapon, ...]:
    """Fresh copies, since a weapon on a sheet can be jammed or broken."""
    return tuple(copy(weapon) for weapon in _gear().weapons)


def armors() -> tuple[Armor, ...]:
    return _gear().armors


def names() -> tuple[str, ...]:
    return _gear().names


def occupations() -> tuple[Occupation, ...]:
    return _gear().occupations
