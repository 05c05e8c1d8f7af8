"""Correcting a record in the preview, and bringing a character's sheet up to date from one."""

from copy import deepcopy

from judgescreen.core.fight import joining
from judgescreen.errors import Refusal
from judgescreen.exchange.text import excerpt
from judgescreen.games.shatterlands.exchange.fields import FIELDS, read_field
from judgescreen.games.shatterlands.exchange.sheets import to_sheet
from judgescreen.games.shatterlands.exchange.stat_block import StatBlock
from judgescreen.games.shatterlands.exchange.writing import field_texts
from judgescreen.games.shatterlands.sheet import Sheet


def correct(record: StatBlock, key: str, text: str) -> StatBlock:
    """A copy with one of its `field_texts` retyped, or a `Refusal`."""
    fixed, blank = deepcopy(record), StatBlock()
    for name in _OWNED.get(key, ()):
        setattr(fixed, name, getattr(blank, name))
    fixed.saves.pop(key, None)
    fixed.abilities.pop(key, None)
    if key == "notes":
        fixed.notes = text
    elif rest := read_field(fixed, key, joining.clean_name(text) if key == "name" else text):
        example = field_texts(record).get(key)
        raise Refusal(
            f"{FIELDS[key][0]}: cannot read {excerpt(rest)}."
            + (f" It was {excerpt(example)}." if example else "")
        )
    return fixed


_OWNED = {
    **{key: (key,) for key in ("player", "level", "hd", "hp", "nature", "tags", "luck_die")},
    "count": ("count", "count_dice"),
    "class": ("character_class",),
    "init": ("init", "init_die"),
    "atk": ("attacks",),
    "bonus": ("attack_bonus", "deed_die"),
    "crit": ("crit_table", "crit_die", "threat"),
    "fumble": ("fumble_die",),
    "ac": ("ac", "armor"),
    "mv": ("speed", "speed_note"),
    "act": ("action_dice",),
    "sp": ("special",),
    "al": ("alignment",),
    "morale": ("fearless",),
}
"""What each field sets on a record, and so what retyping it clears."""


def has_same_scores(record: StatBlock, sheet: Sheet) -> bool:
    """The generator gives no names, so a character who was named at the table is known by their six scores."""
    return len(sheet.abilities) == 6 and record.abilities == {
        name: score.maximum for name, score in sheet.abilities.items()
    }


def update_sheet(old: Sheet, record: StatBlock) -> None:
    """Take what the file gave. Scars, wounds and programs are the campaign's."""
    sheet, blank = to_sheet(record), Sheet()
    if record.hp:
        old.hp, old.max_hp = max(sheet.max_hp - (old.max_hp - old.hp), 1) if old.hp else 0, sheet.max_hp
    for ability, score in sheet.abilities.items():
        if before := old.abilities.get(ability):
            score.current = max(score.maximum - (before.maximum - before.current), 0)
    old.abilities |= sheet.abilities
    old.saves |= sheet.saves
    given = {
        "level": record.level,
        "speed": record.speed,
        "action_dice": record.action_dice,
        "nature": record.nature or None,
    }
    for name in Sheet.__struct_fields__:
        value = getattr(sheet, name)
        is_given = given[name] is not None if name in given else value != getattr(blank, name)
        if is_given and name not in ("hp", "max_hp", "abilities", "saves", "hit_dice"):
            setattr(old, name, value)
    if sheet.weapons:
        old.in_hand = 0
