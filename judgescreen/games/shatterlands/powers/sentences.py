"""Effects in text that is not a sheet's: a trap's line, a chart's row, and what is typed into the Save form."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from judgescreen.core.model.numbers import plain
from judgescreen.core.model.tables import Effect
from judgescreen.core.model.traps import WrittenTrap
from judgescreen.core.powers.clauses import Piece
from judgescreen.core.powers.phrases import titled
from judgescreen.dice import signed
from judgescreen.games.shatterlands.powers.reader import SpecialsReader, read_clause
from judgescreen.games.shatterlands.powers.saying import say_effects
from judgescreen.games.shatterlands.powers.vocabulary import Ability, Flavour, Meaning

_LOST = re.compile(
    r"(?:(?:failure|fails|failed)(?:,| and|, and|:) )?(?:(?:the |this )?(?:program|spell|mutation|power|it) (?:is )?)?"
    r"lost(?: for (?:the|a) day)?(?:(?:,| and|, and) (?:failure|fails))?"
)
_ONLY_FAILS = re.compile(
    r"(?:failure|fails|failed|nothing happens|no effect)"
    r"(?:,? but (?:(?:the )?(?:program|spell|it) (?:is )?)?not lost)?"
)


class RowReading(NamedTuple):
    effects: tuple[Effect, ...]
    left_to_judge: tuple[str, ...]


def _effects(meaning: Meaning | None) -> tuple[Effect, ...] | None:
    """`None` unless it is effects and nothing else: a trigger or a circumstance would go unheeded."""
    ability = meaning.powers[0] if meaning and len(meaning.powers) == 1 and not meaning.circumstance else None
    return (
        ability.effects if isinstance(ability, Ability) and not ability.trigger and ability.effects else None
    )


class _EffectsReader(SpecialsReader):
    def read(self, words: str) -> Meaning | None:
        if _LOST.fullmatch(words):
            return Meaning((Ability(name="lost", effects=(Effect(kind="lost"),)),))
        if _ONLY_FAILS.fullmatch(words):
            return Meaning((Flavour(words),))
        meaning = read_clause(words)
        return meaning if _effects(meaning) else None

    def stands_alone(self, meaning: Meaning) -> bool:
        return isinstance(meaning.powers[0], Flavour) or super().stands_alone(meaning)

    def _joined(
        self, text: str, last: Piece[Meaning], piece: Piece[Meaning], mark: str
    ) -> Piece[Meaning] | None:
        """A sentence of description takes nothing from the next one. After a comma it might: "at night, 2d6"."""
        described = mark in ".\n" and last.meaning is None and piece.meaning is not None
        return None if described else super()._joined(text, last, piece, mark)


@lru_cache(maxsize=1024)
def read_effects(text: str) -> RowReading:
    pieces = _EffectsReader().split(text)
    return RowReading(
        tuple(effect for piece in pieces for effect in _effects(piece.meaning) or ()),
        tuple(text[piece.start : piece.end] for piece in pieces if piece.meaning is None),
    )


_SCENE = r"(?!.{0,40}\b(?i:nobody|no one|none)\b)(?:[^\d()]|\d+(?:['’]|[ -](?:foot|feet|ft)))+?"
_TOLD = re.compile(rf"({_SCENE}):? (?:\((.+)\)|((?:must|takes?|suffers?) .+))", re.DOTALL)


def read_hazard(text: str) -> RowReading:
    """Like `read_effects`, where the Judge says whom it catches, so the words that tell how may be set aside.

    "The floor gives way (DC 14 Reflex save or fall 20 feet)". Only the first figures are read so, since later
    ones may be for those whom the first have caught.
    """
    reading = read_effects(text)
    for at, words in enumerate(() if reading.effects else reading.left_to_judge):
        if (told := _TOLD.fullmatch(words)) and (rest := read_effects(told[2] or told[3])).effects:
            before, after = reading.left_to_judge[:at], reading.left_to_judge[at + 1 :]
            return RowReading(rest.effects, (*before, told[1], *rest.left_to_judge, *after))
        if re.search(r"(?i)\bdc ?\d|d\d", words):
            break
    return reading


_SKILL = r"(?: (?:agility|intelligence|luck))?(?: check)?"
_HANDLING = {
    deed: re.compile(
        rf"\(?\b(?:(?:{words})(?: traps?| it)?:? \(?dc ?(\d\d?){_SKILL}\)?"
        rf"|dc ?(\d\d?){_SKILL} (?:to )?(?:{words})(?: traps?| it)?)(?: check)?\)?(?!\w)(?: and\b)?",
        re.IGNORECASE,
    )
    for deed, words in {"find": "find|spot|detect|notice|search", "disarm": "disarm|disable|remove"}.items()
}
_WITH_A_CHECK = rf"(?:with|on|by) (?:an? )?(?:successful )?dc ?(\d\d?){_SKILL}"
_HANDLING_TOLD = {
    deed: re.compile(
        rf"(?:\b(?:(?:the|this) (?:[a-z-]+ ){{1,2}}|it )?(?:can be|may be|is) )?\b(?:{done})(?: [a-z]+){{0,4}}? "
        rf"{_WITH_A_CHECK}(?: and\b|(?! ?\w))|\b(?:an? )?(?:successful )?dc ?(\d\d?){_SKILL} (?:{does})"
        r"(?: it| the(?: [a-z-]+){1,2}?)?(?= and\b|[.,;)]|$)(?: and\b)?",
        re.IGNORECASE,
    )
    for deed, (done, does) in {
        "find": ("found|spotted|noticed|detected", "finds|spots|notices|detects|reveals"),
        "disarm": (
            "disarmed|disabled|deactivated|jammed|(?:cut|shut|switched) off",
            "disarms|disables|deactivates|jams",
        ),
    }.items()
}
_ATTACK = re.compile(
    r"\b(?:attacks?|atk):? (?:at )?([+−-]\d\d?)\b(?: to hit)?|(?<![\w])([+−-]\d\d?) (?:to hit|attack)\b",
    re.IGNORECASE,
)


def _taken_out(pattern: re.Pattern[str], text: str) -> tuple[int | None, str]:
    """The figure that the words give, and the text without them."""
    match = pattern.search(text)
    if match is None:
        return None, text
    return int(plain(match[1] or match[2])), f"{text[: match.start()]}; {text[match.end() :]}"


@lru_cache(maxsize=256)
def read_trap(text: str) -> WrittenTrap:
    """`+4 to hit, 1d6 damage, then DC 12 Fort or paralyzed 1 turn; find DC 15, disarm DC 12`."""
    find, rest = _taken_out(_HANDLING["find"], text)
    disarm, rest = _taken_out(_HANDLING["disarm"], rest)
    if find is None:
        find, rest = _taken_out(_HANDLING_TOLD["find"], rest)
    if disarm is None:
        disarm, rest = _taken_out(_HANDLING_TOLD["disarm"], rest)
    attack, rest = _taken_out(_ATTACK, rest)
    readings = [read_hazard(re.sub(r";[\s,:;]*", "; ", stage)) for stage in re.split(r"\bthen\b", rest)]
    stages = tuple(one.effects for one in takewhile(lambda one: one.effects, readings))
    # A later stage depends on the one before it, so it cannot run if that one does not.
    left = [words for one in readings for words in one.left_to_judge]
    left += [say_effects(one.effects) for one in readings[len(stages) :] if one.effects]
    parts = (
        "" if attack is None else f"attacks at {signed(attack)}",
        ", then ".join(map(say_effects, stages)),
        find and f"find DC {find}",
        disarm and f"disarm DC {disarm}",
    )
    reading = titled("; ".join(str(part) for part in parts if part))
    return WrittenTrap(text, reading, attack, stages, find or 0, disarm or 0, tuple(left))
