"""Weapons and shields to start a sheet from."""

from functools import cache

import msgspec
from msgspec import Struct

from judgescreen.games.scarterra.sheet import Shield, Weapon
from judgescreen.resources import shipped


class Gear(Struct, forbid_unknown_fields=True):
    weapons: list[Weapon]
    shields: list[Shield]


@cache
def gear() -> Gear:
    """Copy a piece before putting it on a sheet."""
    return msgspec.toml.decode(shipped("assets", "scarterra", "gear.toml").read_bytes(), type=Gear)
