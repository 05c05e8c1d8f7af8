"""From a module's rooms, as they were read, to rooms that can be run; and mending where the reader cut them."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from judgescreen.core.fight.joining import MAX_NAME
from judgescreen.core.model.adventure import Adventure, Handout, Wandering
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.tables import Table
from judgescreen.core.prep.adventures import read_title
from judgescreen.core.prep.encounters import written_trap
from judgescreen.errors import Refusal
from judgescreen.exchange.findings import FoundAdventure, FoundRoom
from judgescreen.exchange.record_format import RecordFormat, named_singly

UNTITLED = "Imported adventure"
_SENTENCE_END = re.compile(r"[.!?…][”’\"')]*\s+|\n\s*")
_WANDERS = re.compile(r"wander|random (?:encounter|monster)", re.IGNORECASE)
_FACES = (
    r"(?P<low>\d\d?)(?:(?:[-–]| to | or |, 2,? or )(?P<high>\d\d?)"
    r"|(?P<way>\+| or (?:less|lower|under|more|higher|better)))?"
)
_FACES_OF_A_DIE = (
    re.compile(rf"\b{_FACES} (?:in|on) (?:an? )?(?:1?d)?(?P<die>\d\d?)\b", re.I),
    re.compile(
        rf"\b1?d(?P<die>\d\d?)\b(?:(?!d\d).){{0,80}}?\bon (?:an? )?(?:(?:roll|result) of )?{_FACES}(?!\w)",
        re.I,
    ),
)
_HOW_OFTEN = {
    "other": 2, "second": 2, "two": 2, "third": 3, "three": 3, "fourth": 4, "four": 4, "five": 5, "six": 6,
    "ten": 10, "twenty": 20, "thirty": 30,
}  # fmt: skip
_HANDOUT = re.compile(
    r"(?:Players?['’]* )?(Handout [A-Z0-9]{1,2})\b *[:.–-]? *(?:([^\n]{0,60})\n+)?(.*)", re.I | re.S
)


def as_room(found: FoundRoom) -> Encounter:
    """Less its creatures."""
    name = " ".join(found.name.split()) or f"Room {found.key}"
    return Encounter(
        key=found.key,
        name=name[:MAX_NAME].rstrip(),
        read_aloud=found.read_aloud,
        notes=_joined(name * (len(name) > MAX_NAME), found.notes),
        treasure=found.treasure,
        traps=tuple(map(written_trap, found.traps)),
    )


def as_rooms(formats: RecordFormat, found: FoundAdventure) -> list[Encounter]:
    return [
        replace(as_room(room), groups=tuple(formats.group(named_singly(one)) for one in room.creatures))
        for room in found.rooms
    ]


def as_adventure(found: FoundAdventure, tables: Sequence[Table], name: str = "") -> Adventure:
    handouts, notes = _handouts(found.notes)
    return Adventure(
        name=(found.name or name or UNTITLED)[:MAX_NAME].rstrip(),
        notes=notes,
        handouts=handouts,
        wandering=_wandering(found.notes, tables),
    )


def _handouts(notes: str) -> tuple[tuple[Handout, ...], str]:
    """A passage that starts `Handout A` is one. Returns them, and the rest of the notes."""
    passages = [(passage, _HANDOUT.fullmatch(passage)) for passage in notes.split("\n\n")]
    handouts = [
        Handout(name=": ".join(filter(None, (match[1], match[2]))), text=match[3])
        for _, match in passages
        if match and match[3]
    ]
    return tuple(handouts), _joined(*(passage for passage, match in passages if not (match and match[3])))


def _wandering(notes: str, tables: Sequence[Table]) -> Wandering | None:
    """From a table of wandering monsters, and whatever the words about it give."""
    table = next((one for one in tables if one.dice and _WANDERS.search(one.name)), None)
    if table is None:
        return None
    words = " ".join([table.text, *(one for one in notes.split("\n\n") if _WANDERS.search(one))])
    words = re.sub(r"(?<=\d[-–]) (?=\d|in\b)|(?<=-in-) ", "", " ".join(words.split()))
    check = Wandering(table=table.key)
    chance, die = _odds(words)
    if 0 < chance < die:
        check = replace(check, chance=chance, die=die)
    if often := re.search(
        rf"(?i)\b(?:every|each|per) (\d{{1,2}}|{'|'.join(_HOW_OFTEN)})?(?:nd|rd|th)? ?(turn|minute|hour)",
        words,
    ):
        said = (often[1] or "1").lower()
        count = _HOW_OFTEN.get(said) or int(said)
        minutes = count * {"turn": 10, "minute": 1, "hour": 60}[often[2].lower()]
        check = replace(check, every=min(max(minutes // 10, 1), 144))
    return check


def _odds(words: str) -> tuple[int, int]:
    """How many faces of what die bring something; zeros if the words do not say."""
    if share := re.search(r"\b(\d\d?) ?(?:%|percent)", words):
        return int(share[1]), 100
    if stated := re.search(r"\b(?<![-–])(\d\d?)[ -]in[ -](\d\d?)\b", words):
        return int(stated[1]), int(stated[2])
    for pattern in _FACES_OF_A_DIE:
        if rolled := pattern.search(words):
            low, die = int(rolled["low"]), int(rolled["die"])
            if rolled["way"]:
                return low if rolled["way"].endswith(("less", "lower", "under")) else die - low + 1, die
            # A lone "2 on a d6" is the old way to write 2 in 6, but a 6 can only be the one face.
            return int(rolled["high"]) - low + 1 if rolled["high"] else low if low < die else 1, die
    return 0, 0


def _joined(*texts: str, between: str = "\n\n") -> str:
    return between.join(filter(None, (text.strip() for text in texts)))


def read_more(room: Encounter) -> Encounter:
    """The first sentence of the notes is read aloud after all."""
    end = match.end() if (match := _SENTENCE_END.search(room.notes)) else len(room.notes)
    return replace(
        room, read_aloud=_joined(room.read_aloud, room.notes[:end], between=" "), notes=room.notes[end:]
    )


def read_less(room: Encounter) -> Encounter:
    """The last sentence that was to be read aloud is for the Judge alone."""
    text = room.read_aloud.rstrip()
    start = max((match.end() for match in _SENTENCE_END.finditer(text)), default=0)
    return replace(
        room, read_aloud=text[:start].rstrip(), notes=_joined(text[start:], room.notes, between=" ")
    )


def join(first: Encounter, second: Encounter) -> Encounter:
    """The second's text is kept for the Judge, since entering the first must not give it away."""
    return replace(
        first,
        notes=_joined(first.notes, _joined(f"{second.title}:", second.read_aloud, between=" "), second.notes),
        treasure=_joined(first.treasure, second.treasure, between="\n"),
        traps=first.traps + second.traps,
        groups=first.groups + second.groups,
        pictures=first.pictures + second.pictures,
    )


def split(room: Encounter, at: int, source: str) -> tuple[Encounter, Encounter, int]:
    """At that place in its notes. `source` is the text from the room's heading on.

    Returns both halves, and how many lines into the source the second begins. Traps and treasure go where they stood.
    """
    rest = room.notes[at:].strip()
    if not rest:
        raise Refusal("Click in the notes where the next room begins, and then split.")
    seam = _place(rest, source)
    head = re.match(r"((?:[^:.\n]|(?<=\d)[:.]){1,60})(?:[:.]\s+|\s*\n|[:.]?$)", rest)
    named = head is not None and (len(head[1].split()) <= 5 or head[0].rstrip().endswith(":"))
    key, name = read_title(head[1]) if head and named else ("", "New room")
    aloud, _, notes = rest[head.end() if head and named else 0 :].strip().partition("\n\n")
    traps = [one for one in room.traps if _place(one.text, source) > seam]
    lines = room.treasure.splitlines()
    finds = [line for line in lines if _place(line, source) > seam]
    first = replace(
        room,
        notes=room.notes[:at].strip(),
        traps=tuple(one for one in room.traps if one not in traps),
        treasure="\n".join(line for line in lines if line not in finds),
    )
    second = Encounter(
        key=key, name=name, read_aloud=aloud, notes=notes, traps=tuple(traps), treasure="\n".join(finds)
    )
    return first, second, source.count("\n", 0, seam)


def _place(text: str, source: str) -> int:
    """Where a text's first words are in the source, however that was wrapped or marked up. Failing that, its end."""
    words = re.findall(r"\w+", text)[:4]
    match = re.search(r"\W+".join(words), source) if words else None
    return match.start() if match else len(source)
