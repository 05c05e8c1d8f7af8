"""The order in which a creature uses its attacks: claw, claw, bite."""

from collections.abc import Sequence
from functools import lru_cache

from judgescreen.core.powers.phrases import titled
from judgescreen.games.shatterlands.powers.sheet_powers import counted_name, powers_of
from judgescreen.games.shatterlands.sheet import Sheet

MELEE, MISSILE = "routine", "routine-missile"
"""The attack form's picks."""


def routines_of(sheet: Sheet) -> dict[str, tuple[int, ...]]:
    """Each routine as indexes of weapons, one for each action die. The last die carries any that are over."""
    if not sheet.weapons:
        return {}
    if sheet.special and (written := powers_of(sheet).routine):
        return {MELEE: written}
    if len(sheet.weapons) == 1 and len(sheet.action_dice) < 2 and counted_name(sheet.weapons[0].name)[0] == 1:
        return {}
    weapons = tuple([(one.name, one.kind) for one in sheet.weapons])
    # A character chooses a weapon for each die.
    return _listed(weapons, len(sheet.action_dice) if sheet.level is None else 1)


@lru_cache(maxsize=1024)
def _listed(weapons: tuple[tuple[str, str], ...], dice: int) -> dict[str, tuple[int, ...]]:
    """Melee goes with melee and missile with missile, and spare dice repeat the first attack."""
    routines = {}
    for pick, kinds in ((MELEE, ("melee",)), (MISSILE, ("missile", "firearm", "shotgun", "thrown"))):
        listed = [index for index, (_, kind) in enumerate(weapons) if kind in kinds]
        counted = [index for index in listed for _ in range(counted_name(weapons[index][0])[0])]
        steps = counted if counted != listed else listed[:dice]
        steps += steps[:1] * (dice - len(steps))
        if len(steps) > 1:
            routines[pick] = tuple(steps)
    return routines


def routine_name(sheet: Sheet, routine: Sequence[int]) -> str:
    """`Claw, claw, bite`."""
    return titled(", ".join(counted_name(sheet.weapons[index].name)[1] for index in routine))
