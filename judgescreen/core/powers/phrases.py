"""Reading a clause as a run of known phrases. One unknown word fails the whole clause, so nothing is half read."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Generic, TypeVar

from judgescreen.core.model.clock import DAY, HOUR, MINUTE, TURN
from judgescreen.dice import parse

T = TypeVar("T")

_NUMBER_WORDS = {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3} | {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
        start=1,
    )
}
UNITS = {
    "round": 0,
    "rd": 0,
    "rnd": 0,
    "minute": MINUTE,
    "min": MINUTE,
    "turn": TURN,
    "hour": HOUR,
    "hr": HOUR,
    "day": DAY,
}
"""Seconds, or 0 for rounds."""

_NUMBER = r"(?:[1-9]\d{0,2}(?![\d']|\.\d)|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_DIE = r"(?:[1-9]\d?)?d[1-9]\d{0,2}"
_DICE = rf"{_DIE}(?: ?[+-] ?(?:{_DIE}|\d{{1,2}}(?![\dd]))){{0,2}}"
MACROS = {
    "N": _NUMBER,
    "DICE": _DICE,
    "AMOUNT": rf"(?:{_DICE}|{_NUMBER})",
    "UNIT": rf"(?:{'|'.join(UNITS)})s?\b\.?",
    "PER": r"(?: ?/ ?| (?:per|an?|each|every) )",
    "FEET": r"\d{1,4}(?: ?'|[ -]?(?:ft\b\.?|feet|foot))",
}
"""Patterns that a phrase may name in angle brackets: `<DICE> damage`."""

_PLAIN = str.maketrans("−–—‑’‘′×[]\n\t\r\xa0", "----'''x()    ")


def normalised(text: str) -> str:
    """Lower case, with one kind of dash, quote, bracket and space."""
    text = " ".join(text.lower().translate(_PLAIN).replace("½", "1/2").replace("*", "").split())
    return text.replace("( ", "(").replace(" )", ")")


def number(word: str) -> int:
    return _NUMBER_WORDS.get(word) or int(word)


def amount(words: str) -> str:
    """Dice or a number, in the notation that `parse` gives back: `d4 + 1` is `1d4+1`, and `two` is `2`."""
    return str(parse(str(_NUMBER_WORDS.get(words, words))))


def unit(word: str) -> int:
    return UNITS[word.rstrip(".").removesuffix("s")]


def span_words(dice: str, seconds: int) -> str:
    """`1d4 rounds`, `1 hour`."""
    name = next(name for name, length in UNITS.items() if length == seconds)
    return f"{dice} {name}{'s' * (dice != '1')}"


class Phrasebook(Generic[T]):
    """Patterns, each with what a match means. The first that fits wins; a meaning of `None` passes to the next."""

    def __init__(
        self, phrases: Sequence[tuple[str, Callable[[re.Match[str]], T | None]]], **macros: str
    ) -> None:
        self._phrases, self._macros = phrases, MACROS | macros

    def expand(self, pattern: str) -> str:
        return re.sub(r"<([A-Z]+)>", lambda name: self.expand(self._macros[name[1]]), pattern)

    @cached_property
    def _compiled(self) -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], T | None]]]:
        """Compiled when first wanted, since most starts read nothing. A phrase never ends in mid-word."""
        return [
            (re.compile(rf"(?:{self.expand(pattern)})(?!(?<=\w)\w)"), means)
            for pattern, means in self._phrases
        ]

    def at(self, text: str, position: int) -> tuple[T, int] | None:
        """The meaning of the phrase that starts there, and where it ends."""
        for pattern, means in self._compiled:
            if (match := pattern.match(text, position)) and (meaning := means(match)) is not None:
                return meaning, match.end()
        return None

    def read(self, text: str) -> list[T] | None:
        """The meaning of every phrase, or `None` if any word is not accounted for."""
        meanings, position = [], 0
        while position < len(text):
            found = self.at(text, position)
            if found is None:
                return None
            meanings.append(found[0])
            position = found[1] + text.startswith(" ", found[1])
        return meanings


_NOT_NAMES = frozenset(
    """
    a an the its it their his her they this that these those who which any anyone all each every everyone some both
    and or but plus nor not no never only unless except if when while until once twice thrice then else also instead
    can cannot can't may might must will is are be has have does do sometimes always usually rarely often
    at by for from in into on to with without within against after before during upon per vs as than under near
    dc fort fortitude ref reflex willpower save saves check half double immune resistant vulnerable
    heals heal restores regenerates regains takes take deals deal does inflicts causes lose loses drains suffers
    target targets victim victims form mode stance one two three four five six seven eight nine ten
    """.split()  # noqa: SIM905
)
LONGEST_NAME = 4


def is_name_word(word: str) -> bool:
    """Whether a word could be part of a name, and could not change what the rest of a clause means."""
    return (
        word not in _NOT_NAMES
        and word.replace("-", "").replace("'", "").isalpha()
        and not word.endswith("n't")
    )


def name_splits(text: str) -> Iterator[tuple[str, str]]:
    """Each way of taking a normalised text as a name and the rest, the longest name first."""
    ends: list[int] = []
    for word in islice(re.finditer(r"[^ (),:;.]+|[(),:;.]", text), LONGEST_NAME):
        # The "on" of "latch on (…)" ends a name, where any other would start a circumstance.
        ends_a_verb = ends and word[0] == "on" and text.startswith((" (", ":"), word.end())
        if not (ends_a_verb or is_name_word(word[0])):
            break
        ends.append(word.end())
    for end in reversed(ends):
        if not text[:end].endswith(" of"):
            yield text[:end], text[end:].lstrip()


def titled(name: str) -> str:
    return name[:1].upper() + name[1:]
