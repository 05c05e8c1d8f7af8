"""The saved state of a mass battle. Its rules are in `judgescreen.battle`."""

from msgspec import Struct


class Battle(Struct, kw_only=True):
    id: int = 0
    name: str = ""
