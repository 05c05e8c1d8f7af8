"""What a rule asks of a roll, and what it gets back."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from judgescreen.dice import Dice, signed

Wants = Literal["sum", "natural", "faces", "total", "successes"]
"""What a rule needs to hear of real dice.

sum        the faces or their sum; from a player who calls totals, the total
natural    the first die's face matters; from a player who calls totals, the total or a verdict
faces      every face, from everyone
total      the total, from everyone
successes  every face, or just the number of successes, which comes back as a total with no faces
"""


class Modifier(Struct, frozen=True, order=True, gc=False):
    """A bonus carries its source, so that a total can explain itself."""

    value: int
    source: str

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.source}"


def explain(modifiers: Sequence[Modifier]) -> str:
    return " · ".join(str(modifier) for modifier in modifiers if modifier.value)


class Roll(Struct, frozen=True):
    total: int
    """With the modifiers and any burned Luck."""
    faces: tuple[int, ...] = ()
    """Empty when the table gave only a sum, a total or a verdict."""
    verdict: str = ""
    """One of the verdicts that the rule offered, if the Judge gave that in place of a number."""
    burned: int = 0

    @property
    def natural(self) -> int | None:
        return self.faces[0] if self.faces else None

    def __str__(self) -> str:
        """`17 − 1 = 16`, for the log."""
        if self.verdict:
            return self.verdict
        rest = self.total - sum(self.faces)
        if not self.faces or (len(self.faces) == 1 and not rest):
            return str(self.total)
        modifier = f" {signed(rest)[0]} {abs(rest)}" if rest else ""
        return f"{' + '.join(map(str, self.faces))}{modifier} = {self.total}"


class Needed(Struct, frozen=True, gc=False):
    """The figure that a roll is made against, and how a prompt words it: `Needed(13, "AC {}")`."""

    figure: int
    words: str = "{}"

    def __str__(self) -> str:
        return self.words.format(self.figure)


class GroupRow(Struct, frozen=True):
    """One person's part in a roll that several make at once, with what is at stake for them."""

    by: int
    dice: Dice
    modifiers: Sequence[Modifier]
    against: Needed | None = None
    if_made: str = ""
    if_missed: str = ""
    name: str = ""
    """Whom they roll for, where that is more than themselves."""
