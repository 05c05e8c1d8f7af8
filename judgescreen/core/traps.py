"""A trap as it is saved. Its rules are in `judgescreen.hazards`."""

from msgspec import Struct


class Trap(Struct, frozen=True, kw_only=True):
    key: str
    name: str
