"""Creatures and characters as the rows of a spreadsheet."""

import re
from collections.abc import Sequence

from judgescreen.exchange.ranges import DATE_ADVICE, is_date
from judgescreen.exchange.records import Findings, GridLine, check_count
from judgescreen.exchange.text import excerpt
from judgescreen.games.shatterlands.exchange.fields import FIELDS, take
from judgescreen.games.shatterlands.exchange.stat_block import StatBlock
from judgescreen.games.shatterlands.sheet import ABILITIES

_NAMES = {
    "name": "creature monster npc character pc foe enemy creaturename monstername charactername",
    "count": "number no qty quantity numberappearing noappearing",
    "player": "playername playedby",
    "occupation": "job",
    "level": "lvl lv",
    "strength": "str",
    "agility": "agi agl",
    "stamina": "sta stam",
    "personality": "per pers",
    "intelligence": "int",
    "luck": "lck luc",
    "init": "initiative ini initmod initbonus initiativebonus initiativemodifier",
    "atk": "attack attacks weapon weapons melee ranged missile",
    "bonus": "attackbonus atkbonus tohit attackmod",
    "dmg": "damage",
    "crit": "critical critdie crittable critdietable",
    "fumble": "fumbledie",
    "luck_die": "luckdie",
    "ac": "armorclass armourclass",
    "hd": "hitdice hitdie",
    "hp": "hitpoints hps maxhp hpmax health",
    "mv": "move movement speed",
    "act": "action actions actiondice actiondie",
    "sp": "special specials specialabilities abilities powers",
    "sv": "saves savingthrows",
    "fort": "fortitude fortsave fortitudesave",
    "ref": "reflex refsave reflexsave",
    "will": "willpower willsave",
    "al": "alignment align",
    "nature": "type",
    "tags": "tag",
    "notes": "note description comments comment",
}


_COLUMNS = {key: key for key in FIELDS} | {
    name: key for key, names in _NAMES.items() for name in (key, *names.split())
}


_ORDER = {key: place for place, key in enumerate(FIELDS)}


def _keys(cells: Sequence[str]) -> list[str]:
    return [
        _COLUMNS.get(re.sub(r"\(.{0,20}\)|[^a-z]|(?<=[a-z])\d", "", cell[:60].lower()), "") for cell in cells
    ]


def read_records(findings: Findings[StatBlock], header: list[str], body: Sequence[GridLine]) -> None:
    check_count(len(findings) + len(body))
    keys = _keys(header)
    columns = sorted(range(len(keys)), key=lambda index: _ORDER.get(keys[index], len(_ORDER)))
    for line, cells in body:
        given = [(keys[i], header[i], cells[i]) for i in columns if i < len(cells) and cells[i]]
        named = {key for key, _, _ in given}
        if not named - {"name", "notes", ""} or not named & {"name", "occupation"}:
            why = "no statistics" if "name" in named else "no name"
            findings.doubt(line, f"This row has {why}, so it was not read: {excerpt(' '.join(cells))}.")
            continue
        if (
            "atk" not in named
            and "hd" not in named
            and re.fullmatch(r"(?:grand )?totals?:?", given[0][2], re.I)
        ):
            findings.doubt(line, "This row looks like a total, so it was not read.")
            continue
        pc = "hd" not in named and bool(named & {"level", "player", "occupation", "class", *ABILITIES})
        record = StatBlock(line=line, pc=pc, source="; ".join(f"{title} {cell}" for _, title, cell in given))
        for key, title, cell in given:
            _read_cell(findings, record, key, title, cell)
        if extra := ", ".join(filter(None, cells[len(header) :])):
            record.note(extra)
            findings.doubt(
                line, f"This row has more cells than the header; {excerpt(extra)} is kept in the notes."
            )
        findings.add(record)


def _as_typed(cell: str) -> str:
    """Undo a spreadsheet's number formats: `(2)` and `2-` are −2, and `1.2E+01` is 12."""
    if negative := re.fullmatch(r"\((\d{1,3})\)|(\d{1,3})-", cell):
        return f"-{negative[1] or negative[2]}"
    return f"{float(cell):g}" if re.fullmatch(r"[+-]?\d(?:\.\d{1,15})?[eE][+-]?\d\d?", cell) else cell


def _read_cell(findings: Findings[StatBlock], record: StatBlock, key: str, title: str, cell: str) -> None:
    if key in ("init", "fort", "ref", "will", "bonus") or (key in ("ac", "hp") and "e" in cell.lower()):
        cell = _as_typed(cell)
    if key == "notes":
        record.note(cell)
    elif key == "occupation" and not record.name:
        record.name = cell
    elif key not in FIELDS or (key == "name" and record.name):
        record.note(f"{title}: {cell}" if title else cell)
    elif (
        key in ("hd", "hp", "ac", "count", "crit")
        and is_date(cell)
        and not (key == "hp" and (record.count or 0) == 3)
    ):
        record.note(f"{title}: {cell}")
        findings.doubt(record.line, f"{title} is {excerpt(cell)}. {DATE_ADVICE}")
    else:
        take(findings, record, key, cell, record.line)


def is_header(cells: Sequence[str]) -> bool:
    keys = set(_keys(cells))
    return bool(
        keys & {"name", "occupation"} and keys & {"ac", "hp", "hd", "init", "level", "strength", "atk"}
    )
