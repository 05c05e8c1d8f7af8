"""Characters from the Purple Sorcerer generator, as text or as JSON."""

import re
from collections.abc import Mapping

from judgescreen.exchange.records import Findings, check_count
from judgescreen.exchange.text import excerpt, plain, split_outside, squeeze
from judgescreen.games.shatterlands.exchange.attacks import read_attacks
from judgescreen.games.shatterlands.exchange.fields import take
from judgescreen.games.shatterlands.exchange.stat_block import StatBlock
from judgescreen.games.shatterlands.sheet import ABILITIES

_KEYS = {
    **{
        key: key
        for key in (*ABILITIES, "ac", "hp", "init", "ref", "fort", "will", "player", "class", "level")
    },
    **dict.fromkeys(("attack dice", "action dice", "attack die", "action die"), "act"),
    **{"speed": "mv", "base attack mod": "bonus", "crit die/table": "crit", "luck die": "luck_die"},
    **{"initiative": "init", "reflex": "ref", "fortitude": "fort", "alignment": "al", "hit points": "hp"},
}
_JSON_KEYS = {
    **{f"{ability}score": ability for ability in ABILITIES},
    **{"armorclass": "ac", "hitpoints": "hp", "speed": "mv", "initiative": "init", "level": "level"},
    **{"savereflex": "ref", "savefort": "fort", "savewill": "will", "alignment": "al", "player": "player"},
    **{"classname": "class", "class": "class", "actiondice": "act", "actiondie": "act"},
}
_LEVEL_ZERO = re.compile(r"(?:0[- ]level|level[- ]0|zero[- ]level) (?:occupation|character) ?:? ?(.*)", re.I)
_UPPER = re.compile(
    r"(?:(lawful|neutral|chaotic) )?([\w -]{1,40}) \((?:(\d\d?)(?:st|nd|rd|th)?[ -]level|level (\d\d?))\)$",
    re.I,
)
_STRENGTH = re.compile(r"^[ \t*]{0,12}strength[ *]{0,3}:[ \t*]{0,12}\d", re.I | re.M)
_BANNER = re.compile(r"generator settings|source:.*\||roll mode:|[-=_* ]+$", re.I)


def looks_like(text: str) -> bool:
    return bool(_STRENGTH.search(text) and re.search(r"(?:agility|stamina)[ *]{0,3}:", text, re.I))


def read(findings: Findings[StatBlock], text: str) -> None:
    check_count(len(_STRENGTH.findall(text)))
    lines: list[tuple[int, str]] = []
    seen: set[str] = set()
    for number, raw in enumerate(text.replace("**", "").split("\n"), start=1):
        line = squeeze(raw)
        if not line or _BANNER.match(line):
            continue
        label = line.partition(":")[0].strip().lower()
        part = "heading" if _LEVEL_ZERO.match(plain(line)) or _UPPER.match(line) else label
        if part in ("heading", "name", "occupation", "strength") and "strength" in seen:
            # A name typed at the foot of a character belongs to it, unless a blank line parts them.
            footer = part in ("name", "occupation") and part not in seen and lines[-1][0] == number - 1
            if not footer:
                _character(findings, lines)
                lines, seen = [], set()
        seen.add(part)
        lines.append((number, line))
    if "strength" in seen:
        _character(findings, lines)
    elif lines:
        findings.doubt(lines[0][0], f"{excerpt(lines[0][1])} has no ability scores, so it was not read.")


def _character(findings: Findings[StatBlock], lines: list[tuple[int, str]]) -> None:
    record = StatBlock(pc=True, line=lines[0][0], source="\n".join(line for _, line in lines))
    occupation, notes = "", []
    for number, line in lines:
        if heading := _LEVEL_ZERO.match(plain(line)):
            record.level, occupation = 0, line[heading.start(1) :]
            continue
        if heading := _UPPER.match(line):
            record.alignment, record.character_class = (heading[1] or "")[:1].upper(), heading[2]
            record.level = int(heading[3] or heading[4])
            continue
        known = line.partition(":")[0].strip().lower() in _KEYS and len(line) < 500
        for _, part in split_outside(line, r"[;,|](?= ?[a-z /]{2,20}:)") if known else [("", line)]:
            label, _, value = (words.strip() for words in part.partition(":"))
            label = label.lower()
            if label == "name":
                record.name = value
            elif label == "occupation":
                occupation = value
            elif label in _KEYS:
                take(findings, record, _KEYS[label], value, number)
            elif label.endswith("weapon") and ":" in part:
                take(findings, record, "atk", value, number)
            else:
                notes.append(part.strip())
    _finish(findings, record, occupation, notes)


def _finish(findings: Findings[StatBlock], record: StatBlock, occupation: str, notes: list[str]) -> None:
    if fumble := re.search(r"fumble die:? ?\(?(d[1-9]\d?)", record.armor, re.I):
        record.fumble_die = fumble[1].lower()
        notes.append(f"Armor: {record.armor}")
        record.armor = re.split(r" ?\(|check penalty", record.armor, flags=re.I)[0]
    words = "\n".join(notes)
    if threat := re.search(r"threat range:? ?(1\d) ?- ?2\d", plain(words), re.I):
        record.threat = int(threat[1])
    if occupation and record.name:
        record.note(f"Occupation: {occupation}")
    if words:
        record.note(words)
    record.name = record.name or occupation or record.character_class
    missing = [ability.title() for ability in ABILITIES if ability not in record.abilities]
    if missing := missing + ["HP"] * (not record.hp):
        findings.doubt(record.line, f"{excerpt(record.name)} has no {', '.join(missing)}.")
    findings.add(record)


def is_character(entry: Mapping[str, object]) -> bool:
    return any(key.lower() in ("occtitle", "strengthscore", "hitpoints") for key in entry)


def read_entry(findings: Findings[StatBlock], entry: Mapping[str, object], line: int) -> None:
    given = {key: squeeze(str(value)) for key, value in entry.items() if value not in (None, "")}
    values = {key.lower(): value for key, value in given.items()}
    record = StatBlock(pc=True, line=line, level=0, name=values.get("name", ""))
    record.source = "\n".join(f"{key}: {value}" for key, value in given.items())
    notes = []
    for key, value in given.items():
        if key.lower() in _JSON_KEYS:
            take(findings, record, _JSON_KEYS[key.lower()], value, line)
        elif not re.fullmatch(r"name|occtitle|weapon|attack(?:mod|damage)\w*|\w+mod", key.lower()):
            notes.append(f"{re.sub('(?<=[a-z])(?=[A-Z0-9])', ' ', key).capitalize()}: {value}")
    if weapon := values.get("weapon", "")[:200]:
        bonus = plain(values.get("attackmod", ""))[:20]
        sign = "+" if bonus[:1].isdigit() else ""
        record.attacks = read_attacks(f"weapon {sign}{bonus} ({values.get('attackdamage', '')[:200]})")[:1]
        record.attacks[0].name = weapon
    _finish(findings, record, values.get("occtitle", ""), notes)
