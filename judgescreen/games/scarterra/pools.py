"""Pools of ten-sided dice: building them, rolling them, and their exact odds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import comb
from typing import NamedTuple

from msgspec import Struct

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.rolls import Modifier, Needed, explain
from judgescreen.dice import d
from judgescreen.games.scarterra.house import DIFFICULTY_LIMIT
from judgescreen.games.scarterra.sheet import Fighter, Sheet

USUAL_DIFFICULTY = 6
EASIEST = 2
BOTCH = "botch"


def dice_text(dice: int) -> str:
    return "1 die" if dice == 1 else f"{dice} dice"


def successes_text(successes: int) -> str:
    return "1 success" if successes == 1 else f"{successes} successes"


def percent(chance: float) -> str:
    """A botch that can happen is never shown as 0%."""
    return "<0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"


class Chances(NamedTuple):
    botch: float
    successes: tuple[float, ...]
    """Of each number of net successes. None at all includes a botch."""

    def at_least(self, needed: int) -> float:
        return sum(self.successes[needed:])

    def beating(self, other: "Chances") -> float:
        return sum(chance * self.at_least(theirs + 1) for theirs, chance in enumerate(other.successes))


@lru_cache(maxsize=256)
def chances(dice: int, difficulty: int) -> Chances:
    """Counts the ways to roll so many hits and so many ones, the rest being neither."""
    hit_faces, blank_faces = 11 - difficulty, difficulty - 2
    ways = [0] * (dice + 1)
    for hits in range(dice + 1):
        for ones in range(dice - hits + 1):
            orders = comb(dice, hits) * comb(dice - hits, ones)
            ways[max(hits - ones, 0)] += orders * hit_faces**hits * blank_faces ** (dice - hits - ones)
    botches = (blank_faces + 1) ** dice - blank_faces**dice
    return Chances(botches / 10**dice, tuple(count / 10**dice for count in ways))


class Result(Struct, frozen=True):
    successes: int = 0
    botch: bool = False
    faces: tuple[int, ...] = ()

    @property
    def verdict(self) -> str:
        return BOTCH if self.botch else successes_text(self.successes)

    def __str__(self) -> str:
        return self.verdict + (f" ({', '.join(map(str, self.faces))})" if self.faces else "")


def count(faces: tuple[int, ...], difficulty: int) -> Result:
    hits, ones = len([face for face in faces if face >= difficulty]), faces.count(1)
    return Result(max(hits - ones, 0), ones > 0 and not hits, faces)


@dataclass(slots=True)
class Pool:
    """`parts` add up to its dice; `hardships` go on top of its `base` difficulty."""

    name: str
    parts: Sequence[Modifier]
    hardships: Sequence[Modifier] = ()
    base: int = USUAL_DIFFICULTY
    hardest: int = 10
    can_botch: bool = True
    dice: int = field(init=False)
    raw_difficulty: int = field(init=False)
    difficulty: int = field(init=False)

    def __post_init__(self) -> None:
        self.dice = max(sum([part.value for part in self.parts]), 0)
        self.raw_difficulty = self.base
        for hardship in self.hardships:
            self.raw_difficulty += hardship.value
        self.difficulty = min(max(self.raw_difficulty, EASIEST), self.hardest)

    @property
    def needed(self) -> Needed:
        raw = self.raw_difficulty
        return Needed(self.difficulty, "difficulty {}" + ("" if raw == self.difficulty else f" (raw {raw})"))

    @property
    def aim(self) -> str:
        return str(self.needed)

    @property
    def sources(self) -> str:
        return explain(self.parts).removeprefix("+")

    @property
    def chances(self) -> Chances:
        return chances(self.dice, self.difficulty)

    def plus(self, *parts: Modifier) -> "Pool":
        return replace(self, parts=[*self.parts, *parts])

    def roll(self, play: Play[Sheet], by: Fighter | None) -> Result:
        """Roll the pool. With no dice there is no roll, and it simply fails."""
        dice = self.dice
        if not dice:
            return Result()
        roll = play.roll(
            d(10, dice),
            self.name,
            by=by,
            wants="successes",
            against=self.needed if play.narrates else None,
            verdicts=(BOTCH,) if self.can_botch else (),
        )
        if not roll.faces:
            return Result(roll.total, roll.verdict == BOTCH)
        result = count(roll.faces, self.difficulty)
        return Result(0, False, result.faces) if result.botch and not self.can_botch else result

    def told(self, result: Result) -> str:
        return f"{dice_text(self.dice)} at {self.aim}, {result}"


def pool_of(
    world: World[Sheet],
    who: Fighter,
    name: str,
    traits: Sequence[str],
    parts: Sequence[Modifier] = (),
    hardships: Sequence[Modifier] = (),
    base: int = USUAL_DIFFICULTY,
) -> Pool:
    """An attack, defence or check: their traits, less dice for wounds and conditions."""
    return Pool(name, [*own_dice(who, traits), *parts], hardships, base, int(world.house(DIFFICULTY_LIMIT)))


def own_dice(who: Fighter, traits: Sequence[str]) -> list[Modifier]:
    sheet = who.sheet
    parts = [Modifier(sheet.dots(trait), trait) for trait in traits]
    if penalty := sheet.wound_penalty:
        parts.append(Modifier(-penalty, "wounds"))
    if who.conditions:
        parts += [Modifier(-one.penalty, one.name) for one in who.conditions if one.penalty]
    return parts
