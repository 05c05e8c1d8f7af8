"""A word index that forgives typos. It knows nothing of what it holds."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

T = TypeVar("T")
MAX_WORDS = 8
MAX_LETTERS = 200
TITLE, ALIAS, INITIALS, SECTION, BODY, CONTEXT = 10.0, 8.0, 9.0, 6.0, 3.0, 1.0
"""What a word is worth, by where it stands."""
EXACT = 10.0
"""For being a thing's whole name, or one of its other names."""
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an the of to in on is are do does i my for how what when with rule rules table get gets work "
        "can someone they their",
    )
)
_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(ing|ed|es|s|e)$")


def words_of(text: str) -> list[str]:
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return _WORD.findall(text.casefold())


def is_telling(words: Iterable[str]) -> bool:
    """Whether there is more to them than "how do I"."""
    return any(len(word) > 2 and word not in _FILLER for word in words_of(" ".join(words)))


class Listing(NamedTuple, Generic[T]):
    thing: T
    title: str
    aliases: Sequence[str] = ()
    body: str = ""
    context: str = ""
    """Words that narrow a search but never find it alone: for a row, its table's name."""
    boost: float = 0
    section: str = ""
    """Its game, of which one letter will do: `w arm`."""


class Match(NamedTuple, Generic[T]):
    score: float
    thing: T
    exact: bool


class Index(Generic[T]):
    def __init__(self, listings: Iterable[Listing[T]]) -> None:
        self._listings = list(listings)
        self._names: dict[str, dict[int, float]] = defaultdict(dict)
        self._prose: dict[str, dict[int, float]] = defaultdict(dict)
        self._phrases: dict[str, list[int]] = defaultdict(list)
        self._titles: list[str] = []
        self._leads: list[float] = []
        for number, listing in enumerate(self._listings):
            self._file(number, listing)
        self._vocabulary = sorted({*self._names, *self._prose})
        self._spellable = [word for word in self._vocabulary if len(word) > 2 and word.isalpha()]
        self._starts = lru_cache(maxsize=16)(lambda length: [word[:length] for word in self._spellable])
        self._long_phrases = [phrase for phrase in self._phrases if " " in phrase]
        # Each keystroke changes only the last word.
        self._worth = lru_cache(maxsize=32)(self._weigh)

    def _file(self, number: int, listing: Listing[T]) -> None:
        title, aliases = words_of(listing.title), [words_of(alias) for alias in listing.aliases]
        initials = ["".join(word[0] for word in title)] if len(title) > 1 else []
        for postings, words, worth in (
            (self._prose, words_of(listing.context), CONTEXT),
            (self._prose, words_of(listing.body), BODY),
            (self._names, words_of(listing.section), SECTION),
            (self._names, [word for alias in aliases for word in alias], ALIAS),
            (self._names, initials, INITIALS),
            (self._names, title, TITLE),
        ):
            for word in words:
                postings[word][number] = worth
        for phrase in {" ".join(words) for words in (title, *aliases) if words}:
            self._phrases[phrase].append(number)
        self._titles.append(" ".join(title))
        # Between equals, the shorter name is the likelier meaning.
        self._leads.append(listing.boost - min(len(listing.title), 60) / 100)

    def search(self, text: str, limit: int) -> list[Match[T]]:
        """Those that have every word, best first."""
        words = words_of(text[:MAX_LETTERS])[:MAX_WORDS]
        # A short last word is more likely half typed than idle: "sc in" is on its way to "initiative".
        telling = [word for word in words if word not in _FILLER or (word == words[-1] and len(word) < 3)]
        scores = self._having(words)
        if telling and len(telling) < len(words):
            scores = {number: score - 2 for number, score in self._having(telling).items()} | scores
        phrase = " ".join(words)
        for number in self._nearly_named(phrase):
            scores.setdefault(number, ALIAS)
        exact = {*self._phrases.get(phrase, ()), *self._phrases.get(" ".join(telling), ())}
        titles, leads = self._titles, self._leads
        ranked = {
            number: score + leads[number] + (3 if titles[number].startswith(phrase) else 0)
            for number, score in scores.items()
        }
        for number in exact & ranked.keys():
            ranked[number] += EXACT
        best = nlargest(limit, ranked, key=ranked.__getitem__)
        return [Match(ranked[number], self._listings[number].thing, number in exact) for number in best]

    def _nearly_named(self, phrase: str) -> Iterator[int]:
        """Matches that forgive a slip in a short word, or a missing space: `knock ot`, `runaway`."""
        if len(phrase) > 5 and not any(map(str.isdecimal, phrase)):
            for near, _, _ in process.extract(
                phrase, self._long_phrases, scorer=OSA.distance, score_cutoff=1
            ):
                yield from self._phrases[near]

    def _having(self, words: Sequence[str]) -> dict[int, float]:
        """The mean worth of the words, for each listing that has them all."""
        if not words:
            return {}
        scores, *others = sorted(map(self._worth, words), key=len)
        for other in others:
            scores = {number: score + other[number] for number, score in scores.items() if number in other}
        count = len(words)
        return {number: score / count for number, score in scores.items() if score > count * CONTEXT}

    def _weigh(self, typed: str) -> dict[int, float]:
        worths: dict[int, float] = {}
        for word, likeness in self._meanings(typed):
            # One or two letters begin half the words of any prose.
            in_prose = len(typed) > 2 or word == typed
            for postings in (self._names, self._prose) if in_prose else (self._names,):
                for number, worth in postings.get(word, {}).items():
                    if worth * likeness > worths.get(number, 0):
                        worths[number] = worth * likeness
        return worths

    def _meanings(self, typed: str) -> Iterable[tuple[str, float]]:
        """The words that could be meant, and how alike each is."""
        found: dict[str, float] = {}
        if len(typed) > 3 and typed.isalpha():
            slips = 1 if len(typed) < 8 else 2
            starts = self._starts(len(typed)) if len(typed) > 4 else []
            for choices, likeness in ((starts, 0.45), (self._spellable, 0.55)):
                near = process.extract(typed, choices, scorer=OSA.distance, score_cutoff=slips, limit=20)
                found.update((self._spellable[place], likeness - slip / 20) for _, slip, place in near)
            if len(stem := _ENDING.sub("", typed)) > 2:
                found.update((word, 0.7) for word in self._starting(stem) if len(word) <= len(stem) + 3)
        if not typed.isdecimal():
            found.update((word, 0.85) for word in self._starting(typed))
        found[typed] = 1
        return found.items()

    def _starting(self, letters: str) -> Iterator[str]:
        for place in range(bisect_left(self._vocabulary, letters), len(self._vocabulary)):
            if not self._vocabulary[place].startswith(letters):
                return
            yield self._vocabulary[place]
