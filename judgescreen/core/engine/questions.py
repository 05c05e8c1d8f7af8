"""What a paused rule asks the Judge, and how typed text becomes an answer."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from judgescreen.core.engine.rolls import GroupRow, Modifier, Needed, Wants
from judgescreen.core.model.combatant import Combatant
from judgescreen.dice import Dice
from judgescreen.errors import Refusal

MAX_TOTAL = 9999


class GridPlace(NamedTuple):
    """What makes a question one row of a grid."""

    first: int
    """The position of the grid's first question among the action's."""
    row: GroupRow
    who: Combatant[Any]
    """As the rule has them. Someone whom it is adding is not in the campaign yet."""


@dataclass(frozen=True)
class Question:
    """Two are the same question when kind, label, actor, dice and options agree; modifiers may differ."""

    kind: Literal["roll", "choice", "choices", "number", "words"]
    label: str
    actor: int | None = None
    dice: Dice = field(default_factory=Dice)
    options: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = field(default=(), compare=False)
    wants: Wants = field(default="sum", compare=False)
    detail: str = field(default="", compare=False)
    against: Needed | None = field(default=None, compare=False)
    verdicts: tuple[str, ...] = field(default=(), compare=False)
    luck: bool = field(default=False, compare=False)
    default: int = field(default=0, compare=False)
    usual: tuple[int, ...] = field(default=(), compare=False)
    """Of several choices: those that start ticked."""
    grid: GridPlace | None = field(default=None, compare=False)
    low: int = field(default=0, compare=False)
    high: int = field(default=MAX_TOTAL, compare=False)

    @property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def wanted(self) -> str:
        """What to type, in a few words."""
        if self.wants == "total":
            return "the total"
        if self.wants == "successes":
            return "successes, or every face"
        if len(self.dice.sides) == 1:
            return "the die as it lies"
        return "the dice added up" if self.wants == "sum" else "every face"


class Burn(Struct, frozen=True):
    points: int
    by: int
    """Whose Luck: the roller's, or that of someone with leave to aid others."""


class Answer(Struct, frozen=True):
    """Exactly one part is set besides `burn`, unless Luck was burned on a roll that is still to come."""

    faces: tuple[int, ...] | None = None
    sum: int | None = None
    """The dice alone, before the expression's own bonus and the modifiers."""
    total: int | None = None
    verdict: str | None = None
    value: int | None = None
    """A number, or the index of a choice."""
    values: tuple[int, ...] | None = None
    """The indexes of several choices."""
    words: str | None = None
    burn: Burn | None = None

    @property
    def given(self) -> bool:
        parts = (self.faces, self.sum, self.total, self.verdict, self.value, self.values, self.words)
        return any(part is not None for part in parts)

    def total_for(self, question: Question) -> int | None:
        """What a roll comes to with its modifiers, before any Luck. A verdict has no total."""
        if self.faces is not None:
            return question.dice.total(self.faces) + question.bonus
        return self.total if self.sum is None else self.sum + question.dice.bonus + question.bonus

    def __str__(self) -> str:
        if self.faces is not None:
            return ", ".join(map(str, self.faces))
        return next(
            (str(p) for p in (self.sum, self.total, self.verdict, self.value, self.words) if p is not None),
            "",
        )


def read_answer(question: Question, text: str) -> Answer:
    """What the Judge typed. `=17` is a total whatever was asked for."""
    if question.kind == "words":
        return Answer(words=text.strip())
    text = text.strip().lower().replace("−", "-").replace("–", "-")
    for verdict in question.verdicts:
        if text and verdict.startswith(text):
            return Answer(verdict=verdict)
    if not re.fullmatch(r"=? ?-?[0-9]{1,4}|[0-9]{1,4}([ ,+]+[0-9]{1,4})+", text):
        wanted = question.wanted if question.kind == "roll" else "a whole number"
        raise Refusal(f"Type {wanted}" + (f", not “{text[:20]}”." if text else "."))
    numbers = tuple(int(number) for number in re.findall(r"-?[0-9]+", text))
    if question.kind != "roll":
        if len(numbers) > 1 or not question.low <= numbers[0] <= question.high:
            raise Refusal(f"Type one number from {question.low} to {question.high}.")
        return Answer(value=numbers[0])
    if len(numbers) == 1 and (total := _single_number(question, numbers[0], text.startswith("="))):
        return total
    return _faces(question.dice, numbers)


def _single_number(question: Question, number: int, insisted: bool) -> Answer | None:
    dice = question.dice
    if question.wants == "successes":
        if 0 <= number <= len(dice.sides):
            return Answer(total=number)
        if len(dice.sides) > 1:
            raise Refusal(f"{len(dice.sides)} dice cannot make {number} successes.")
    elif question.wants == "total" or (insisted and question.wants != "faces"):
        return Answer(total=number)
    elif question.wants == "sum" and len(dice.sides) > 1:
        low, high = dice.low - dice.bonus, dice.high - dice.bonus
        if not low <= number <= high:
            raise Refusal(f"Those dice add up to between {low} and {high}. For a total, type ={number}.")
        return Answer(sum=number)
    return None


def _faces(dice: Dice, numbers: tuple[int, ...]) -> Answer:
    if len(numbers) != len(dice.sides):
        count = "one face" if len(dice.sides) == 1 else f"all {len(dice.sides)} faces, with spaces between"
        raise Refusal(f"Type {count}, for {dice.pretty}.")
    # Most ten-sided dice show their 10 as a 0.
    faces = tuple(10 if (f, sides) == (0, 10) else f for f, sides in zip(numbers, dice.sides, strict=True))
    for face, sides in zip(faces, dice.sides, strict=True):
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} cannot show {face}. For a total, type ={face}.")
    return Answer(faces=faces)
