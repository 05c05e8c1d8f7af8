"""One reader per field, shared by every form of file and by the preview's corrections.

Each takes what it understands from the front of the text and returns the rest.
"""

import re
from collections.abc import Callable
from functools import partial

from judgescreen.core.fight.joining import MAX_FIGHTERS
from judgescreen.exchange.text import ascii_dice, masked, plain, split_outside, squeeze
from judgescreen.games.shatterlands.exchange.attacks import DIE, read_attacks, read_bonus, read_details
from judgescreen.games.shatterlands.exchange.names import read_rank
from judgescreen.games.shatterlands.exchange.stat_block import Attack, StatBlock
from judgescreen.games.shatterlands.sheet import ABILITIES, SAVES

Reader = Callable[[StatBlock, str], str]
MAX_FIELD = 4000
_MOST_ATTACKS = 20
CRIT_TABLES = ("I", "II", "III", "IV", "V", "A", "BC")
NATURES = {
    **dict.fromkeys(("humanoid", "human", "mutant"), "humanoid"),
    **dict.fromkeys(("creature", "beast", "animal", "monster", "plant"), "creature"),
    **dict.fromkeys(("artificial", "machine", "robot", "construct"), "artificial"),
}
_WHOLE = r"\d{1,5}(?:\.0+)?(?![\dd]|\.\d)"
_SIGNED = rf"[+-]? ?{_WHOLE}"
_FRACTIONS = {"½": "1/2", "¼": "1/4", "⅓": "1/3", "¾": "3/4", "⅛": "1/8"}
_BLANK = ("", "-", "--", "n/a", "na", "?", "null", "#n/a")


def _match(pattern: str, text: str) -> re.Match[str] | None:
    return re.match(pattern, plain(text), re.I)


def _int(text: str) -> int:
    return int(text.replace(" ", "").partition(".")[0])


def _die(text: str) -> str:
    return re.sub("^1d", "d", ascii_dice(text) or "")


def _count(record: StatBlock, text: str) -> str:
    if _match(rf"{DIE}(?: ?[+-] ?\d{{1,3}})?$", text) and (dice := ascii_dice(text)):
        record.count, record.count_dice = None, dice
    elif (match := _match(rf"[x*]? ?({_WHOLE})(?: ?[x*]| total)?$", text)) and 0 < _int(
        match[1]
    ) <= MAX_FIGHTERS:
        record.count, record.count_dice = _int(match[1]), None
    else:
        return text
    return ""


def _name(record: StatBlock, text: str) -> str:
    """`Rust hound (3)`, `Guards (2) (asleep)`, `3x Raider`; other brackets are part of the name."""
    counts = r" ?\((~{1,12})\)| ([x*] ?\d{1,3})$|^(\d{1,3} ?[x*]) "
    record.name = text
    for match in reversed(list(re.finditer(counts, masked(text)))):
        rest = text[: match.start()] + text[match.end() :]
        if rest.strip() and not _count(record, text[slice(*match.span(match.lastindex or 0))].strip()):
            record.name = rest.strip()
            break
    return ""


def _number(name: str, pattern: str, record: StatBlock, text: str) -> str:
    match = _match(pattern, text)
    if match:
        setattr(record, name, _int(match[0]))
    return text[match.end() :] if match else text


def _class(record: StatBlock, text: str) -> str:
    read_rank(record, text)
    return ""


def _level(record: StatBlock, text: str) -> str:
    """`2`, `2nd`, or `2 Warrior`."""
    rest = re.sub(r"^(?:st|nd|rd|th)\b", "", _number("level", _WHOLE, record, text))
    is_class = (
        not record.character_class and record.level is not None and re.fullmatch(r"[ A-Za-z-]{2,30}", rest)
    )
    return _class(record, rest) if is_class else rest


def _init(record: StatBlock, text: str) -> str:
    rest = _number("init", _SIGNED, record, text)
    die = _match(rf" ?\+ ?({DIE})", rest)
    if die and _die(die[1]):
        record.init_die = _die(die[1])
        return rest[die.end() :]
    return rest


def _ac(record: StatBlock, text: str) -> str:
    match = _match(rf"\(?({_SIGNED})(?:\)\*?|\*)?", text)
    if not match:
        return text
    record.ac, rest = _int(match[1]), text[match.end() :].strip()
    if re.fullmatch(r"\(~+\)", masked(rest)):
        record.armor = rest[1:-1]
    elif _match(r"(?:/|or) ?\d", rest):
        record.note(f"AC {text}")
    else:
        return rest
    return ""


def _hd(record: StatBlock, text: str) -> str:
    text = re.sub("[½¼⅓¾⅛]", lambda match: _FRACTIONS[match[0]], text)
    if match := _match(r"([1-9]/[1-9]\d?|0?\.(?:5|25)) ?(d[1-9]\d?)( ?[+-] ?\d{1,3})?", text):
        share = {".5": "1/2", ".25": "1/4"}.get(match[1].lstrip("0"), match[1])
        record.hd = f"{share}{match[2].lower()}{(match[3] or '').replace(' ', '')}"
    elif match := _match(r"\d{0,3} ?d\d{1,3}(?: ?[+-] ?(?:\d{0,3}d)?\d{1,4}){0,3}(?!\d)", text):
        record.hd = ascii_dice(match[0])
    elif match := _match(r"([1-9]\d?|1/[2-8])(?:\.0+)?( ?[+-] ?\d{1,3})?(?= ?\(|$)", text):
        record.hd = f"{match[1]}d8{(match[2] or '').replace(' ', '')}"
        return f"{match[0]} names no die, so d8 is assumed {_hp_beside(record, text[match.end() :])}"
    return _hp_beside(record, text[match.end() :]) if match and record.hd else text


def _hp_beside(record: StatBlock, text: str) -> str:
    match = _match(
        r"(?: each)? ?\((?:(?:hp|hit points):? ?([^()]+)"
        r"|([\d, ]+) ?(?:hp|hit points)(?: each)?)\)|,? (\d[\d, ]*) ?(?:hp|hit points)(?: each)?",
        text,
    )
    return (
        _hp(record, match[1] or match[2] or match[3]) + text[match.end() :]
        if match
        else text.removeprefix(" each")
    )


def _hp(record: StatBlock, text: str) -> str:
    if wounded := _match(r"(\d{1,5}) ?(?:/|of) ?(\d{1,5})$", text) if record.count == 1 else None:
        record.hp = [max(int(wounded[1]), int(wounded[2]))]
        return text * (wounded[1] != wounded[2])
    if _match(rf"{DIE}", text) and not record.hd:
        return _hd(record, text)
    match = _match(
        rf"{_WHOLE}(?:(?:,? and |,? & | ?[,/;] ?| ){_WHOLE}){{0,499}}"
        r"(?: ?hp)?(?: ?\(?(?:each|ea|apiece)\b\)?)?",
        text,
    )
    if not match:
        return text
    record.hp = [_int(figure) for figure in re.findall(_WHOLE, match[0])]
    dice = None if record.hd else _match(rf" ?\(({DIE}(?: ?[+-] ?\d{{1,3}})?)\)", text[match.end() :])
    return _hd(record, dice[1]) + text[match.end() + dice.end() :] if dice else text[match.end() :]


def _act(record: StatBlock, text: str) -> str:
    dice: list[str] = []
    while match := _match(
        r"(?: ?(?:[+,&/]|and) ?| )?(\d{0,2}) ?d([1-9]\d{0,2})(?!\d)( ?[+-] ?\d{1,2}(?![\dd]))?", text
    ):
        if not 0 < int(match[1] or 1) <= 30 - len(dice):
            break
        dice += [_die(f"d{match[2]}{match[3] or ''}")] * int(match[1] or 1)
        text = text[match.end() :]
    record.action_dice = dice or None
    return text


def _save(save: str, record: StatBlock, text: str) -> str:
    match = _match(_SIGNED, text)
    if match:
        record.saves[save] = _int(match[0])
    return text[match.end() :] if match else text


def _saves(record: StatBlock, text: str) -> str:
    def take(match: re.Match[str]) -> str:
        record.saves[{"f": "fort", "r": "ref", "w": "will"}[match[1][0].lower()]] = _int(match[2])
        return ""

    if match := _match(rf"({_SIGNED}) ?[/,] ?({_SIGNED}) ?[/,] ?({_SIGNED})", text):
        record.saves = {save: _int(figure) for save, figure in zip(SAVES, match.groups(), strict=True)}
        return text[match.end() :]
    names = "fort(?:itude)?|ref(?:lex)?|will(?:power)?|[frw]"
    return re.sub(rf"\b({names})[.:]? ?({_SIGNED})[,;]? ?", take, plain(text), count=3, flags=re.I | re.A)


def _crit(record: StatBlock, text: str) -> str:
    if threat := re.search(r"\(?\b(1\d|[2-9]) ?(?:- ?(?:20|24|30)|\+)\)?", plain(text)):
        record.threat = int(threat[1])
        text = squeeze(text[: threat.start()] + " " + text[threat.end() :]).strip(" ,")
    die = r"(?P<die>\d?d\d{1,3}(?:\+\d{1,2})?)"
    table = r"(?:table )?(?P<table>[a-z]{1,8})\b"
    forms = (rf"{die} ?/ ?{table}", rf"{table} ?[/, ] ?{die}", die, rf"{table}$")
    match = next(filter(None, (_match(form, text) for form in forms)), None)
    if not match:
        return text
    name = match.groupdict().get("table", "").upper()
    name = name[1:] if name in ("FI", "FII", "FIII", "FIV", "FV") else name
    if name and name not in CRIT_TABLES:
        return f"{text}: there is no table {name} here, so the monster crit matrix is used"
    record.crit_table = name or record.crit_table
    record.crit_die = _die(match.groupdict().get("die", "")) or record.crit_die
    return text[match.end() :]


def _speed(record: StatBlock, text: str) -> str:
    first = _match(rf"({_WHOLE}) ?(?:'|ft\b\.?|feet\b)?,? ?", text)
    anywhere = first or re.search(r"(\d{1,4})", text)
    record.speed = _int(anywhere[1]) if anywhere else None
    record.speed_note = text[first.end() :] if first else text
    if first and "," in first[0] and re.search(r"\dd\d", record.speed_note):
        record.speed_note = ""
        return text[first.end() :]
    if first and re.match(rf"(?!or |and )[a-z]+ {record.speed}\b", record.speed_note):
        # Otherwise "30', swim 30'" could not be told from something that only swims.
        record.speed_note = f"or {record.speed_note}"
    return ""


def _attacks(record: StatBlock, text: str) -> str:
    """A typed sheet may go on from its weapons to its abilities, with no label between."""
    for attack in read_attacks(text):
        is_ability = (
            attack.bonus is None and not attack.damage and re.search(r"\d (?:hp|hit points)\b", attack.name)
        )
        if is_ability and record.attacks and not attack.rider:
            record.special = "; ".join(filter(None, (record.special, attack.name)))
        else:
            record.attacks.append(attack)
    return ""


def _damage(record: StatBlock, text: str) -> str:
    """A separate `Dmg`: one entry for each attack that has none, or one for them all."""
    record.attacks = record.attacks or [Attack(name="attack")]
    wanting = [attack for attack in record.attacks[:_MOST_ATTACKS] if attack.damage is None]
    parts = [part for _, part in split_outside(text, r" or |/|, ")]
    for attack, part in zip(
        wanting, parts if len(parts) == len(wanting) else [text] * len(wanting), strict=True
    ):
        read_details(attack, part)
    return "" if wanting else text


def _attack_bonus(record: StatBlock, text: str) -> str:
    """It is also that of any attack that has none of its own."""
    if not _match(rf"(?: ?[+-]? ?(?:{DIE}|\d{{1,3}}+)){{1,3}}$", text):
        return text
    flat, die = read_bonus(text)
    record.attack_bonus, record.deed_die = flat or record.attack_bonus or 0, die or record.deed_die
    for attack in record.attacks:
        if attack.bonus is None:
            attack.bonus, attack.bonus_die = record.attack_bonus, record.deed_die
    return ""


def _ability(ability: str, record: StatBlock, text: str) -> str:
    match = _match(r"(\d{1,2})(?:\.0+)?(?![\d.])(?: ?[(\[] ?[+-]? ?\d? ?[)\]]|[ /]{1,3}[+-]\d$)?", text)
    if match:
        record.abilities[ability] = int(match[1])
    return text[match.end() :] if match else text


def _one_die(name: str, record: StatBlock, text: str) -> str:
    setattr(record, name, _die(text))
    return "" if getattr(record, name) else text


def _words(name: str, record: StatBlock, text: str) -> str:
    setattr(record, name, text)
    return ""


def _alignment(record: StatBlock, text: str) -> str:
    match = _match(r"[a-z/]+(?: (?:or [a-z]+|good|evil|neutral)\b)?", text)
    record.alignment = match[0] if match else ""
    return text[len(record.alignment) :]


def _nature(record: StatBlock, text: str) -> str:
    record.nature = NATURES.get(text.lower(), "")
    return "" if record.nature else text


def _morale(record: StatBlock, text: str) -> str:
    record.fearless = {"fearless": True, "checks": False}.get(text.lower())
    return text if record.fearless is None else ""


def _tags(record: StatBlock, text: str) -> str:
    record.tags = tuple(filter(None, map(str.strip, re.split("[,;]", text))))
    return ""


FIELDS: dict[str, tuple[str, Reader]] = {
    "name": ("Name", _name),
    "count": ("Count", _count),
    "player": ("Player", partial(_words, "player")),
    "class": ("Class", _class),
    "level": ("Level", _level),
    **{ability: (ability.title(), partial(_ability, ability)) for ability in ABILITIES},
    "init": ("Init", _init),
    "atk": ("Atk", _attacks),
    "bonus": ("Attack bonus", _attack_bonus),
    "dmg": ("Dmg", _damage),
    "crit": ("Crit", _crit),
    "fumble": ("Fumble", partial(_one_die, "fumble_die")),
    "luck_die": ("Luck die", partial(_one_die, "luck_die")),
    "ac": ("AC", _ac),
    "hd": ("HD", _hd),
    "hp": ("hp", _hp),
    "mv": ("MV", _speed),
    "act": ("Act", _act),
    "sp": ("SP", partial(_words, "special")),
    "sv": ("SV", _saves),
    **{save: (save.title(), partial(_save, save)) for save in SAVES},
    "al": ("AL", _alignment),
    "nature": ("Nature", _nature),
    "morale": ("Morale", _morale),
    "tags": ("Tags", _tags),
}
"""By key: the label in a stat line, and the reader. In the order that they are best read."""
_FREE_TEXT = ("name", "player", "class", "sp", "tags")


def read_field(record: StatBlock, key: str, text: str) -> str:
    """Put a field's text on the record. Returns what was not understood."""
    text = squeeze(text)
    if key in _FREE_TEXT:
        return FIELDS[key][1](record, text) if text and (key != "name" or len(text) < MAX_FIELD) else text
    if plain(text).lower() in _BLANK:
        return ""
    return text if len(text) > MAX_FIELD else FIELDS[key][1](record, text).strip(" ,;.")
