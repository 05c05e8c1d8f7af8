"""Naming a stat block, and reading the class and level that people write beside a name."""

import re
from collections.abc import Collection, Sequence

from judgescreen.exchange.document import BOLD_LINE, Line
from judgescreen.exchange.prose import LABELLED
from judgescreen.exchange.text import plain
from judgescreen.games.shatterlands.exchange.labels import key_of
from judgescreen.games.shatterlands.exchange.stat_block import StatBlock

_SECTION = re.compile(
    r"(?:• )?(?:(?:game|combat|base|core|basic|vital|dcc|mcc|its|their|the) )?"
    r"(?:stat(?:istic)?s?(?: ?(?:block|line))?|ability scores|attributes|scores|combat|defen[cs]es?|offen[cs]e|vitals"
    r"|tactics|background|appearance|lore|ecology|generator settings|character sheet)?"
    r"|.* (?:as follows|these stats|following stat\w+)",
    re.I,
)
_THING = re.compile(
    r"(?:\w+ ){0,2}(?:doors?|gate|chest|lock|wall"
    r"|rope|window|portcullis|bars|chains?|bridge|webs?|armou?r|mail|shield)",
    re.I,
)
_SIZE = re.compile(
    r"\(|(?:tiny|small|medium|large|huge|gargantuan|by)\b.*(?:,| by |oid$|beast$|dead$)|by ", re.I
)
_CLASSES = (
    "warrior|wizard|cleric|thief|dwarf|elf|halfling|fighter|ranger|paladin|bard|gnome"
    "|sentinel|shaman|healer|rover|mutant|manimal|plantient|gunfighter"
)
_ORDINALS = (
    "zero",
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
)
_LEVEL = re.compile(
    rf"\b(?:(?:level|lvl|lv|l)\.?[ :-]{{0,2}}(\d\d?)|(\d\d?|{'|'.join(_ORDINALS)})(?:st|nd|rd|th)?[ -](?:level|lvl)"
    rf"|(?:{_CLASSES})[ /,]{{1,2}}\(?(\d\d?)\)?$)(?!\w)",
    re.I,
)
_ALIGNMENT = re.compile(r"\b(lawful|neutral|chaotic)\b", re.I)


def is_section(text: str) -> bool:
    """Whether the words head a part of a sheet, and so are nobody's name."""
    text = text.strip(": \n")
    return len(text) < 200 and bool(
        _SECTION.fullmatch(text) or (key_of(text) not in ("", "name") and text.replace(" ", "").isalpha())
    )


def is_thing(name: str) -> bool:
    return bool(_THING.fullmatch(name))


def is_rank(text: str) -> bool:
    """Whether it is a class and level with no name: `Level 2 Warrior`, `Neutral Warrior (5th level)`."""
    probe = StatBlock(
        name=re.sub(r"(?i)[,;|/ -]{1,3}\(?(?:lawful|neutral|chaotic)\)?$", "", text.removeprefix("• "))
    )
    if len(text) < 60 and ":" not in text:
        read_rank_from_name(probe)
    return not probe.name and bool(probe.character_class)


def has_level(name: str) -> bool:
    """`Level 2` and `3rd-level` say so, but `Mutant 2` and `Unit L4` may only be numbered."""
    return any(re.search(r"(?i)le?ve?l", match[0]) for match in _LEVEL.finditer(plain(name))) or bool(
        re.search(rf"(?i)(?:\(|, | - )(?:{_CLASSES}) \d\d?\)?$", plain(name))
    )


def read_rank(record: StatBlock, text: str) -> None:
    """Any of an alignment, a class and a level, in any order, and then perhaps who plays them."""
    if player := re.search(r"[ ,(]{0,3}(?:played by|player:) ([^(),]{1,40})\)?$", text, re.I):
        record.player, text = record.player or player[1].strip(), text[: player.start()]
    if alignment := _ALIGNMENT.search(text):
        record.alignment, text = alignment[0][0].upper(), text.replace(alignment[0], "").rstrip(" ,;|/-")
    if level := _LEVEL.search(plain(text)):
        figure = (level[1] or level[2] or level[3]).lower()
        record.level = _ORDINALS.index(figure) if figure in _ORDINALS else int(figure)
        text = text[: level.start(3) if level[3] else level.start()] + text[level.end() :]
    words = " ".join(re.sub(r"\(\s*\)|^\W*(?:an?|the) |\($", "", text).split()).strip(" ,/-–—")
    record.character_class = words or record.character_class


def read_rank_from_name(record: StatBlock) -> None:
    """`Vesh (level 3 Gunfighter)` and `Pip, thief 2` are Vesh and Pip. A rank alone leaves no name."""
    name = record.name
    parts = re.fullmatch(
        r"(.+?)(?: ?\((.+)\)|(?:,| [-–—|/]|(?: the| is an?)?(?= (?:level|lvl|\d\w\w[ -]level))) (.+))",
        name,
        re.I,
    )
    head, rank = (parts[1], parts[2] or parts[3]) if parts else (name, "")
    only_class = re.compile(rf"(?:lawful|neutral|chaotic) \w+|{_CLASSES}", re.I)
    starts_with_level = (level := _LEVEL.match(plain(name))) and level[0] != name
    if (
        starts_with_level
        or (only_class.fullmatch(head) and _LEVEL.fullmatch(plain(rank)))
        or re.fullmatch(rf"(?i)(?:{_CLASSES}) \d\d?", name)
    ):
        head, rank = "", name
    if _LEVEL.search(plain(rank)) or only_class.fullmatch(rank):
        record.name = head
        played = re.fullmatch(rf"(.+) \((?!(?i:{_CLASSES})\))([A-Z][a-z]+)\)", head)
        if played and not record.player:
            record.name, record.player = played.groups()
        read_rank(record, rank)


def lines_above(lines: Sequence[Line], keys: Collection[str]) -> list[Line]:
    """For a block with no name of its own, the nearest title above it, and any line of class and level."""
    found: list[Line] = []
    filled = [line for line in lines if line.text or line.taken]
    for distance, line in enumerate(reversed(filled)):
        text = line.text
        if line.taken:
            break
        if is_rank(text) and distance < 3:
            found.insert(0, line)
        elif "name" in keys or ("occupation" in keys and not line.heading and line is not lines[-1]):
            break
        elif is_section(text) or (distance + 1 < len(filled) and not line.heading and _is_subtitle(line)):
            continue
        elif (
            line.heading
            or (line.bold and not is_section(line.bold) and not LABELLED.match(text))
            or (
                (line.is_title or (not distance and len(text) < 40 and not line.ends_sentence))
                and not LABELLED.match(text + "x")
            )
        ):
            return [line, *found]
    return found


def _is_subtitle(line: Line) -> bool:
    return bool(_SIZE.match(line.text)) or line.italics == (line.text,)


def in_sentence(name: str) -> tuple[str, str]:
    """`Inside are two ghouls` is `ghouls (2)`. Returns the name, and the words before it."""
    numbers = "a an the one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
    match = re.fullmatch(
        rf"(.*\s[a-z].*\s|[A-Z][a-z]+\s[a-z]+\s|)({'|'.join(numbers)}|\d\d?|\dd\d\d?)\s(\S.{{2,40}})",
        name,
        re.I | re.S,
    )
    if not match:
        return name, ""
    word = match[2].lower()
    count = max(numbers.index(word) - 2, 1) if word in numbers else word
    return match[3] + f" ({count})" * (count != 1), match[1]


def name_of(line: Line) -> str:
    """A paragraph may start with the name in bold."""
    is_run_in = line.bold and line.heading != BOLD_LINE and not line.is_title
    return (line.bold if is_run_in else line.text).removeprefix("• ").strip(" .:")
