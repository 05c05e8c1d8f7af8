"""Whether the rules can work with a sheet."""

from collections.abc import Iterator

from judgescreen.core.model.numbers import Figure, check_figures
from judgescreen.errors import Refusal
from judgescreen.games.scarterra.sheet import DESTROYED, HARMS, MAX_DOTS, MAX_LEVELS, MAX_RATING, Sheet


def _figures(sheet: Sheet) -> Iterator[Figure]:
    yield "Health levels", sheet.levels, 1, MAX_LEVELS
    for harm in HARMS:
        yield f"{harm.capitalize()} damage", getattr(sheet, harm), 0, sheet.levels
    yield "All damage together", sheet.damage, 0, sheet.levels
    for trait, dots in sheet.traits.items():
        yield trait, dots, 0, MAX_DOTS
    yield "Extra soak", sheet.extra_soak, 0, MAX_RATING
    yield "Fatigue", sheet.fatigue, 0, 999
    yield "The Fear Rating", sheet.fear_rating or 0, 0, 4
    yield "Speed", sheet.speed, 0, 9999
    if shield := sheet.shield:
        yield "A shield’s damage", shield.damage, 0, DESTROYED
        for name, value in (
            ("passive defence", shield.passive),
            ("parry", shield.parry),
            ("soak", shield.soak),
        ):
            yield f"A shield’s {name}", value, 0, MAX_DOTS
    for weapon in sheet.weapons:
        for name, value in (("soft", weapon.soft), ("hard", weapon.hard)):
            yield f"The {name} damage of “{weapon.name}”", value, -MAX_DOTS, MAX_RATING
        yield f"The bonus dice of “{weapon.name}”", weapon.bonus_dice, -MAX_DOTS, MAX_DOTS


def check_sheet(sheet: Sheet) -> None:
    check_figures(_figures(sheet))


def check_levels(levels: int) -> int:
    if not 1 <= levels <= MAX_LEVELS:
        raise Refusal(f"Give from 1 to {MAX_LEVELS} health levels.")
    return levels
