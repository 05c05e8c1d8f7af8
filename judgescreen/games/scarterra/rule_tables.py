"""The figures of the reference tables, from the same files that the look-up shows."""

from msgspec import Struct

from judgescreen.core.model.shipped_tables import F, NamedRow, figures_of


class Complication(Struct, frozen=True):
    source: str
    """What it is called in a total."""
    dice: int = 0
    difficulty: int = 0
    damage: int = 0
    name: str = ""


class ArmorRow(NamedRow, frozen=True, kw_only=True):
    soak: int


class _HealthLevel(NamedRow, frozen=True, kw_only=True):
    """The modifier at this level, for those who can still act on it."""

    hero: int | None = None
    expendable: int | None = None


class _ShieldLevel(NamedRow, frozen=True, kw_only=True):
    state: str


class _HazardPool(NamedRow, frozen=True, kw_only=True):
    traits: list[str]


def _figures(file: str, key: str, row_type: type[F]) -> dict[str, F]:
    return figures_of("scarterra", file, f"scarterra-{key}", row_type)


COMPLICATIONS = _figures("complications", "complications", Complication)
AIMS = _figures("complications", "targeting", Complication)
SIZES = {key: row.name for key, row in _figures("complications", "sizes", NamedRow).items()}
"""Smallest first."""
ARMOR = _figures("harm", "armor", ArmorRow)
_LEVELS = _figures("harm", "health", _HealthLevel).values()
HERO_TRACK = tuple(-level.hero for level in _LEVELS if level.hero is not None)
"""The dice lost at each level of health. One more level, the last, is Incapacitated."""
EXPENDABLE_TRACK = tuple(-level.expendable for level in _LEVELS if level.expendable is not None)
SHIELD_TRACK = tuple(level.state for level in _figures("shields", "shield-levels", _ShieldLevel).values())
HAZARD_POOLS = {row.name: row.traits for row in _figures("dice", "hazard-pools", _HazardPool).values()}
