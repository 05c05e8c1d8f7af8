"""Making a record of labelled values, whether they came from a text, a spreadsheet's row, JSON or YAML."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from judgescreen.exchange.findings import Findings
from judgescreen.exchange.prose import LABELLED
from judgescreen.exchange.text import excerpt, masked, plain, squeeze
from judgescreen.games.shatterlands.exchange import names
from judgescreen.games.shatterlands.exchange.fields import FIELDS, read_field
from judgescreen.games.shatterlands.exchange.labels import ATTACKS
from judgescreen.games.shatterlands.exchange.stat_block import StatBlock
from judgescreen.games.shatterlands.sheet import ABILITIES

_SHAPES = {
    "act": re.compile(r"\d?d(?:14|16|20|24|30)(?: ?\+ ?\d?d\d\d){0,4}", re.I),
    "al": re.compile("lawful|neutral|chaotic", re.I),
    "sv": re.compile(r"F ?[+-]\d\d?,? R ?[+-]\d\d?,? W ?[+-]\d\d?"),
    "sp": re.compile(r"[a-z' -]{3,30} \([^()]*\b(?:heals|uses|charges|doses)\b[^()]*\)", re.I),
    "atk": re.compile(
        r"(?:\+\d )?(?:[\w'-]+ ){0,3}[a-z'-]+[:,]? (?:\(?[+-]d?\d.{0,24}?|\()\d{0,2}d\d.{0,80}", re.I
    ),
}
_ORDER = {key: place for place, key in enumerate(FIELDS)} | dict.fromkeys(ATTACKS, list(FIELDS).index("atk"))
_GENERATED = re.compile(r"0-level occupation|occupation weapon|occtitle", re.I)
"""Only the Purple Sorcerer generator's characters have these."""


class Given(NamedTuple):
    key: str
    """Empty where the field is unknown."""
    title: str
    text: str
    line: int


def key_by_shape(text: str) -> str:
    """The field that some words with no label plainly are: `1d20+1d14`, `mace +2 (1d6)`, `Level 2 Thief`."""
    text = plain(text).strip(" •.")
    if len(text) > 150 or re.match(r"(?i)(?:trap|treasure|area|room|the|an?|roll|luck\w*|spell\w*)\b", text):
        return ""
    return next(
        (key for key, shape in _SHAPES.items() if shape.fullmatch(text)), "class" * names.is_rank(text)
    )


def add_record(
    findings: Findings[StatBlock], record: StatBlock, values: Iterable[Given], typed: bool = False
) -> None:
    """`typed` is for text, where a level alone makes a character, and words with no label are reported."""
    given = [
        one._replace(key=one.key or key_by_shape(one.text) * (not one.title)) for one in values if one.text
    ]
    given = sorted(_with_bare_bonus(given), key=lambda one: _ORDER.get(one.key, len(_ORDER)))
    keys = {one.key for one in given}
    for one in given:
        if one.key in ("name", "count") and not (one.key == "name" and record.name):
            _take(findings, record, one)
    record.pc = record.pc or _is_character(record, keys, typed)
    if record.pc and (typed or names.has_level(record.name)):
        names.read_rank_from_name(record)
    for one in given:
        if one.key not in ("name", "count") or (one.key == "name" and one is not given[0]):
            _read(findings, record, one, typed)
    if record.pc:
        _finish_character(findings, record, given)
    findings.add(record)


def _with_bare_bonus(given: list[Given]) -> list[Given]:
    """Beside a list of weapons, `Attack: +2` is the bonus for them all."""
    bare = [
        one
        for one in given
        if one.key in ATTACKS and re.fullmatch(r"[+-]? ?(?:\d\d?|1?d\d\d?)", plain(one.text))
    ]
    if len(bare) == sum(one.key in ATTACKS for one in given):
        return given
    return (
        [one._replace(key="bonus" * (one is bare[0])) if one in bare else one for one in given]
        if bare
        else given
    )


def _is_character(record: StatBlock, keys: set[str], typed: bool) -> bool:
    scores, level = len(keys & set(ABILITIES)) > 2, "level" in keys or names.has_level(record.name)
    if "player" in keys or (record.count != 1 and "hd" in keys):
        return "player" in keys
    if "hd" in keys:
        return (scores or level) if typed else (scores and level)
    return (
        scores or level or bool(keys & {"class", "occupation"}) or (not typed and bool(keys & set(ABILITIES)))
    )


def _read(findings: Findings[StatBlock], record: StatBlock, one: Given, typed: bool) -> None:
    labelled = f"{one.title}: {one.text}" if one.title else one.text
    is_kit = one.key == "kit" and record.pc and not _GENERATED.search(record.source)
    if one.key in ("sp", "powers") or is_kit:
        words = squeeze(labelled if one.key == "powers" else one.text)
        record.special = f"{record.special}; {words}" if record.special else words
    elif one.key == "notes":
        record.note(one.text)
    elif one.key == "occupation" and not record.name:
        record.name = one.text
    elif one.key in FIELDS.keys() - {"name"} | ATTACKS:
        _take(findings, record, one)
    elif one.key or not typed or (record.pc and LABELLED.match(labelled)):
        record.note(f"Occupation: {one.text}" if one.key == "occupation" else labelled)
    else:
        _keep(findings, record, labelled, one.line)


def _take(findings: Findings[StatBlock], record: StatBlock, one: Given) -> None:
    """Read a field. What is left over may be a field with no label, or else goes to the notes."""
    known = len(record.attacks)
    rest = read_field(record, "atk" if one.key in ATTACKS else one.key, one.text)
    for attack in record.attacks[known:] if one.key in ("melee", "ranged") else ():
        attack.kind = attack.kind or one.key
    if not rest:
        return
    stands_apart = squeeze(masked(one.text)).rstrip(" ,;.").endswith(f", {masked(rest)}")
    if stands_apart and (key := key_by_shape(rest)):
        _take(findings, record, Given(key, "", rest, one.line))
    elif record.pc and LABELLED.match(rest):
        record.note(rest)
    else:
        own_field = stands_apart and one.key in ("al", "sv", "ref", "will")
        _keep(findings, record, rest if own_field else f"{FIELDS.get(one.key, ('Atk',))[0]} {rest}", one.line)


def _keep(findings: Findings[StatBlock], record: StatBlock, text: str, line: int) -> None:
    record.note(squeeze(text))
    whose = f" of {excerpt(record.name)}" if record.name else ""
    said = f"“{text}”" if len(text) < 120 else excerpt(text)
    findings.doubt(line, f"Kept in the notes{whose}: {squeeze(said)}.")


def _finish_character(findings: Findings[StatBlock], record: StatBlock, given: list[Given]) -> None:
    if record.level is None and any(one.key == "occupation" and "0" in one.title for one in given):
        record.level = 0
    if fumble := re.search(r"fumble die:? ?\(?(d[1-9]\d?)", record.armor, re.I):
        record.fumble_die = fumble[1].lower()
        record.note(f"Armor: {record.armor}")
        record.armor = re.split(r" ?\(|check penalty", record.armor, flags=re.I)[0]
    record.name = record.name or record.character_class
    missing = [
        ability.title() for ability in ABILITIES if record.abilities and ability not in record.abilities
    ]
    if missing := missing + ["HP"] * (not record.hp):
        findings.doubt(record.line, f"{excerpt(record.name)} has no {', '.join(missing)}.")
