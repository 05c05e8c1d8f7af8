"""Sharing out a room's text: what is read aloud, traps, treasure, and the rest as the Judge's notes."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass

from msgspec.structs import replace

from judgescreen.core.fight.entries import singular
from judgescreen.core.powers.phrases import number
from judgescreen.exchange.document import BOLD_LINE, BULLET, Document, Line
from judgescreen.exchange.findings import Findings, FoundAdventure, FoundRoom
from judgescreen.exchange.prose import LABELLED
from judgescreen.exchange.records import check_rooms
from judgescreen.exchange.room_heads import LABEL, MATTER
from judgescreen.exchange.text import excerpt

_FOR_THE_JUDGE = re.compile(
    r"\b(?:DC ?\d+|PCs?|\d*d\d+|(?i:hidden|secret|handout|surprised|characters?|the party|judge|trapped"
    r"|saving throw|(?:area|room) [a-z]?\d))\b"
)
_LABEL_WITHIN = re.compile(r"(?<=[.!?)]) (?=(?:Traps?|Treasure): )")
_AS_ELSEWHERE = re.compile(
    r"(?<!\bthe )\b(?P<count>[1-9]\d?|[1-9]?d[1-9]\d?(?:\+\d)?|an?|one|two|three|four|five|six|seven|eight|nine|ten)"
    r" (?P<name>(?:[a-z'’-]+ ){1,3})\((?:see|as|as in|stats as|stats in) (?:area|room) (?P<key>[\w-]{1,8})\)",
    re.IGNORECASE,
)
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth")
_FEW = "[1-9]|one|two|three|four|five|six"
_ARRIVES = re.compile(
    r" (?:will )?(?:arrive|join|come|enter|appear|emerge|rise|burst|drop|crawl|climb|rush)s?\b[^.;,]{0,60}? "
    rf"(?:(?:on|in|at the start of) (?:the (?P<nth>{'|'.join(_ORDINALS)}) round|round (?P<round>{_FEW})\b)"
    rf"|(?:after|in) (?P<wait>{_FEW}) rounds?)"
)
_SHORTEST_COLUMN, _LONGEST_COLUMN = 30, 130
"""Characters. Outside these, lines were ended by whoever typed them, and not by a margin."""


@dataclass
class _Paragraph:
    text: str
    marked: bool = False
    """In a block quote or italics."""
    is_heading: bool = False


def gather(findings: Findings, document: Document) -> None:
    """Add the adventure, if there are rooms, and take their lines. What is left will be its notes."""
    sections = list(_sections(document.lines))
    if not sections:
        return
    check_rooms(len(sections))
    lengths = sorted(line.lead + len(line.text) for lines in sections for line in lines[1:] if line.text)
    width = lengths[len(lengths) * 3 // 4] if lengths else 0
    parted = [list(_paragraphs(lines[1:], width)) for lines in sections]
    marks_them = any(one.marked for paragraphs in parted for one in paragraphs)
    adventure = FoundAdventure(_take_title(document), sections[0][0].number)
    for lines, paragraphs in zip(sections, parted, strict=True):
        key, name = lines[0].room or ("", lines[0].text)
        room = FoundRoom(key, name, lines[0].number)
        owners = {id(line.owner): line.owner for line in lines if line.owner and not line.owner.pc}
        room.creatures = list(owners.values())
        _fill(room, paragraphs, marks_them)
        if re.search(r"\bDC ?\d|\b\d+d\d|\bPCs?\b", room.read_aloud):
            findings.doubt(
                room.line, f"The read-aloud text of {excerpt(name or key)} may hold notes for the Judge."
            )
        adventure.rooms.append(room)
        for line in lines:
            line.take()
            line.owner, line.heading = None, 0
    _borrow_creatures(findings, adventure.rooms)
    findings.adventures.append(adventure)


def _borrow_creatures(findings: Findings, rooms: Sequence[FoundRoom]) -> None:
    """`Two guards (see area 1)` have the figures that are printed there."""
    printed = {room.key.casefold(): list(room.creatures) for room in rooms}
    for room in rooms:
        for match in _AS_ELSEWHERE.finditer(room.notes):
            name, theirs = _stem(match["name"]), printed.get(match["key"].casefold(), [])
            record = next((one for one in theirs if _stem(one.name) == name), None)
            if record and all(_stem(one.name) != name for one in room.creatures):
                dice = match["count"].lower() if re.search(r"d\d", match["count"]) else None
                count = None if dice else number(match["count"].lower())
                hp = (record.hp * count)[:count] if count else []
                record = replace(deepcopy(record), count=count, count_dice=dice, hp=hp, line=room.line)
                record.arrives = _arrival(room.notes[match.end() :])
                findings.add(record)
                room.creatures.append(record)
                when = f", from round {record.arrives}" * bool(record.arrives)
                findings.doubt(
                    room.line, f"{excerpt(match[0])}: they were put in {excerpt(room.name)} too{when}."
                )
    findings.records.sort(key=lambda record: record.line)


def _arrival(words: str) -> int:
    """The round in which the rest of their sentence has them come; 0 if it names none."""
    if not (said := _ARRIVES.match(words)):
        return 0
    if said["nth"]:
        return _ORDINALS.index(said["nth"]) + 2
    return number(said["round"]) if said["round"] else number(said["wait"]) + 1


def _stem(name: str) -> str:
    """Its last word, which is all that a second mention may give."""
    return singular(re.split(r"[(,]", name)[0].strip().rpartition(" ")[2].casefold())


def _take_title(document: Document) -> str:
    first = next(line for line in document.lines if line.text or line.room)
    if first.room or first.owner or not first.is_title or MATTER.fullmatch(first.text):
        return ""
    name = first.text
    first.take()
    return name


def _sections(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each room's lines, from its heading to the next room, or to the heading of something larger."""
    section: list[Line] = []
    for line in lines:
        if line.room or (section and _ends_room(section[0], line)):
            if section:
                yield section
            section = [line] if line.room else []
        elif section:
            section.append(line)
    if section:
        yield section


def _ends_room(head: Line, line: Line) -> bool:
    if not line.is_title or line.owner or LABEL.match(line.text):
        return False
    if 0 < head.heading < line.heading:
        return False
    is_part = re.match(r"(?i)(?:level|part|chapter) (?:\d|[ivx]+\b|one|two|three)", line.text)
    return bool(
        MATTER.fullmatch(line.text) or is_part or 0 < line.heading <= min(head.heading, BOLD_LINE - 1)
    )


def _paragraphs(lines: Sequence[Line], width: int) -> Iterator[_Paragraph]:
    """Hard line breaks are joined. `width` is that of a full line."""
    groups: list[list[Line]] = []
    for at, line in enumerate(lines):
        if (
            line.text
            and at
            and lines[at - 1].text
            and not _starts_paragraph(groups[-1], lines[at : at + 3], width)
        ):
            groups[-1].append(line)
        elif line.text:
            groups.append([line])
    for group in groups:
        text = " ".join(line.text for line in group)
        italics = " ".join(words for line in group for words in line.italics)
        if not group[0].quoted and len(italics) > 30 and text.startswith(italics) and italics[-1] in ".!?…”":
            yield _Paragraph(italics, marked=True)
            text = text[len(italics) :].strip()
        marked = group[0].quoted or (text == italics and group[-1].ends_sentence)
        for part in filter(None, _LABEL_WITHIN.split(text)):
            yield _Paragraph(part, marked, bool(group[0].heading))


def _starts_paragraph(so_far: list[Line], ahead: Sequence[Line], width: int) -> bool:
    before, line = so_far[-1], ahead[0]
    is_label = LABEL.match(line.text) and not line.text[0].islower()
    if before.heading or line.heading or line.text.startswith(BULLET) or (line.quoted and not before.quoted):
        return True
    if not before.ends_sentence:
        return bool((is_label and not before.breaks_off) or LABEL.fullmatch(before.text))
    if is_label or LABELLED.match(line.text) or before.quoted != line.quoted:
        return True
    if (before.text in before.italics or bool(before.lead and before.italics)) != (line.text in line.italics):
        return True
    if before.quoted or line.text in line.italics:
        return False
    # A line that had room for the next word was the last of its paragraph.
    if not _SHORTEST_COLUMN < width < _LONGEST_COLUMN:
        return True
    if before.lead + len(before.text) + len(line.text.partition(" ")[0]) < 0.9 * width:
        return True
    # After a full line nothing shows it, but for words that are not meant for the players.
    sentences = " ".join(
        one.text for one in ahead[: 1 + next((at for at, one in enumerate(ahead) if one.ends_sentence), 2)]
    )
    if LABEL.match(so_far[0].text) or not _FOR_THE_JUDGE.search(sentences):
        return False
    return not any(_FOR_THE_JUDGE.search(one.text) for one in reversed(so_far))


def _fill(room: FoundRoom, paragraphs: Sequence[_Paragraph], marks_them: bool) -> None:
    """`marks_them`: this module sets its read-aloud text apart, so a plain first paragraph may well be secret."""
    parts: dict[str, list[str]] = {"read": [], "trap": [], "treasure": [], "notes": []}
    has_marked = any(one.marked or re.match("(?i)read[ -]aloud", one.text) for one in paragraphs)
    heading, last = "", ""
    for at, one in enumerate(paragraphs):
        text = one.text
        if label := LABEL.match(text):
            kind = {"loot": "treasure"}.get(
                word := label["label"].lower(), word if word[0] == "t" else "read"
            )
            text = " ".join(filter(None, [(label["which"] or "").strip(), text[label.end() :]]))
            heading = "" if text else kind
        elif heading and not one.is_heading:
            kind, heading = heading, ""
        elif text.startswith(BULLET) and last in ("trap", "treasure"):
            kind = last
        elif one.marked:
            # Later ones are for later events, and showing them on entering would give those away.
            kind = "read" if not parts["read"] or last == "read" else "notes"
            text = text if kind == "read" else f"Read aloud: {text}"
        elif at or has_marked or one.is_heading or text.startswith(BULLET) or LABELLED.match(text):
            kind = "notes"
        else:
            kind = "notes" if marks_them and _FOR_THE_JUDGE.search(text) else "read"
        parts[kind] += [text.removeprefix(BULLET) if kind == "trap" else text] * bool(text)
        last = kind
    room.read_aloud, room.notes = "\n\n".join(parts["read"]), "\n\n".join(parts["notes"])
    room.treasure, room.traps = "\n".join(parts["treasure"]), parts["trap"]
