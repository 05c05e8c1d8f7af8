"""A creature or character as a file gives it, in the terms of a stat line."""

from msgspec import Struct, field

from judgescreen.exchange.records import Record


class Attack(Struct, kw_only=True):
    name: str
    bonus: int | None = None
    kind: str | None = None
    """`melee`, `ranged` or `both`."""
    damage: str | None = None
    rider: str = ""
    bonus_die: str = ""
    """Dice, or `deed` where the size of the deed die is not given."""
    bonus_die_damage: bool = False
    ranges: tuple[int, ...] = ()
    weapon: str = ""
    """The sheet's kind of weapon, where the text says it outright."""
    two_handed: bool = False


class StatBlock(Record, kw_only=True):
    level: int | None = None
    character_class: str = ""
    abilities: dict[str, int] = field(default_factory=dict)
    init: int | None = None
    init_die: str = ""
    ac: int | None = None
    armor: str = ""
    hd: str | None = None
    action_dice: list[str] | None = None
    """One die each, with any bonus: `d20+5`."""
    saves: dict[str, int] = field(default_factory=dict)
    attacks: list[Attack] = field(default_factory=list)
    attack_bonus: int | None = None
    deed_die: str = ""
    crit_table: str = ""
    crit_die: str = ""
    threat: int | None = None
    fumble_die: str = ""
    luck_die: str = ""
    speed: int | None = None
    speed_note: str = ""
    alignment: str = ""
    nature: str = ""
    fearless: bool | None = None
