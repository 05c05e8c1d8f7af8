"""The roster's columns, and reading what the Judge types over them."""

import re

from judgescreen.core.engine.sheet_facts import Column
from judgescreen.core.fight.overtyping import NOTHING, editable
from judgescreen.core.model.combatant import follow_health
from judgescreen.core.model.numbers import read_number
from judgescreen.errors import Refusal
from judgescreen.games.wasteland.attack_plan import defense
from judgescreen.games.wasteland.sheet import LADDER, Fighter, Pool, Sheet


def pool_text(pool: Pool) -> str:
    if not pool.maximum:
        return NOTHING
    return f"{pool} / d{pool.maximum}" if pool.steps_lost else str(pool)


def _faces(text: str) -> int:
    word = text.strip().lower()
    if word in ("empty", "none", "-", NOTHING):
        return 0
    match = re.fullmatch(r"(?:1?d)?([0-9]{1,2})", word)
    if match is None or int(match[1]) not in LADDER:
        raise Refusal(f"Type d12, d10, d8, d6, d4, d2, d1 or 0, not “{text.strip()[:20]}”.")
    return int(match[1])


def read_pool(text: str, old: Pool) -> Pool:
    """`d6`, or `d6 / d10` to give the maximum too."""
    now, slash, most = text.partition("/")
    current = _faces(now)
    maximum = _faces(most) if slash else max(old.maximum, current)
    if current > maximum:
        raise Refusal("A die cannot be larger than its maximum.")
    return Pool(current, maximum)


def overtype_health(who: Fighter, text: str) -> None:
    health = read_pool(text, who.sheet.health)
    if not health.maximum:
        raise Refusal("The Health die needs a maximum of d1 or more.")
    follow_health(who, who.sheet.health.current, health.current)
    who.sheet.health = health


def _write_cybernetic(who: Fighter, text: str) -> None:
    who.sheet.cybernetic = read_pool(text, who.sheet.cybernetic)


def _write_armor(who: Fighter, text: str) -> None:
    who.sheet.armor = read_pool(text, who.sheet.armor)


def _write_rating(who: Fighter, text: str) -> None:
    who.sheet.armor_rating = min(read_number("Armor Rating", text) + who.sheet.armor.steps_lost, 99)


def _write_defense(who: Fighter, text: str) -> None:
    lost = who.sheet.defense - defense(who)
    who.sheet.defense = min(max(read_number("Defense", text) + lost, 0), 99)


def _write_fatigue(who: Fighter, text: str) -> None:
    who.sheet.fatigue = read_number("Fatigue", text)


def _weapon(who: Fighter) -> str:
    if not who.sheet.weapons:
        return NOTHING
    weapon = who.sheet.weapons[0]
    training = who.sheet.trained(weapon.skill)
    return f"{weapon.name} d{training.die}{training.bonus + weapon.bonus:+d} ({weapon.wounds})"


COLUMNS: tuple[Column[Sheet], ...] = (
    editable("Def", lambda who: str(defense(who)), _write_defense),
    editable("Health", lambda who: pool_text(who.sheet.health), overtype_health),
    editable("Cyber", lambda who: pool_text(who.sheet.cybernetic), _write_cybernetic),
    editable("Armor", lambda who: pool_text(who.sheet.armor), _write_armor),
    editable("AR", lambda who: str(who.sheet.protection), _write_rating),
    editable("Fatigue", lambda who: str(who.sheet.fatigue), _write_fatigue),
    Column("Attack", _weapon),
)
