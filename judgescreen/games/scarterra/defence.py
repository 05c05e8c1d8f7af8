"""How a target can defend: a shield, a parry or a dodge."""

from collections.abc import Sequence

from judgescreen.core.engine.play import World
from judgescreen.core.engine.rolls import Modifier
from judgescreen.games.scarterra.pools import Pool, own_dice, pool_of
from judgescreen.games.scarterra.rule_tables import COMPLICATIONS
from judgescreen.games.scarterra.sheet import Fighter, Sheet, Weapon

SHIELD, PARRY, DODGE, OFF_HAND_PARRY, NONE = "shield", "parry", "dodge", "off-hand-parry", "none"
NAMES = {SHIELD: "Shield", PARRY: "Parry", DODGE: "Dodge", OFF_HAND_PARRY: "Off-hand parry", NONE: "None"}


def hampered_off_hand(sheet: Sheet, weapon: Weapon) -> bool:
    return not (sheet.ambidextrous or weapon.light)


def ways_to_defend(who: Fighter, ranged: bool) -> list[str]:
    """Missiles cannot be parried with a weapon, and nothing can with a bow or bare hands."""
    shield = [SHIELD] if who.sheet.raised_shield else []
    parries = not ranged and who.sheet.wielded.kind == "melee"
    return [*shield, PARRY, DODGE, OFF_HAND_PARRY] if parries else [*shield, DODGE]


def _traits(way: str) -> tuple[str, str]:
    return ("Dexterity", "Dodge" if way == DODGE else "Melee")


def _other_dice(who: Fighter, way: str) -> list[Modifier]:
    parts = [Modifier(-one.defence_loss, one.name) for one in who.conditions if one.defence_loss]
    if way == SHIELD and (shield := who.sheet.shield):
        parts.append(Modifier(shield.worth(shield.parry), shield.name))
    return parts


def defence_dice(who: Fighter, way: str) -> int:
    return max(sum([part.value for part in own_dice(who, _traits(way)) + _other_dice(who, way)]), 0)


def best_defence(who: Fighter, ranged: bool = False) -> str:
    ways = [way for way in ways_to_defend(who, ranged) if way != OFF_HAND_PARRY]
    return ways[0] if len(ways) == 1 else max(ways, key=lambda way: defence_dice(who, way))


def defence_of(world: World[Sheet], who: Fighter, way: str, hardships: Sequence[Modifier] = ()) -> Pool:
    if way == NONE:
        return Pool("No defence", ())
    if way == OFF_HAND_PARRY and hampered_off_hand(who.sheet, who.sheet.wielded):
        hardships = [*hardships, Modifier(COMPLICATIONS["off-hand"].difficulty, "off-hand")]
    name = "Shield parry" if way == SHIELD else NAMES[way]
    return pool_of(world, who, name, _traits(way), _other_dice(who, way), hardships)


def passive_defence(who: Fighter) -> list[Modifier]:
    shield = who.sheet.raised_shield
    return [Modifier(-shield.worth(shield.passive), "their shield")] if shield else []


def helpless(who: Fighter) -> bool:
    return who.state == "down" or who.state == "dead" or who.has("immobilized")


def unaware(world: World[Sheet], who: Fighter) -> bool:
    seat = world.fight.seats.get(who.id)
    return who.has("unaware") or (seat is not None and seat.surprised and world.fight.round <= 1)


def off_guard(world: World[Sheet], who: Fighter) -> bool:
    """Whether they get no defence roll, unless the Judge gives them one."""
    return helpless(who) or who.has("stunned") or unaware(world, who)
