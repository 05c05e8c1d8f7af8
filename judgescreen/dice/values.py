"""A dice expression as a value."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import NamedTuple


class Term(NamedTuple):
    """`number` dice of one size. `keep` is the highest so many, or the lowest if negative; 0 keeps all."""

    number: int
    sides: int
    keep: int = 0
    factor: int = 1

    @property
    def kept(self) -> int:
        return abs(self.keep) or self.number

    def total(self, faces: Sequence[int]) -> int:
        if self.keep:
            faces = sorted(faces, reverse=self.keep > 0)[: self.kept]
        return sum(faces) * self.factor

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{self.kept}" if self.keep else ""
        times = f"*{abs(self.factor)}" if abs(self.factor) != 1 else ""
        return f"{'-' if self.factor < 0 else '+'}{self.number}d{self.sides}{keep}{times}"


@dataclass(frozen=True, slots=True)
class Dice:
    """Some terms and a flat bonus. `str()` is plain ASCII that parses back; `pretty` is for the screen."""

    terms: tuple[Term, ...] = ()
    bonus: int = 0
    sides: tuple[int, ...] = field(init=False, compare=False, repr=False)
    """The size of every single die, in the order that their faces are given."""
    is_sum: bool = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sides", tuple(t.sides for t in self.terms for _ in range(t.number)))
        object.__setattr__(self, "is_sum", all(t.factor == 1 and not t.keep for t in self.terms))

    def throw(self, generator: Random) -> tuple[int, ...]:
        random = generator.random
        return tuple([int(random() * sides) + 1 for sides in self.sides])

    def total(self, faces: Sequence[int]) -> int:
        if self.is_sum:
            return sum(faces) + self.bonus
        total, start = self.bonus, 0
        for term in self.terms:
            total += term.total(faces[start : start + term.number])
            start += term.number
        return total

    @property
    def low(self) -> int:
        return self.bonus + sum(t.kept * min(t.factor, t.factor * t.sides) for t in self.terms)

    @property
    def high(self) -> int:
        return self.bonus + sum(t.kept * max(t.factor, t.factor * t.sides) for t in self.terms)

    @property
    def pretty(self) -> str:
        """The dice for the screen: with true minus signs, and `d20` for `1d20`."""
        return re.sub(r"(?<![0-9])1d", "d", str(self)).replace("-", "−").replace("*", "×")

    @property
    def spaced(self) -> str:
        """The dice as a roll is announced: `d10 + d6 − 1`."""
        return re.sub(r"(?<=.)[+−]", r" \g<0> ", self.pretty)

    def times(self, factor: int) -> "Dice":
        terms = tuple(t._replace(factor=t.factor * factor) for t in self.terms) if factor else ()
        return Dice(terms, self.bonus * factor)

    def __add__(self, other: "Dice | int") -> "Dice":
        if isinstance(other, int):
            return Dice(self.terms, self.bonus + other)
        return Dice(self.terms + other.terms, self.bonus + other.bonus)

    def __str__(self) -> str:
        bonus = f"{self.bonus:+d}" if self.bonus or not self.terms else ""
        return ("".join(map(str, self.terms)) + bonus).removeprefix("+")


@lru_cache(maxsize=512)
def d(sides: int, number: int = 1) -> Dice:
    """`d(20)` is 1d20 and `d(6, 3)` is 3d6: the size comes first. No dice at all total 0."""
    return Dice((Term(number, sides),) if number > 0 else ())


def signed(value: int) -> str:
    """`+2` or `−1`, with a true minus sign."""
    return f"{value:+d}".replace("-", "−")
