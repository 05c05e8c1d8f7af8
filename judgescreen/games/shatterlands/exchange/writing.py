"""Stat lines and spreadsheet rows that import again."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from judgescreen.core.model.encounter import Creature, Group
from judgescreen.dice import parse
from judgescreen.exchange.text import squeeze
from judgescreen.exchange.writing import csv_text
from judgescreen.games.shatterlands.exchange import guesses
from judgescreen.games.shatterlands.exchange.fields import FIELDS, read_field
from judgescreen.games.shatterlands.exchange.stat_block import Attack, StatBlock
from judgescreen.games.shatterlands.sheet import ABILITIES, SAVES, Fighter, Sheet, Weapon, modifier_for

Writable = Creature[Sheet] | Group[Sheet] | Fighter | StatBlock


def to_record(thing: Writable) -> StatBlock:
    """The totals of a sheet, unhurt."""
    if isinstance(thing, StatBlock):
        return thing
    owner = thing.creature if isinstance(thing, Group) else thing
    record = _from_sheet(owner.sheet)
    record.name, record.notes = owner.name, owner.notes
    if guesses.fearless(record).value != owner.sheet.fearless or owner.sheet.fearless:
        record.fearless = owner.sheet.fearless
    if isinstance(owner, Creature):
        record.tags = owner.tags
    else:
        record.pc, record.player = owner.pc, owner.player
    if isinstance(thing, Group):
        read_field(record, "count", thing.count)
        record.hp = [] if thing.roll_health and not thing.health else list(thing.health) or record.hp
    return record


def _modifier(sheet: Sheet, ability: str) -> int:
    return modifier_for(sheet.abilities[ability].maximum) if ability in sheet.abilities else 0


def _from_sheet(sheet: Sheet) -> StatBlock:
    agility = _modifier(sheet, "agility")
    return StatBlock(
        level=sheet.level,
        character_class=sheet.character_class,
        abilities={ability: score.maximum for ability, score in sheet.abilities.items()},
        init=agility + sheet.initiative_bonus if sheet.typed_initiative is None else sheet.typed_initiative,
        init_die=sheet.initiative_die,
        ac=10 + sheet.armor_bonus + sheet.shield_bonus + agility
        if sheet.typed_ac is None
        else sheet.typed_ac,
        armor=sheet.armor,
        hd=sheet.hit_dice or None,
        hp=[sheet.max_hp] if sheet.max_hp else [],
        action_dice=list(sheet.action_dice),
        saves=dict(sheet.saves),
        attacks=[_from_weapon(sheet, weapon) for weapon in sheet.weapons],
        attack_bonus=sheet.attack_bonus or None,
        crit_table=sheet.crit_table,
        crit_die=sheet.crit_die,
        threat=None if sheet.threat == 20 else sheet.threat,
        fumble_die=sheet.fumble_die,
        luck_die=sheet.luck_die,
        speed=sheet.speed,
        speed_note=sheet.speed_note,
        special=sheet.special,
        alignment=sheet.alignment,
        nature=sheet.nature,
    )


def _from_weapon(sheet: Sheet, weapon: Weapon) -> Attack:
    melee, bonus, damage = weapon.kind == "melee", weapon.bonus, weapon.damage
    if not weapon.totals:
        bonus += sheet.attack_bonus + _modifier(sheet, "strength" if melee else "agility")
        damage = str(parse(damage) + _modifier(sheet, "strength")) if melee and damage else damage
    attack = Attack(
        name=weapon.name,
        bonus=bonus,
        kind="melee" if melee else "ranged",
        damage=damage or None,
        rider=weapon.rider,
        bonus_die=weapon.bonus_die,
        bonus_die_damage=weapon.bonus_die_damage,
        ranges=tuple(dict.fromkeys(filter(None, (weapon.normal_range, weapon.max_range)))),
        two_handed=weapon.two_handed,
    )
    attack.weapon = "" if guesses.weapon_kind(attack).value == weapon.kind else weapon.kind
    return attack


def _attack_text(attack: Attack) -> str:
    bonus = (
        "" if attack.bonus is None else f"{attack.bonus:+d}" + (attack.bonus_die and f"+{attack.bonus_die}")
    )
    kind = {"melee": "melee", "ranged": "missile fire", "both": "melee/ranged"}.get(attack.kind or "", "")
    damage = attack.damage and attack.damage + "+deed" * attack.bonus_die_damage
    follows_on = re.match(r"plus |and |[a-z]+$", attack.rider)
    details = [
        damage and f"{damage} {attack.rider}" if follows_on else damage,
        f"range {'/'.join(map(str, attack.ranges))}'" if attack.ranges else "",
        attack.weapon,
        "two-handed" * attack.two_handed,
        "" if damage and follows_on else attack.rider,
    ]
    inside = ", ".join(filter(None, details))
    # A comma or an "or" in the name would read as two attacks.
    name = re.sub(r"[,;]| or(?= )", " /", attack.name)
    return squeeze(f"{name} {bonus} {kind} {inside and f'({inside})'}")


def _action_text(dice: Sequence[str]) -> str:
    runs = [(die, len(list(run))) for die, run in groupby(re.sub("^1d", "d", die) for die in dice)]
    return "+".join(f"{count}{die}" for die, count in runs)


def field_texts(record: StatBlock) -> dict[str, str]:
    """Each field as a Judge would type it, by its key in `FIELDS`; empty where it is not given."""

    def number(value: int | None, form: str = "d") -> str:
        return "" if value is None else format(value, form)

    crit = "/".join(filter(None, (record.crit_table, record.crit_die)))
    alike = len(record.hp) > 1 and len(set(record.hp)) == 1
    noted_speed = re.search(r"\d+", record.speed_note)
    only_noted = (
        noted_speed
        and re.match("(?!or |and )[a-z]", record.speed_note, re.I)
        and noted_speed[0] == str(record.speed)
    )
    return {
        "name": record.name,
        "count": record.count_dice or ("" if record.count == 1 else number(record.count)),
        "player": record.player,
        "class": record.character_class,
        "level": number(record.level),
        **{ability: number(record.abilities.get(ability)) for ability in ABILITIES},
        "init": number(record.init, "+d") + (record.init_die and f"+{record.init_die}"),
        "atk": " or ".join(map(_attack_text, record.attacks)) or "none",
        "bonus": number(record.attack_bonus, "+d"),
        "crit": f"{record.threat}-20 {crit}".strip() if record.threat else crit,
        "fumble": record.fumble_die,
        "luck_die": record.luck_die,
        "ac": number(record.ac) + (record.armor and f" ({record.armor})"),
        "hd": record.hd or "",
        "hp": f"{record.hp[0]} each" if alike else ", ".join(map(str, record.hp)),
        "mv": record.speed_note
        if only_noted or record.speed is None
        else f"{record.speed}' {record.speed_note}".strip(),
        "act": _action_text(record.action_dice or ()),
        "sp": record.special,
        **{save: number(record.saves.get(save), "+d") for save in SAVES},
        "al": record.alignment,
        "nature": record.nature,
        "morale": {True: "fearless", False: "checks", None: ""}[record.fearless],
        "tags": ", ".join(record.tags),
        "notes": record.notes,
    }


def _name_text(record: StatBlock) -> str:
    """A name that itself ends like a count gets its real count after it."""
    probe = StatBlock()
    read_field(probe, "name", record.name)
    return record.name if probe.name == record.name else f"{record.name} (1)"


def stat_line(thing: Writable) -> str:
    record = to_record(thing)
    texts = field_texts(record)
    texts["sv"] = ", ".join(f"{save.title()} {texts[save]}" for save in SAVES if texts[save])
    guessed = guesses.nature(replace(record, nature="")).value
    texts["nature"] = "" if record.nature == guessed else record.nature
    keys = [
        "init",
        "atk",
        "crit",
        "fumble",
        "ac",
        "hd",
        "hp",
        "mv",
        "act",
        "sp",
        "sv",
        "al",
        "nature",
        "morale",
    ]
    keys += ["level", *ABILITIES] * record.pc
    parts = [f"{FIELDS[key][0]} {texts[key]}" for key in keys if texts[key]]
    parts += [
        f"{key.title()}: {texts[key]}" for key in (*["class"] * record.pc, "tags", "notes") if texts[key]
    ]
    name = f"{record.name} ({texts['count']})" if texts["count"] else _name_text(record)
    return squeeze(f"{name}: {'; '.join(parts)}.")


def records_csv(things: Iterable[Writable]) -> str:
    """Creatures or characters, a row each. Save it as `utf-8-sig` with `newline=""`, as Excel expects."""
    rows = [field_texts(record) | {"name": _name_text(record)} for record in map(to_record, things)]
    keys = [k for k in field_texts(StatBlock()) if k in ("name", "ac", "hp") or any(row[k] for row in rows)]
    header = [FIELDS[key][0] if key in FIELDS else key.title() for key in keys]
    return csv_text([header, *([row[key] for key in keys] for row in rows)])


def attacks_in_full(who: Fighter) -> str:
    """The roster's column has only the weapon in hand, and on paper there is nothing to click."""
    if len(who.sheet.weapons) < 2:
        return ""
    record = to_record(who)
    for attack in record.attacks:
        attack.rider = ""
    return field_texts(record)["atk"]
