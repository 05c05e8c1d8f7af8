"""How uses and ammunition are worded, in any game, and how they are said back."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from judgescreen.core.model.clock import HOUR
from judgescreen.core.model.powers import Supply, Uses
from judgescreen.core.model.words import plural
from judgescreen.core.powers.phrases import Phrasebook, amount, name_splits, number, span_words, unit

_FIGHT = r"(?:fight|encounter|combat|battle)"
_TIMES = r"(?:usable |can be used )?(?:up to )?(once|twice|thrice|<N>)(?: ?x| times?| uses?)?"

USES: Sequence[tuple[str, Callable[[re.Match[str]], Uses | None]]] = (
    (rf"{_TIMES}(?:<PER>(?:day|night)| daily)", lambda m: Uses(number(m[1]), "day")),
    (rf"{_TIMES}<PER>{_FIGHT}", lambda m: Uses(number(m[1]), "fight")),
    (rf"{_TIMES}<PER>hour", lambda m: Uses(number(m[1]), "wait", "1", HOUR)),
    (r"(?:once )?every (?:other|second) round", lambda m: Uses(1, "wait", "2")),
    (
        r"(?:usable )?(?:(once|twice|<N> times) )?(?:every|recharges? (?:in|after|every)) (<AMOUNT>) (<UNIT>)",
        lambda m: Uses(number((m[1] or "1").removesuffix(" times")), "wait", amount(m[2]), unit(m[3])),
    ),
    (r"(<N>) (?:charges?|uses?|doses?)(?: left| remaining)?", lambda m: Uses(number(m[1]))),
    (r"(?:single|one)[ -]use", lambda m: Uses(1)),
)
_USES = Phrasebook(USES)


def say_uses(uses: Uses) -> str:
    times = {1: "once", 2: "twice"}.get(uses.number, f"{uses.number} times")
    if uses.back == "wait":
        return f"{times} every {span_words(uses.wait, uses.unit)}"
    return plural(uses.number, "use") if uses.back == "hand" else f"{times} a {uses.back}"


def read_counter(words: str) -> tuple[str, Uses] | None:
    """A name and its uses, and nothing else: `flares (5)`, `charm 1/day`."""
    for name, rest in name_splits(words):
        bare = re.fullmatch(r"\(x?([1-9]\d{0,2})\)|x ?([1-9]\d{0,2})", rest)
        # In "damage reduction (5)" the figure is no count.
        if bare and (name.endswith("s") or "x" in rest):
            return name, Uses(int(bare[1] or bare[2]))
        if len(found := _USES.read(rest.strip("(),: ")) or []) == 1:
            return name, found[0]
    return None


def find_counter(words: str) -> tuple[str, Uses] | None:
    """The name and the uses of an ability whose other words are left to the Judge."""
    name, rest = next(name_splits(words), ("", ""))
    starts = [0, *(mark.end() for mark in re.finditer(r"[(),:;] ?", rest))]
    found = [
        one for start in starts if (one := _USES.at(rest, start)) and rest[one[1] :].lstrip()[:1] in "(),:;"
    ]
    return (name, found[0][0]) if len(found) == 1 else None


class Ammunition(Struct, frozen=True):
    holds: int
    spare: int | None = None
    missile: str = ""
    """The word for missiles that need no reloading, such as `arrows`; empty for a magazine."""

    def supply(self, weapon: str) -> Supply:
        kind: Literal["missiles", "magazine"] = "missiles" if self.missile else "magazine"
        return Supply(name=weapon, uses=Uses(self.holds), kind=kind, spare=self.spare)

    def __str__(self) -> str:
        if self.missile:
            return f"{self.holds} {self.missile}"
        return plural(self.holds, "shot") + ("" if self.spare is None else f", {self.spare} spare")


_SHOTS = r"(?:shots?|shells?|bullets?|cartridges?|charges?)"
_SPARE = (
    rf"(?:(?:,| and| plus|, plus| ?\+) ?(?P<spare>\d{{1,3}}) (?:spares?|extra|more|in reserve)"
    rf"(?: {_SHOTS}| rounds)?)?"
)
_AMMUNITION = Phrasebook[Ammunition](
    [
        (
            pattern + _SPARE,
            lambda m: Ammunition(number(m[1]), None if m["spare"] is None else int(m["spare"])),
        )
        for pattern in (
            rf"(?:holds )?(<N>)[ -](?:{_SHOTS}|rounds?)[ -](?:magazine|mag|clip|cylinder|capacity|drum|cell)",
            rf"(?:holds )?(<N>) {_SHOTS}(?: loaded| per (?:clip|magazine|cell|reload))?",
            r"holds (<N>) rounds",
            r"(<N>) rounds of ammo",
            r"(?:magazine|mag|clip|capacity|ammo|shots):? (?:of )?(<N>)",
        )
    ]
    + [
        (
            r"(?:quiver of )?(<N>) (arrows?|bolts?|quarrels?|stones?|darts?|javelins?|knives|spears?"
            r"|grenades?|bombs?|flasks?)(?: each| apiece)?",
            lambda m: Ammunition(number(m[1]), missile=m[2]),
        )
    ]
)


def read_ammunition(words: str) -> Ammunition | None:
    found = _AMMUNITION.read(words)
    return found[0] if found and len(found) == 1 else None
