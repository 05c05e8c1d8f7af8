"""Finding where the rooms of a module start. A mention of another area starts none."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from judgescreen.exchange.document import BOLD_LINE, Document, Line
from judgescreen.exchange.tables import dice_in

LABEL = re.compile(
    r"(?:• )?(?P<label>trap|treasure|loot|read[ -]aloud)s?(?P<which> ?\([^()]{1,40}\))?(?:[:.]| [-–—]|$) ?",
    re.I,
)
"""What starts a part of a room."""
MATTER = re.compile(
    r"(?:appendi(?:x|ces)|introduction|background|credits|conclu(?:sion|ding)|aftermath|epilogue|bestiary|handouts?"
    r"|new (?:monsters|magic)|wandering monsters|random encounters|rumou?rs|overview|synopsis|(?:adventure )?hooks"
    r"|ending the|wrapping up|open game licen[cs]e)\b.{0,50}",
    re.I,
)
"""The title of a part of a module that is no room."""
_HEAD = re.compile(
    r"(?:(?P<word>(?i:area|room|location|encounter)) #?)?"
    r"(?P<key>(?:[A-Z]{1,2}[-–]?)?\d{1,3}(?:[-–.]\d{1,3})?[A-Za-z]?|(?(word)[A-Z]|(?!)))"
    r"(?P<joint> ?[-–—:]{1,2} ?|[.)] [-–—] |[.)](?: |$)| |$)"
    r"(?P<name>(?:[^\Wa-z\d_]|[“\"‘'(])(?:[^:.!?]|(?<=\b[SDM][tr])\.){0,70}?)?"
    r"(?P<stop>(?:[:!?]|(?<!\b[SDM][tr])\.)(?: |$)| [-–—] (?=.{30})|$)"
)
_LEAST_PROSE = 100
"""Characters that a room must have on average, where only a number marks its start."""


class _Head(NamedTuple):
    at: int
    key: str
    name: str
    rest: str
    form: str
    """`worded` (Area 3), `marked` (a heading or bold), `lettered` (B2, 1-3) or `numbered`."""


def mark_keyed(document: Document, is_label: Callable[[str], bool]) -> None:
    """Give each key and name a heading of its own, before any other reader takes the lines."""
    lines = document.lines
    found = [
        head for at in range(len(lines)) if (head := _head(lines, at)) and not _is_record(head, is_label)
    ]
    by_form = {
        form: [one for one in found if one.form == form]
        for form in ("worded", "marked", "lettered", "numbered")
    }
    heads = by_form["worded"] + _if_rooms(lines, by_form["marked"])
    heads += _if_rooms(lines, [one for one in by_form["lettered"] if not heads or one.key[0].isalpha()])
    heads = sorted(heads or _if_rooms(lines, by_form["numbered"]))
    for head in reversed(_without_contents(heads)):
        line = lines[head.at]
        title = Line(
            line.number,
            text=head.name,
            heading=line.heading or BOLD_LINE,
            is_title=True,
            room=(head.key, head.name),
        )
        line.heading, line.is_title, line.bold, line.lead = 0, False, "", len(line.text) - len(head.rest)
        line.text = head.rest
        lines.insert(head.at, title)
        document.is_book = document.has_rooms = True


def _head(lines: list[Line], at: int) -> _Head | None:
    line, before = lines[at], lines[at - 1] if at else Line(0)
    if not (match := _HEAD.match(line.text)) or line.quoted:
        return None
    if match["word"] and not match["stop"] and not line.heading:
        _mend_wrapped_name(line, lines[at + 1 : at + 2])
        match = _HEAD.match(line.text) or match
    key, name, joint = match["key"].replace("–", "-"), (match["name"] or "").strip(), match["joint"].strip()
    rest = line.text[match.end() :]
    is_marked = bool(line.heading or line.bold)
    if is_marked and not line.heading and (bold := _HEAD.fullmatch(line.bold)) and not bold["name"]:
        is_marked = bool(match["word"])
    if not is_marked:
        is_wrapped = (
            before.text
            and not before.heading
            and (before.breaks_off or re.search(r"\b(?:in|into|see|from)$", before.text))
        )
        goes_on = before.text and not (before.ends_sentence or before.is_title) and joint in (".", ")", "")
        if is_wrapped or (goes_on and not line.is_title) or not (joint or (line.is_title and match["word"])):
            return None
    if not line.heading and len(re.findall(r" [a-z]{4}", name)) > 2:
        # What follows the key is a sentence, and no name.
        if not match["word"] or joint == ".":
            return None
        name, rest = "", line.text[match.start("name") :]
    if line.heading and rest:
        name, rest = line.text[match.start("name") :].rstrip(":.") if name else rest, ""
    if match["word"]:
        return _Head(at, key, name, rest, "worded")
    if (
        not name
        or "." in key
        or MATTER.fullmatch(name)
        or (dice_in(f"{key} {name}") and not re.fullmatch(r"D\d\d?", key))
    ):
        return None
    return _Head(
        at, key, name, rest, "marked" if is_marked else "numbered" if key.isdecimal() else "lettered"
    )


def _mend_wrapped_name(line: Line, below: list[Line]) -> None:
    """The end of a long name is on the next line, before its colon."""
    for after in below:
        end = re.match(r"(?:[\w’'-]+ ?){1,4}:(?: |$)", after.text)
        if (
            end
            and len(line.text) > 35
            and not LABEL.match(after.text)
            and (line.breaks_off or end[0].istitle())
        ):
            line.text += f" {end[0].strip()}"
            after.text, after.lead, after.is_title = after.text[end.end() :], end.end(), False


def _is_record(head: _Head, is_label: Callable[[str], bool]) -> bool:
    """`2. Ghoul: Init +1` is a numbered stat line."""
    label = re.match(r"([A-Za-z]+):? ?[+-]?\d", head.rest)
    return bool(label and is_label(label[1]))


def _if_rooms(lines: list[Line], heads: list[_Head]) -> list[_Head]:
    """With no word such as Area they might be a table's rows or its title, so it takes several, with prose."""
    heads = [
        head for run in _runs(heads) if len(run) > 1 and not _is_rolled(lines, run[0].at) for head in run
    ]
    if len(heads) < 2:
        return []
    ends = [*(head.at for head in heads[1:]), len(lines)]
    prose = [
        len(head.rest)
        + sum(len(line.text) for line in lines[head.at + 1 : min(end, head.at + 12)] if _is_prose(line))
        for head, end in zip(heads, ends, strict=True)
    ]
    played = [
        any(map(_is_for_play, lines[head.at : min(end, head.at + 30)]))
        for head, end in zip(heads, ends, strict=True)
    ]
    if heads[0].key.isdecimal() and 4 * sum(played) < len(heads):
        return []  # Any book may number its chapters, or the steps of a rule.
    is_plain = heads[0].key[0].isalpha() or lines[heads[0].at].heading
    return heads if sorted(prose)[(len(prose) - 1) // 2] >= (15 if is_plain else _LEAST_PROSE) else []


def _runs(heads: list[_Head]) -> Iterator[list[_Head]]:
    """Each starts where the numbers go back."""
    run: list[_Head] = []
    for head in heads:
        if run and (_numbers(head.key), head.key) <= (_numbers(run[-1].key), run[-1].key):
            yield run
            run = []
        run.append(head)
    if run:
        yield run


def _numbers(key: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", key)]


def _is_for_play(line: Line) -> bool:
    return bool(
        line.quoted or LABEL.match(line.text) or re.search(r"\b(?:DC|AC|HD|hp) ?\d|\d ?[gs]p\b", line.text)
    )


def _is_prose(line: Line) -> bool:
    return line.text[:1].isalpha() and "|" not in line.text and line.text.count(";") < 2


def _is_rolled(lines: list[Line], at: int) -> bool:
    above = " ".join([line.text for line in lines[max(at - 5, 0) : at] if line.text][-2:])
    return not lines[at].heading and bool(re.search(r"(?i)\b(?:roll|table|rumou?rs|\d?d\d+)\b", above))


def _without_contents(heads: list[_Head]) -> list[_Head]:
    """A list of the rooms is not the rooms: each of its lines has the next right below, and comes again."""
    last = {head.key: head.at for head in heads}
    starts = {head.at for head in heads}
    return [
        head
        for head in heads
        if last[head.key] == head.at or not {head.at - 1, head.at + 1} & starts or len(head.rest) > 40
    ]


def mark_headed(document: Document) -> None:
    """Where no room has a key, headings are rooms if what stands under them shows it. Records have been read."""
    if document.has_rooms:
        return
    shown: dict[int, set[int]] = defaultdict(set)
    sure = set[int]()
    heading, fresh = None, False
    for line in document.lines:
        if line.heading and not LABEL.match(line.text):
            heading, fresh = (None if line.owner or MATTER.fullmatch(line.text) else line), True
        elif heading and (line.text or line.owner):
            is_sure = LABEL.match(line.text) or (fresh and (line.quoted or line.text in line.italics))
            if is_sure or (line.owner and not fresh):
                shown[heading.heading].add(heading.number)
                sure |= {heading.heading} if is_sure else set()
            fresh = False
    rank = max(sure, key=lambda rank: len(shown[rank]), default=0)
    for line in document.lines if len(shown[rank]) > 1 else ():
        if line.heading == rank and not (
            MATTER.fullmatch(line.text) or LABEL.match(line.text) or dice_in(line.text)
        ):
            line.room = "", line.text.rstrip(":")
            document.is_book = document.has_rooms = True
