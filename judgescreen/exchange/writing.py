"""Exports that import again: stat lines, CSV and Markdown tables. Also the log, as Markdown."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from judgescreen.core.engine.play import Ruleset
from judgescreen.core.model.clock import time_of_day
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Creature, Group
from judgescreen.core.model.library import LogLine
from judgescreen.core.model.tables import Table
from judgescreen.core.prep.effect_notation import braces
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.exchange.fields import FIELDS, read_field
from judgescreen.exchange.records import Attack, Record
from judgescreen.exchange.sheets import nature_of, weapon_kind
from judgescreen.exchange.text import squeeze
from judgescreen.games.shatterlands.sheet import ABILITIES, SAVES, Sheet, Weapon, modifier_for

Exportable = Creature | Group | Combatant | Record


def to_record(thing: Exportable) -> Record:
    """The totals of a sheet, unhurt. Only Shatterlands sheets have a stat line."""
    if isinstance(thing, Record):
        return thing
    owner = thing.creature if isinstance(thing, Group) else thing
    if not isinstance(owner.sheet, Sheet):
        raise Refusal("Stat lines are for Shatterlands sheets. Export CSV, or print the encounter.")
    record = _from_sheet(owner.sheet)
    record.name, record.notes = owner.name, owner.notes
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


def _from_sheet(sheet: Sheet) -> Record:
    agility = _modifier(sheet, "agility")
    return Record(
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
        fearless=sheet.fearless,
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
    attack.weapon = "" if weapon_kind(attack) == weapon.kind else weapon.kind
    return attack


def _attack_text(attack: Attack) -> str:
    bonus = (
        "" if attack.bonus is None else f"{attack.bonus:+d}" + (attack.bonus_die and f"+{attack.bonus_die}")
    )
    kind = {"melee": "melee", "ranged": "missile fire", "both": "melee/ranged"}.get(attack.kind or "", "")
    details = [
        attack.damage and attack.damage + "+deed" * attack.bonus_die_damage,
        f"range {'/'.join(map(str, attack.ranges))}'" if attack.ranges else "",
        attack.weapon,
        "two-handed" * attack.two_handed,
        attack.rider,
    ]
    inside = ", ".join(filter(None, details))
    # A comma or an "or" in the name would read as two attacks.
    name = re.sub(r"[,;]| or(?= )", " /", attack.name)
    return squeeze(f"{name} {bonus} {kind} {inside and f'({inside})'}")


def _action_text(dice: Sequence[str]) -> str:
    runs = [(die, len(list(run))) for die, run in groupby(re.sub("^1d", "d", die) for die in dice)]
    return "+".join(f"{count}{die}" for die, count in runs)


def field_texts(record: Record) -> dict[str, str]:
    """Each field as a Judge would type it, by its key in `FIELDS`; empty where it is not given."""

    def number(value: int | None, form: str = "d") -> str:
        return "" if value is None else format(value, form)

    crit = "/".join(filter(None, (record.crit_table, record.crit_die)))
    alike = len(record.hp) > 1 and len(set(record.hp)) == 1
    noted_speed = re.search(r"\d+", record.speed_note)
    only_noted = noted_speed and record.speed_note[0].isalpha() and noted_speed[0] == str(record.speed)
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
        "morale": "fearless" * record.fearless,
        "tags": ", ".join(record.tags),
        "notes": record.notes,
    }


def _name_text(record: Record) -> str:
    """A name that itself ends like a count gets its real count after it."""
    probe = Record()
    read_field(probe, "name", record.name)
    return record.name if probe.name == record.name else f"{record.name} (1)"


def stat_line(thing: Exportable) -> str:
    record = to_record(thing)
    texts = field_texts(record)
    texts["sv"] = ", ".join(f"{save.title()} {texts[save]}" for save in SAVES if texts[save])
    guessed = nature_of(Record(name=record.name, attacks=record.attacks, crit_table=record.crit_table))
    texts["nature"] = "" if record.nature == guessed else record.nature
    keys = (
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
    )
    parts = [f"{FIELDS[key][0]} {texts[key]}" for key in keys if texts[key]]
    parts += [f"{key.title()}: {texts[key]}" for key in ("tags", "notes") if texts[key]]
    name = f"{record.name} ({texts['count']})" if texts["count"] else _name_text(record)
    return squeeze(f"{name}: {'; '.join(parts)}.")


def stat_lines(things: Iterable[Exportable]) -> str:
    return "\n".join(f"{stat_line(thing)}\n" for thing in things)


def _csv(rows: Iterable[Sequence[str]]) -> str:
    """A cell that a spreadsheet would take for a formula gets a leading apostrophe, which import drops."""
    out = io.StringIO()
    risky = re.compile(r"(?![+-]\d+\Z)\s*[=+\-@']")
    csv.writer(out).writerows(
        [f"'{cell.lstrip()}" if risky.match(cell) else cell for cell in row] for row in rows
    )
    return out.getvalue()


def records_csv(things: Iterable[Exportable]) -> str:
    """Creatures or characters, a row each. Save it as `utf-8-sig` with `newline=""`, as Excel expects."""
    rows = [field_texts(record) | {"name": _name_text(record)} for record in map(to_record, things)]
    keys = [k for k in field_texts(Record()) if k in ("name", "ac", "hp") or any(row[k] for row in rows)]
    header = [FIELDS[key][0] if key in FIELDS else key.title() for key in keys]
    return _csv([header, *([row[key] for key in keys] for row in rows)])


def roster_csv(people: Iterable[Combatant], rules: Ruleset) -> str:
    """For a game without stat lines: the columns of its roster, to read in a spreadsheet."""
    header = ["Name", "Player", *(column.title for column in rules.columns), "Notes"]
    rows = ([who.label, who.player, *(one.read(who) for one in rules.columns), who.notes] for who in people)
    return _csv([header, *rows])


def _table_rows(table: Table, dash: str) -> list[Sequence[str]]:
    if table.columns:
        return [table.columns, *(row.cells for row in table.rows)]
    return [
        (table.dice or "Roll", "Result"),
        *((row.span.replace("–", dash), row.text + braces(row)) for row in table.rows),
    ]


def table_csv(table: Table) -> str:
    """Ranges are written `1 to 2`, which no spreadsheet takes for a date."""
    return _csv([[table.name], *([line] for line in table.text.splitlines()), *_table_rows(table, " to ")])


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>&|~^#]|^[-+=]", r"\\\g<0>", text.strip())
    return text.replace("\n", "<br>")


def tables_markdown(tables: Iterable[Table]) -> str:
    parts = []
    for table in tables:
        parts.append(f"## {_escaped(table.name)}")
        parts += [_escaped(line) for line in table.text.splitlines() if line.strip()]
        if table.rows:
            header, *rows = [[_escaped(cell) for cell in row] for row in _table_rows(table, "–")]
            parts.append(
                "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
            )
    return "\n\n".join(parts) + "\n"


def log_markdown(title: str, log: Iterable[LogLine], secrets: bool = True) -> str:
    """Without `secrets`, secret rolls are left out; hidden foes and real names are still in it."""
    lines = [f"# {_escaped(title)}", ""]
    for line in log:
        text = _escaped(line.text)
        if line.kind == "heading":
            lines += [""] * bool(lines[-1]) + [f"## {text} ({time_of_day(line.clock)})", ""]
        elif line.kind == "turn":
            lines.append(f"- **{text}**")
        elif line.kind != "secret" or secrets:
            lines.append(f"- {text}" + " *(secret)*" * (line.kind == "secret"))
    return "\n".join(lines).rstrip() + "\n"
