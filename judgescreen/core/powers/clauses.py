"""Cutting a list of special abilities into clauses, without cutting one off from words that qualify it."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Generic, TypeVar

from msgspec import Struct

from judgescreen.core.powers.phrases import normalised

T = TypeVar("T")

LONGEST_CLAUSE = 400
"""Characters. A longer one is left to the Judge, which keeps reading time linear in the text."""

_MARKS = re.compile(r"[()\[\]]|[,;\n]|(?<!\bvs)(?<!\bft)(?<!\brd)(?<!\brds)(?<!\bmin)\.(?!\w)", re.IGNORECASE)
_QUALIFIES = re.compile(
    r"(?:and )?(?:or|but|unless|except|excepting|if|when|whenever|while|only|not|though|although|however"
    r"|until|then|else"
    r"|otherwise|instead|which|this|that|these|save|saves|failure|success|failing|on|upon|in|during|after|for|against"
    r"|provided|at|once|twice|thrice|every|usable|recharges?|lasts|lasting|dc|fort|fortitude|ref|reflex|will|willpower"
    r"|(?:one|two|three|four|five|six) (?:uses?|charges?|doses?|times)|range|to|within|as|with|victims?"
    r"|targets?|those|the (?:victim|target|effect|save)"
    r"|(?:half|none) (?:on|if|with))\b|[+\d]|d\d"
)
"""How a piece starts that may change the meaning of the one before it."""
_LIST_OF_NAMES = re.compile(
    r"\b(?:spells?|programs?|wetware|casts)\b(?: known)?(?: \([^()]*\))?:? [a-z][a-z' ,-]*$", re.IGNORECASE
)
"""In "spells: light, sleep" nobody falls asleep."""
_ADDS = re.compile(r"(?:and|plus|also)\b")
_SETS_THE_SCENE = re.compile(
    r"(?:[^:(]*: )?(?:if|when|whenever|while|unless|in|during|after|before|against|at|on|upon|once|until"
    r"|as|under|with|only|for)\b"
)
"""How a piece starts that may change the meaning of the one after it."""


class Piece(Struct, Generic[T], frozen=True):
    start: int
    end: int
    meaning: T | None


def _pieces(text: str) -> Iterator[tuple[int, int, str]]:
    """Each stretch between marks that are outside brackets: its start, its end and the mark before it."""
    start, depth, before = 0, 0, "."
    for position, mark in chain(((one.start(), one[0]) for one in _MARKS.finditer(text)), [(len(text), "")]):
        if mark and mark in "()[]":
            depth = max(depth + (1 if mark in "([" else -1), 0)
        elif not depth or not mark:
            stretch = text[start:position]
            if stretch.strip():
                yield start + len(stretch) - len(stretch.lstrip()), start + len(stretch.rstrip()), before
            start, before = position + 1, mark


class ClauseReader(Generic[T]):
    """Reads nothing by itself: a game overrides `read`."""

    def read(self, words: str) -> T | None:
        """The meaning of one clause, given as `normalised` text, or `None` to leave it to the Judge."""
        return None

    def stands_alone(self, meaning: T) -> bool:
        """Whether a clause with this meaning is a whole ability, and cannot be the end of the one before."""
        return True

    def may_go_on(self, meaning: T) -> bool:
        """Whether "and…" after a clause with this meaning could be more of the same ability."""
        return False

    def continues(self, meaning: T, words: str) -> bool:
        """Whether the words go on with a list that the clause before has begun."""
        return False

    def _read(self, text: str, start: int, end: int) -> T | None:
        return self.read(normalised(text[start:end])) if end - start <= LONGEST_CLAUSE else None

    def split(self, text: str) -> list[Piece[T]]:
        clauses: list[Piece[T]] = []
        for start, end, mark in _pieces(text):
            piece = Piece(start, end, self._read(text, start, end))
            joined = self._joined(text, clauses[-1], piece, mark) if clauses else None
            clauses[len(clauses) - bool(joined) :] = [joined or piece]
        return clauses

    def _joined(self, text: str, last: Piece[T], piece: Piece[T], mark: str) -> Piece[T] | None:
        """The two as one clause, if they belong together. If that cannot be read, neither half runs."""
        words, opening = (
            normalised(text[piece.start : piece.start + 80]),
            normalised(text[last.start : min(last.start + 60, last.end)]),
        )
        words = words[: piece.end - piece.start]
        whole = piece.meaning is not None and self.stands_alone(piece.meaning)
        if last.meaning is None:
            latest = normalised(re.split("[;.]", text[max(last.start, last.end - 200) : last.end])[-1])
            scene = _SETS_THE_SCENE.match(opening) or _SETS_THE_SCENE.match(latest)
            qualified = mark == "," and bool(scene or (piece.meaning and not whole))
            adds = bool(_ADDS.match(words))
        else:
            qualified = False
            adds = bool(_ADDS.match(words)) and self.may_go_on(last.meaning)
            adds = adds or (mark == "," and not whole and self.continues(last.meaning, words))
        lists = _LIST_OF_NAMES.search(text, max(last.start, last.end - LONGEST_CLAUSE), last.end)
        adds = adds or bool(lists and mark == "," and not whole and not re.search(r"[\d(:]", words))
        if not (qualified or adds or _QUALIFIES.match(words)):
            return None
        meaning = self._read(text, last.start, piece.end)
        return (
            Piece(last.start, piece.end, meaning) if meaning is not None or qualified or not whole else None
        )
