"""A text as lines without their markup. Each reader takes the lines that are its own, and leaves the rest."""

import re
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from judgescreen.exchange.markup import words_of
from judgescreen.exchange.pages import mend_broken_words, without_furniture
from judgescreen.exchange.records import Record

BULLET = "• "
BOLD_LINE = 7
"""The rank of a line in bold, below Markdown's six ranks of heading."""

_PREFIX = re.compile(
    r"(?P<quote>(?:> ?)*+)(?:\[!\w{1,20}\][+-]? ?)?(?:(?P<hashes>#{1,6}) |(?P<bullet>[-*+•◦▪●■‣] (?:\[[ x]\] )?|[•●]))?"
)
_ITALIC = re.compile(r"(?<![\w*\\])([*_])(?=[^\s*_])((?:[^*_\n]|\n(?!\n)){1,4000}+)(?<![\s\\])\1(?![\w*])")
_BOLD = re.compile(r"(\*\*|__)\x02?(.{1,200}?)\x03?\1")
_DECORATION = re.compile(
    r"[-=_*~ ]{3,}|(?:```|~~~).{0,30}|\^[\w-]{1,80}|\{\{[\w,: -]{0,60}|\}\}|\\(?:page|column)"
)
_ENDS_SENTENCE = re.compile(r"[.!?…][\"”’')]{0,2}$")
_MID_SENTENCE = re.compile(
    r"(?:[,;(/+]|\b(?:DC|AC|hp|of|an?|the|to|for|with|within|and|or|by|at|is|are|takes?|than|areas?|page|level))$"
)
_PROSE = re.compile(r"(?:[^\w•|] )?[^\W\d]")
_BOOK_PROSE = 1000
"""Characters of prose past which a text is taken for a book, and not for a few things pasted together."""


class Line(Struct):
    number: int
    raw: str = ""
    text: str = ""
    """Without markup, but for `BULLET`."""
    heading: int = 0
    """Its rank, if it is marked as a heading: 1 is the highest."""
    is_title: bool = False
    """Marked as a heading, or worded like one: short, with a capital, and no part of a sentence."""
    quoted: bool = False
    bold: str = ""
    """The words in bold with which it starts."""
    italics: tuple[str, ...] = ()
    taken: bool = False
    owner: Record | None = None
    """The record that it names, or holds some of."""
    room: tuple[str, str] | None = None
    """The key and name of the room that it is the heading of."""
    lead: int = 0
    """How many characters of such a heading stood before it on the same line."""

    def take(self) -> None:
        self.text, self.taken, self.is_title = "", True, False

    @property
    def ends_sentence(self) -> bool:
        return bool(_ENDS_SENTENCE.search(self.text[-4:]))

    @property
    def breaks_off(self) -> bool:
        """Whether it stops where no sentence could."""
        return bool(_MID_SENTENCE.search(self.text[-10:]))


class Document:
    def __init__(self, text: str, first_line: int = 1) -> None:
        numbered = without_furniture(list(enumerate(text.split("\n"), start=first_line)))
        raws = mend_broken_words("\n".join(raw.strip() for _, raw in numbered))
        marked = _ITALIC.sub(lambda match: "\x02" + match[2].replace("\n", "\x03\n\x02") + "\x03", raws)
        self.lines = [
            _line(number, raw, words)
            for (number, _), raw, words in zip(numbered, raws.split("\n"), marked.split("\n"), strict=True)
        ]
        self.has_rooms = False
        self.skipped: list[tuple[int, str]] = []
        """The line and name of each list that might have been meant as a roll table."""
        edge = [Line(0)]
        for before, line, after in zip(edge + self.lines, self.lines, self.lines[1:] + edge, strict=False):
            line.is_title = bool(line.text and (line.heading or _is_worded_as_title(before, line, after)))
            if line.is_title and not before.text and re.fullmatch("={3,}|-{3,}", after.raw):
                line.heading = line.heading or (1 if after.raw[0] == "=" else 2)

    @cached_property
    def is_book(self) -> bool:
        """Whether there is so much prose that a list, or a stray `AC 15, hp 20`, is likely to be part of it."""
        prose = (line.text for line in self.lines if _PROSE.match(line.text) and line.text.count(" ") > 5)
        return sum(len(text) for text in prose if len(re.findall(r"[\d|;]", text)) < 3) > _BOOK_PROSE

    def above(self, index: int, reach: int) -> Iterator[Line]:
        """The lines with words above that one, nearest first, as far as any that has been taken."""
        for line in reversed(self.lines[max(index - reach, 0) : index]):
            if line.taken:
                return
            if line.text:
                yield line


def _is_worded_as_title(before: Line, line: Line, after: Line) -> bool:
    text = line.text
    if len(text) > 60 or not text[0].isalnum() or text[0].islower() or text[-1] in ".-" or line.quoted:
        return False
    is_wrapped = before.breaks_off or line.breaks_off or (after.text[:1].islower() and text.count(" ") > 2)
    return not is_wrapped and len(re.findall(r" [a-z]{3}", text)) < (8 if not after.text else 5)


def _line(number: int, raw: str, marked: str) -> Line:
    """`marked` has each stretch of italics between the control characters 2 and 3."""
    line = Line(number, raw)
    if not raw:
        return line
    prefix = _PREFIX.match(marked := re.sub(r"^\x02(> ?)", "\\1\x02", marked))
    assert prefix
    text, line.quoted, line.heading = (
        marked[prefix.end() :],
        bool(prefix["quote"]),
        len(prefix["hashes"] or ""),
    )
    if _DECORATION.fullmatch(raw.lstrip("> ")):
        return line
    if line.heading:
        text = re.sub(r" (?:#+|\{[:#.][^{}]{0,80}\})$", "", text)
    if bold := _BOLD.match(text):
        line.bold = bold[2]
        if not (line.heading or prefix["bullet"] or text[bold.end() :].strip(": ")) and len(line.bold) < 80:
            line.heading = BOLD_LINE
    text = text.replace("**", "").replace("__", "")
    if re.search(r"[\\`]|\]\(|\[\[|&\w{2,8};|<br", text):
        text = words_of(text)
    if "\x02" in text:
        line.italics = tuple(" ".join(words.split()) for words in re.findall("\x02([^\x02\x03]*)", text))
    text = " ".join(text.replace("\x02", "").replace("\x03", "").split())
    line.text = BULLET + text if prefix["bullet"] and text else text
    return line
