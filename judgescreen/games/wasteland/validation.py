"""Whether the rules can work with a sheet."""

from judgescreen.core.model.numbers import check_figures
from judgescreen.errors import Refusal
from judgescreen.games.wasteland.sheet import LADDER, MAX_WOUNDS, Sheet


def check_sheet(sheet: Sheet) -> None:
    for name, pool in (("Health", sheet.health), ("Cybernetic", sheet.cybernetic), ("Armor", sheet.armor)):
        if pool.current not in LADDER or pool.maximum not in LADDER:
            raise Refusal(f"The {name} die must be d12, d10, d8, d6, d4, d2, d1 or 0 for none.")
        if pool.current > pool.maximum:
            raise Refusal(f"The {name} die cannot be larger than its maximum.")
    if not sheet.health.maximum:
        raise Refusal("The Health die needs a maximum of d1 or more.")
    figures = (
        ("The Grit die’s faces", sheet.grit, 1, 20),
        ("Armor Rating", sheet.armor_rating, 0, 99),
        ("Defense", sheet.defense, 0, 99),
        ("Fatigue", sheet.fatigue, 0, 999),
        ("The wound penalty", sheet.wound_penalty, 0, 99),
        ("Speed", sheet.speed, 0, 9999),
        *((f"The wounds of “{one.name}”", one.wounds, 0, MAX_WOUNDS) for one in sheet.weapons),
    )
    check_figures(figures)
