"""The `Atk` field: `rebar maul +4 melee (1d10+2) or rivet gun +2 missile fire (range 60', 1d4-1)`."""

import re

from judgescreen.exchange.text import ascii_dice, brackets, masked, plain, split_outside, squeeze
from judgescreen.games.shatterlands.exchange.stat_block import Attack

DIE = r"\d{0,3}d(?:\d{1,4}|%)(?:k[hl]\d{1,3})?"
_DEED = r"deed(?: die)?"
_TERM = rf"(?:{DIE}|\d{{1,4}}(?![\d'])|{_DEED})"
_OWN_TERM = rf"(?!{DIE} (?!plus|and|or|dmg|damage|points?)[a-z]){_TERM}"
"""In `1d6+1d4 fire` the second dice are another kind of damage, and so part of the rider."""
_BONUS = re.compile(
    rf"(?:\+ ?{_TERM}|(?<![\w-])- ?{_TERM}"
    rf"|(?<![\w+-])(?:1?d20|d[2-9]|d1[02]|{_DEED})\b)(?: ?[+-] ?{_TERM}){{0,6}}(?: to[ -]hit| atk)?",
    re.I,
)
_KIND_WORD = r"(?:melee|ranged|missile(?: fire)?)"
_KIND = re.compile(rf"\b{_KIND_WORD}(?:(?: ?/ ?| or | and | & | ){_KIND_WORD})?(?: attack)?\b", re.I)
_DAMAGE = re.compile(
    rf"(?:(?:dmg|damage|dam)\b[.:]? ?)?(?P<sum>(?:{DIE}|\d{{1,4}}(?= ?(?:$|[+-] ?(?:\d*d)|points?\b"
    rf"|pts?\b|hp\b"
    rf"|dmg\b|damage\b|plus\b|\+ ?[a-z]{{3}})))(?: ?[+-] ?{_OWN_TERM}| ?[x*] ?\d{{1,2}}\b){{0,8}})"
    r"(?: ?(?:points?|pts?|hp)\b\.?)?(?: (?:of )?(?:damage|dmg)\b)?",
    re.I,
)
_NOT_DAMAGE = re.compile(
    r" ?(?:'|(?:rounds?|rds?|turns?|minutes?|hours?|days?|feet|ft|targets?"
    r"|(?:of )?(?:strength|agility|stamina|personality|intelligence|luck|str|agi|sta|per|int))\b)",
    re.I,
)
_FEET = r"(?: ?(?:'|ft\b\.?|feet\b))"
_RANGE = re.compile(
    rf"\b(?:range|rng):? ?(\d{{1,4}}(?:{_FEET}?/\d{{1,4}}){{0,2}}){_FEET}?"
    rf"|^(\d{{1,4}}(?:{_FEET}?/\d{{1,4}}){{0,2}}){_FEET}(?: range|$)",
    re.I,
)
_WEAPON_KINDS = ("missile", "firearm", "shotgun", "thrown", "grenade")
_AMMUNITION = re.compile(
    r" ?\d+ (?:shots?|spares?|shells?|rounds|bullets|arrows|bolts|stones|charges)\b", re.I
)
_JOINT = r",? (?:and/or|or|and|&) |[,;] ?"


def read_bonus(text: str) -> tuple[int, str]:
    """`d7+2+1` is 3 and a d7."""
    flat, die = 0, ""
    for sign, term in re.findall(rf"([+-]?) ?({_TERM})", plain(text).lower()):
        if re.fullmatch("1?d20", term):
            continue  # "1d20+3" is the whole roll.
        if term.isdecimal():
            flat += int(sign + term)
        elif term.startswith("deed"):
            die = die or "deed"
        else:
            die = (ascii_dice(term) or "").removeprefix("1") if re.match("1?d", term) else term
    return flat, die if die == "deed" or ascii_dice(die) else ""


def read_attacks(text: str) -> list[Attack]:
    text = squeeze(text).strip(" .;,")
    if re.fullmatch(r"(?:none|nil|n/a|no attacks?|-*)(?: ?\(~*\))?", masked(text), re.I):
        return []
    return [_attack(piece) for piece in _pieces(text)]


def _pieces(text: str) -> list[str]:
    """Split at `or`, `and` and commas, but not in `ball and chain +2` or `+2 melee or ranged, 1d6`."""
    pieces: list[str] = []
    for joint, piece in split_outside(text, _JOINT):
        outside = masked(piece)
        carries_on: object = re.match(
            rf"(?:{_KIND_WORD}(?: ?[(+-]|$)|\(|(?:dmg |damage )?{DIE}|range \d|dc ?\d|plus "
            r"|[+-]\d+(?: to hit| melee| ranged)?(?: ?\(|$))",
            outside,
            re.I,
        )
        carries_on = carries_on or (pieces and joint.strip() == "," and _is_detail(pieces[-1], outside))
        half_a_name = joint.strip() in ("and", "&") and pieces and not re.search(r"[\d()]", pieces[-1])
        if pieces and len(pieces[-1]) < 500 and (carries_on or (half_a_name and _BONUS.search(outside))):
            pieces[-1] += joint + piece
        elif piece.strip():
            pieces.append(piece.strip())
    return pieces


def _is_detail(before: str, piece: str) -> bool:
    """Words with no figures of an attack: after `pistol +3, 1d6`, or a count of ammunition after any."""
    if _BONUS.search(piece) or re.search(rf"{DIE}|\(", piece):
        return False
    return bool(re.search(rf"\d{DIE}", masked(before)) or _AMMUNITION.match(piece))


def _attack(text: str) -> Attack:
    attack, outside = Attack(name=""), masked(text)
    bare = re.search(
        rf"(?<![\w+-])(?<![+-] )(?:(?:dmg|damage):? ?{DIE}|(?!1d20\b)\d{{1,3}}d\d)", outside, re.I
    )
    head = outside[: bare.start()] if bare else outside
    bonus = next(reversed(list(_BONUS.finditer(head))), None)
    kind = next((k for k in reversed(list(_KIND.finditer(head))) if _ends_name(head, k, bonus)), None)
    marks = [match.span() for match in (bonus, kind) if match]
    if bonus:
        attack.bonus, attack.bonus_die = read_bonus(bonus[0])
    if kind:
        attack.kind = _kind(kind[0])
    start = 0
    for first, last in sorted(marks):
        if not text[start:first].strip():
            start = last
    ends = [first for first, _ in marks if first >= start]
    if not ends:
        ends = [first for first, _ in brackets(text) if first >= start and text[first : first + 4] != "(as "]
    end = min([*ends, len(head)])
    attack.name = text[start:end].strip(" ,:.–—-") or "attack"
    tail = list(text)
    for first, last in [(0, end), *marks]:
        tail[first:last] = " " * (last - first)
    # In `claw +2 melee (1d4) x2` the count belongs with the name.
    details, *times = re.split(r"( [x×] ?\d)$", "".join(tail).rstrip())
    attack.name += "".join(times)
    read_details(attack, details)
    return attack


def _kind(words: str) -> str:
    ranged = re.search("ranged|missile", words, re.I)
    return "both" if ranged and "melee" in words.lower() else "ranged" if ranged else "melee"


def _ends_name(head: str, kind: re.Match[str], bonus: re.Match[str] | None) -> bool:
    """`missile` is part of the name in `missile pod +3`, and all of it in `missile +3`."""
    if bonus and (kind.start() > bonus.start() or (kind.start() and kind.end() + 1 == bonus.start())):
        return True
    return bool(kind.start()) and not head[kind.end() :].lstrip()[:1].isalpha()


def read_details(attack: Attack, text: str) -> None:
    """Damage, range and whatever else a hit does, in brackets or not."""
    parts, done = [], 0
    for start, end in brackets(text):
        parts += [text[done:start], text[start + 1 : end - 1]]
        done = end
    rider = attack.rider
    for part in [*parts, text[done:]]:
        for joint, clause in split_outside(part, "[,;]"):
            if rest := _read_clause(attack, squeeze(clause).strip(" :.–—")):
                rider += f"{joint or ','} {rest}" if rider else rest
    attack.rider = rider


def _read_clause(attack: Attack, clause: str) -> str:
    if clause.lower() in _WEAPON_KINDS:
        attack.weapon = clause.lower()
        return ""
    if _KIND.fullmatch(clause):
        attack.kind = attack.kind or _kind(clause)
        return ""
    if (
        attack.bonus is None
        and not attack.damage
        and _BONUS.fullmatch(plain(clause))
        and clause[0] not in "d1"
    ):
        attack.bonus, attack.bonus_die = read_bonus(clause)
        return ""
    if clause.lower() in ("two-handed", "2h"):
        attack.two_handed = True
        return ""
    if not attack.ranges and (reach := _RANGE.search(plain(clause))):
        attack.ranges = tuple(int(feet) for feet in re.findall(r"\d+", reach[1] or reach[2]))
        clause = squeeze(clause[: reach.start()] + clause[reach.end() :])
    damage = None if attack.damage else _DAMAGE.match(plain(clause))
    if damage and not _NOT_DAMAGE.match(plain(clause), damage.end()):
        dice, deeds = re.subn(rf" ?\+ ?{_DEED}", "", damage["sum"], flags=re.I)
        attack.damage = ascii_dice(dice)
        if attack.damage:
            attack.bonus_die_damage = bool(deeds)
            return clause[damage.end() :].strip()
    return clause
