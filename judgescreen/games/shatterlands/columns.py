"""The roster's columns. Overtyping is a correction: it sets the figure shown, with no side effects."""

import re

from msgspec.structs import replace

from judgescreen.core.engine.sheet_facts import Column
from judgescreen.core.fight.overtyping import editable
from judgescreen.core.model.numbers import plain, read_number
from judgescreen.dice import parse, signed
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import harm, stats
from judgescreen.games.shatterlands.sheet import SAVES, Fighter, Score, Sheet, Weapon
from judgescreen.games.shatterlands.validation import check_action_die


def health_text(sheet: Sheet) -> str:
    return f"{sheet.hp} / {sheet.max_hp}"


def overtype_health(who: Fighter, text: str) -> None:
    """`7`, or `7 / 15` to set the maximum too."""
    current, slash, maximum = text.partition("/")
    hp = read_number("Hit points", current, 0, 9999)
    if slash:
        who.sheet.max_hp = read_number("Maximum hit points", maximum, 1, 9999)
    before, who.sheet.hp = who.sheet.hp, hp
    harm.follow_hit_points(who, before)


def _write_ac(who: Fighter, text: str) -> None:
    wanted, sheet = read_number("AC", text, 0), who.sheet
    # Having a typed AC changes what a shield and armor damage count for, so one step may not land on it.
    while change := wanted - stats.armor_class(who):
        sheet.typed_ac = wanted if sheet.typed_ac is None else sheet.typed_ac + change


def read_action_dice(text: str) -> list[str]:
    dice = []
    for part in re.split(r"[,;]|\+(?=\s*\d*d)|(?<=\d)\s+(?=\d*d)", text.lower()):
        count, _, rest = part.strip().partition("d")
        if count and not (count.isascii() and count.isdigit() and 1 <= int(count[:3]) <= 20):
            raise Refusal("Write action dice like “d20, d16”.")
        check_action_die(f"d{rest}")
        dice += [str(parse(f"d{rest}"))[1:]] * int(count or 1)
    return dice


def _write_action_dice(who: Fighter, text: str) -> None:
    who.sheet.action_dice = read_action_dice(text)


def _save(save: str) -> Column[Sheet]:
    def write(who: Fighter, text: str) -> None:
        who.sheet.saves[save] = read_number("A save", text, -99) - who.sheet.shift(SAVES[save])

    return editable(save.title(), lambda who: signed(stats.save_bonus(who.sheet, save)), write)


def _read_luck(who: Fighter) -> str:
    luck = who.sheet.score("luck")
    return "" if luck is None else str(luck)


def _write_luck(who: Fighter, text: str) -> None:
    luck, old = read_number("Luck", text, 0), who.sheet.abilities.get("luck")
    who.sheet.abilities["luck"] = Score(luck, max(luck, old.maximum if old else 0))


def _write_speed(who: Fighter, text: str) -> None:
    feet = read_number("Speed", text.strip().removesuffix("ft").rstrip("'’"), 0, 999)
    if feet != stats.speed(who):
        who.sheet.speed = feet * stats.speed_divisor(who) + stats.speed_lost(who)


def _read_attack(who: Fighter) -> str:
    weapon = who.sheet.weapon
    if weapon is None:
        return ""
    bonus = sum(modifier.value for modifier in stats.attack_modifiers(who.sheet, weapon))
    damage = stats.damage_text(who.sheet, weapon)
    return f"{weapon.name} {signed(bonus)}" + (f" ({damage})" if damage else "")


def _write_attack(who: Fighter, text: str) -> None:
    match = re.fullmatch(r"(.{1,80}?) ?([+-][0-9]{1,2})? ?(?:\(([^()]*)\))?", " ".join(plain(text).split()))
    if not match:
        raise Refusal("Write an attack like “Pipe +1 (1d6)”.")
    sheet, damage = who.sheet, parse(match[3]) if match[3] else None
    weapon = sheet.weapon
    if weapon is None:
        weapon = Weapon(name=match[1], totals=True)
        sheet.weapons.append(weapon)
        sheet.in_hand = len(sheet.weapons) - 1
    weapon.name = match[1]
    if match[2]:
        weapon.bonus += int(match[2]) - sum(one.value for one in stats.attack_modifiers(sheet, weapon))
    if damage:
        weapon.damage = str(damage + -stats.strength_to_damage(sheet, weapon))


def _write_level(who: Fighter, text: str) -> None:
    who.sheet.level = read_number("Level", text, 0, 99)


LEVEL: Column[Sheet] = Column("Level", lambda who: str(who.sheet.level), _write_level)
_MINOR = ("Act", "Fort", "Ref", "Will", "Speed")
_COLUMNS: tuple[Column[Sheet], ...] = (
    editable("AC", lambda who: str(stats.armor_class(who)), _write_ac),
    editable("HP", lambda who: health_text(who.sheet), overtype_health),
    editable(
        "Act", lambda who: ", ".join(parse(d).pretty for d in who.sheet.action_dice), _write_action_dice
    ),
    *map(_save, SAVES),
    editable("Luck", _read_luck, _write_luck),
    editable("Speed", lambda who: str(stats.speed(who)), _write_speed),
    editable("Attack", _read_attack, _write_attack),
)


COLUMNS = tuple(replace(one, minor=one.title in _MINOR) for one in _COLUMNS)
