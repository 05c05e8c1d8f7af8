"""The roster's columns, and reading what the Judge types over them."""

import re

from judgescreen.core.engine.sheet_facts import Column
from judgescreen.core.fight.overtyping import NOTHING, editable
from judgescreen.core.model.combatant import follow_health
from judgescreen.core.model.numbers import read_number
from judgescreen.errors import Refusal
from judgescreen.games.scarterra import defence
from judgescreen.games.scarterra.harm import health_text
from judgescreen.games.scarterra.pools import dice_text, own_dice
from judgescreen.games.scarterra.rule_tables import ARMOR, SHIELD_TRACK
from judgescreen.games.scarterra.sheet import DESTROYED, HARMS, MAX_DOTS, MAX_LEVELS, Fighter, Sheet, Shield
from judgescreen.games.scarterra.shields import shield_text


def overtype_health(who: Fighter, text: str) -> None:
    """Levels left, or `7 / 12` to give the track's length too. Levels newly lost are lethal."""
    sheet, (now, slash, most) = who.sheet, text.partition("/")
    levels = read_number("The number of health levels", most, 1, MAX_LEVELS) if slash else sheet.levels
    left = read_number("Health", now, 0, levels)
    follow_health(who, sheet.levels_left, left)
    sheet.resize(levels)
    if left < sheet.levels_left:
        sheet.mark("lethal", sheet.levels_left - left)
    else:
        sheet.mend(left - sheet.levels_left)


def _wounds(who: Fighter) -> str:
    sheet = who.sheet
    marks = " ".join(
        f"{getattr(sheet, harm)}{harm[0].upper()}" for harm in HARMS[::-1] if getattr(sheet, harm)
    )
    return (marks or NOTHING) + (f" (−{sheet.wound_penalty})" if sheet.wound_penalty else "")


def _write_dodge(who: Fighter, text: str) -> None:
    rest = sum(part.value for part in own_dice(who, ["Dexterity"])) - sum(
        c.defence_loss for c in who.conditions
    )
    dice = read_number("Dodge", text, max(rest, 0), max(rest + MAX_DOTS, 0))
    who.sheet.traits["Dodge"] = min(dice - rest, MAX_DOTS)


def _write_armor(who: Fighter, text: str) -> None:
    word = text.strip().lower()
    for key, armor in ARMOR.items():
        if word in (key, armor.name.lower(), str(armor.soak)):
            who.sheet.wear(key)
            return
    raise Refusal(f"Armor is one of: {', '.join(f'{key} ({one.soak})' for key, one in ARMOR.items())}.")


def _write_shield(who: Fighter, text: str) -> None:
    """Levels left, a state such as `damaged`, or `none`."""
    word, states = text.strip().lower(), [state.lower() for state in SHIELD_TRACK]
    if word in ("", "none", "-", NOTHING):
        who.sheet.shield = None
        return
    shield = who.sheet.shield or Shield()
    if left := re.fullmatch(rf"(?:[a-z]+ )?([0-{DESTROYED}])(?: ?/ ?{DESTROYED})?", word):
        shield.damage = DESTROYED - int(left[1])
    elif word in states:
        shield.damage = 0 if word == "ok" else states.index(word) + 1
    elif word != "dropped":
        raise Refusal(
            f"Type the shield’s levels left, from 0 to {DESTROYED}, a state such as Damaged, or none."
        )
    shield.dropped, who.sheet.shield = word == "dropped", shield


def _weapon(who: Fighter) -> str:
    sheet, weapon = who.sheet, who.sheet.wielded
    dice = sum(part.value for part in own_dice(who, ("Dexterity", weapon.ability))) + weapon.bonus_dice
    soft, hard = (sheet.base_damage(weapon, hard) for hard in (False, True))
    return f"{weapon.name}, {dice_text(max(dice, 0))}, {soft}/{hard} dmg"


COLUMNS: tuple[Column[Sheet], ...] = (
    editable("Health", lambda who: health_text(who.sheet), overtype_health),
    Column("Wounds", _wounds),
    editable("Dodge", lambda who: str(defence.defence_dice(who, defence.DODGE)), _write_dodge),
    editable("Armor", lambda who: str(ARMOR[who.sheet.armor].soak), _write_armor),
    editable(
        "Shield", lambda who: shield_text(who.sheet.shield) if who.sheet.shield else NOTHING, _write_shield
    ),
    Column("Attack", _weapon),
)
