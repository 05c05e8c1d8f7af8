"""What people call each field: in a stat line, on a typed sheet, over a column, or as a key of JSON or YAML."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judgescreen.games.shatterlands.sheet import ABILITIES, SAVES


class _Names(NamedTuple):
    """Each list has commas between its names."""

    terse: str = ""
    """These are no words of English, so they are labels wherever they stand."""
    words: str = ""
    """These are labels only where something sets them off from the sentence."""
    titles: str = ""
    """These need a colon too, or a line or a cell to themselves."""
    value: str = ""
    """How the value must start."""


_SIGNED, _SCORE, _DIE = r"[+-]?\s?\d", r"\d\d?(?![\dd'/])|\d\d?/", r"1?d\d"
_FIELDS = {
    "name": _Names(
        titles="name, character name, creature name, monster name, "
        "character, creature, monster, npc, pc, foe, enemy"
    ),
    "count": _Names(
        titles="count, number, no, qty, quantity, number appearing, no appearing", value=r"\d|d\d"
    ),
    "player": _Names(titles="player, player name, played by"),
    "class": _Names(
        titles="class, class name, character class, class and level, class & level, class/level, race/class"
    ),
    "occupation": _Names(
        titles="occupation, job, profession, occ title, "
        "0-level occupation, level 0 occupation, 0-level character"
    ),
    "level": _Names(words="level, lvl, lv", value=r"\d\d?(?![\dd])"),
    "strength": _Names(words="str, strength, strength score", value=_SCORE),
    "agility": _Names(words="agi, agl, agil, agility, agility score, dex, dexterity", value=_SCORE),
    "stamina": _Names(words="sta, stm, stam, stamina, stamina score, con, constitution", value=_SCORE),
    "personality": _Names(words="per, pers, prs, personality, personality score", value=_SCORE),
    "intelligence": _Names(words="int, intel, intelligence, intelligence score", value=_SCORE),
    "luck": _Names(words="luck, lck, luc, luk, luck score", value=_SCORE),
    "init": _Names(
        "init, initiative",
        "ini, init mod, init bonus, initiative mod, initiative bonus, initiative modifier",
        value=rf"{_SIGNED}|[(-]|always|last|none|n/a|special|as\s",
    ),
    "atk": _Names(
        "atk, atks",
        "attack, attacks, att",
        "weapon, weapons, main weapon, secondary weapon, occupation weapon",
    ),
    "melee": _Names(titles="melee, melee atk, melee attack, melee attacks, melee weapon, melee weapons"),
    "ranged": _Names(
        titles="ranged, missile, ranged atk, missile atk, ranged attack, ranged attacks, missile attack, "
        "ranged weapon, missile weapon, ranged weapons"
    ),
    "bonus": _Names(
        words="attack bonus, atk bonus, attack mod, base attack, base attack mod, base attack bonus, bab, deed die",
        titles="to hit",
        value=rf"{_SIGNED}|\+?{_DIE}",
    ),
    "dmg": _Names("dmg", "damage, dam", value=r"\d|d\d"),
    "crit": _Names(
        "crit",
        "critical, crit die, crit table, crit die/table, crit table/die, crit range, threat range, threat",
        value=r"\d\d\s?[-+]|(?:table\s)?\w{1,8}\s?/|[a-z]{1,3}(?:\sd\d|[;.\n]|$)|\d?d\d",
    ),
    "fumble": _Names("fumble, fumble die", value=_DIE),
    "luck_die": _Names(words="luck die", value=_DIE),
    "ac": _Names("ac, armor class, armour class", value=r"-?\d|\(~{1,2}\)"),
    "hd": _Names("hd, hit dice, hit die", value=r"[\d½¼⅓¾⅛]|d\d|\.\d"),
    "hp": _Names("hp, hps, hit points, hitpoints", "max hp, hp max, health", value=r"\d"),
    "mv": _Names(
        "mv", "move, movement, speed, spd", value=r"\d|(?:fly|swim|climb|burrow|walk|crawl)[a-z]{0,4}\s\d"
    ),
    "act": _Names(
        "act, action die, action dice",
        "action, actions, attack die, attack dice",
        value=r"\d{0,2}\s?d\d|special|none|varies",
    ),
    "sp": _Names(
        "sp",
        titles="special, specials, special abilities, special ability, special properties, special attacks, abilities, "
        "class abilities, class features, powers, traits",
    ),
    "powers": _Names(titles="spells, spells known, programs, wetware, mutations, spell check"),
    "kit": _Names(titles="equipment, gear, kit, inventory, items, possessions, carries, carrying"),
    "sv": _Names("sv", "save, saves, saving throws", value=r"fort|ref|wil|[frw]?\s?[+-]\d|\d\s?/"),
    "fort": _Names(words="fort, frt, fortitude, fort save, fortitude save, save fort", value=_SIGNED),
    "ref": _Names(words="ref, reflex, ref save, reflex save, save reflex", value=_SIGNED),
    "will": _Names(words="will, wil, willpower, will save, willpower save, save will", value=_SIGNED),
    "al": _Names("al, alignment", "align", value=r"[lnc][gne]?\b|law|neut|chao|any|varies|none"),
    "nature": _Names(words="nature", titles="type", value="humanoid|creature|artificial"),
    "morale": _Names(words="morale", value="fearless|checks"),
    "tags": _Names(titles="tags, tag"),
    "notes": _Names(titles="notes, note, description, comments, comment"),
}

FIGURES = frozenset(("init", "ac", "hd", "hp", "mv", "act", *ABILITIES, *SAVES))
"""The fields that are a bare figure, by which a stat block is told from prose."""
WORDY = frozenset(("sp", "powers", "kit", "notes", "tags"))
ATTACKS = frozenset(("atk", "melee", "ranged"))
IDENTITY = frozenset(("name", "player", "class", "occupation"))
REPEATABLE = WORDY | ATTACKS | {"dmg", "crit", "sv", "bonus"}

_BY_NAME = {
    name: (key, strictness)
    for key, names in _FIELDS.items()
    for strictness, listed in enumerate(names[:3])
    for name in listed.split(", ")
    if name
}
_TERSE, _WORD, _TITLE = range(3)
_BY_LETTERS = {re.sub("[^a-z]", "", name): key for name, (key, _) in _BY_NAME.items()}
_VALUES = {key: re.compile(names.value) for key, names in _FIELDS.items()}


def _any_name() -> str:
    """Grouped by first letter, which makes the search of a long text several times quicker."""
    names = sorted(_BY_NAME, key=len, reverse=True)
    return "|".join(
        f"{first}(?:{'|'.join(name[1:] for name in names if name[0] == first)})".replace(" ", r"\s")
        for first in sorted({name[0] for name in names})
    )


_LABEL = re.compile(
    rf"(?<![^\W\d])(?<!['-])(?P<name>{_any_name()})(?![^\W\d]|'s)"
    r"(?:(?P<colon>(?: ?\(~{1,6}\))? ?(?:::?|=)| -(?= \D))|\.|,(?= ?[+-]\d)| -(?= \d))?(?P<space>\s{0,3})"
)
_FIGURE = re.compile(
    r"(?:[+-]?\s?[\d½¼⅓¾⅛/d]{1,9}+(?:\s?[+-]\s?[\dd]{1,6}+){0,3}(?:'| ?ft| feet)?|\(~{1,2}\))"
    rf"(?: ?(?:[;,.(|\n]|$|[-/•] )|\s(?:each|\d+ ?hp|{_any_name()})(?![a-z]))"
)
_NO_VALUE = re.compile(r" ?[,;|]|\.(?! ?[\d+-])|\n(?![\d+-])|$")
_VALUE_FIRST = re.compile(r"(?:^|[,;:|] ?|• )([+-]?\d{1,3}(?:d\d{1,2})?) ?\Z", re.M)
_LOWER = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz")


class Label(NamedTuple):
    key: str
    start: int
    end: int
    """Where its value starts."""
    before: str
    """The last character before it that is no space or bullet."""
    fresh: bool
    """It starts a line."""
    terse: bool
    titled: bool
    """It has a colon, or a line to itself."""
    figure: bool
    """Its value is a figure and no more: `AC 10;`, and not `AC 10 when wet`."""
    value: str = ""
    """If that is written first, as in `12 hp`."""

    @property
    def set_off(self) -> bool:
        return self.fresh or self.before in ";,.|:/-("


def key_of(title: str) -> str:
    """The field that a header or a key names, or nothing."""
    return _BY_LETTERS.get(re.sub(r"\(.{0,20}\)|[^a-z]", "", title[:60].lower()), "")


def labels_in(mask: str) -> Iterator[Label]:
    """All that might be labels in a text whose brackets are masked. Their neighbours decide which really are."""
    cased, mask = mask, mask.translate(_LOWER)
    for match in _LABEL.finditer(mask):
        key, strictness = _BY_NAME[" ".join(match["name"].split())]
        start, end, value = match.start(), match.end(), ""
        has_no_value = key in FIGURES and _NO_VALUE.match(mask, match.end("name"))
        if has_no_value and (first := _VALUE_FIRST.search(mask, max(start - 12, 0), start)):
            start, end, value = first.start(1), match.end("name"), first[1]
        elif key in ("init", "bonus", *SAVES) and match[0].rstrip().endswith("-") and not match["colon"]:
            end = match.end("name") + 1  # Here the dash is a minus sign.
        lead = mask[max(start - 8, 0) : start]
        kept = lead.rstrip(" \n•")
        fresh = "\n" in lead[len(kept) :] or not kept
        heads_lines = fresh and "\n" in match["space"] and cased[start].isupper() and key not in IDENTITY
        titled = heads_lines or bool(match["colon"] and (key in FIGURES or "(" not in match["colon"]))
        fits = value or _VALUES[key].match(mask, end) or (key == "mv" and strictness == _TERSE)
        if fits and (titled or (strictness != _TITLE and not match["colon"])):
            figure = bool(value or (key in FIGURES and _FIGURE.match(mask, end)))
            yield Label(
                key, start, end, kept[-1:] or "\n", fresh, strictness == _TERSE, titled, figure, value
            )
