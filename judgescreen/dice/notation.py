"""Reading dice as people write them."""

import re
import unicodedata
from functools import lru_cache

from judgescreen.dice.values import Dice, Term
from judgescreen.errors import Refusal

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000_000
MAX_LENGTH = 200

_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "‑": "-", "×": "*", "x": "*"})
_DICE = re.compile(r"([0-9]*) ?d ?([0-9]+|%)(?: ?k ?([hl]?) ?([0-9]*))?")
_NUMBER = re.compile(r"[0-9]+")


class DiceError(Refusal):
    """An expression that is not dice, or is past the limits."""


@lru_cache(maxsize=4096)
def parse(text: str) -> Dice:
    """Sums, brackets, whole multipliers, `d%` and `kh`/`kl`, in any case and spacing."""
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A dice expression may be {MAX_LENGTH} characters long at most.")
    return _Reader(text).expression()


def dice_or_none(text: str) -> Dice | None:
    try:
        return parse(text)
    except DiceError:
        return None


class _Reader:
    def __init__(self, text: str) -> None:
        self.typed = " ".join(text.split())
        self.rest = unicodedata.normalize("NFKC", self.typed).lower().translate(_PLAIN)
        self.dice = 0

    def expression(self) -> Dice:
        if not self.rest:
            raise DiceError("Type some dice, such as 3d6+2.")
        dice = self._sum()
        if self.rest:
            raise self._unreadable()
        if max(abs(dice.low), abs(dice.high)) > MAX_NUMBER:
            raise DiceError(f"“{self.typed}” could total more than {MAX_NUMBER:,}.")
        return dice

    def _sum(self) -> Dice:
        total = self._product()
        while self.rest[:1] in ("+", "-"):
            total += self._product()
        return total

    def _product(self) -> Dice:
        self._take("+")
        sign = -1 if self._take("-") else 1
        value = self._atom()
        while self._take("*"):
            other = self._atom()
            if value.terms and other.terms:
                raise DiceError(f"“{self.typed}” multiplies dice by dice; multiply by a whole number.")
            value = other.times(value.bonus) if other.terms else value.times(other.bonus)
        return value.times(sign)

    def _atom(self) -> Dice:
        if self._take("("):
            inside = self._sum()
            if not self._take(")"):
                raise self._unreadable()
            return inside
        if match := _DICE.match(self.rest):
            self._take(match[0])
            return Dice((self._term(*match.groups()),))
        if match := _NUMBER.match(self.rest):
            self._take(match[0])
            return Dice(bonus=int(match[0]))
        raise self._unreadable()

    def _term(self, count: str, size: str, which: str | None, keep: str | None) -> Term:
        number, sides = int(count or 1), 100 if size == "%" else int(size)
        self.dice += number
        if self.dice > MAX_DICE:
            raise DiceError(f"“{self.typed}” has more than {MAX_DICE:,} dice.")
        if sides > MAX_SIDES:
            raise DiceError(f"“{self.typed}” has a die of more than {MAX_SIDES:,} sides.")
        if not number or not sides:
            raise DiceError(f"“{self.typed}” needs at least one die, of at least one side.")
        if which is None:
            return Term(number, sides)
        kept = int(keep or 1)
        if not 1 <= kept <= number:
            raise DiceError(f"“{self.typed}” keeps {kept} of {number} dice.")
        return Term(number, sides, 0 if kept == number else -kept if which == "l" else kept)

    def _take(self, start: str) -> bool:
        found = self.rest.startswith(start)
        if found:
            self.rest = self.rest[len(start) :].lstrip()
        return found

    def _unreadable(self) -> DiceError:
        where = f"at “{self.rest}”" if self.rest else "as it ends too soon"
        return DiceError(f"Cannot read “{self.typed}” {where}. Write dice like 3d6+2, d% or 4d6kh3.")
