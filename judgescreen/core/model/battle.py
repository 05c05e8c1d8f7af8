"""The saved state of a mass battle. Its rules are in `judgescreen.battle`."""

from typing import Literal

from msgspec import Struct, field

StrengthDie = Literal[12, 10, 8, 6, 4, 2]
STRENGTH_DICE: tuple[StrengthDie, ...] = (12, 10, 8, 6, 4, 2)
ROUTED: StrengthDie = 2

Which = Literal["ours", "theirs"]
"""The players' side, or the enemy's."""
Phase = Literal["setup", "skills", "health", "over"]
Result = Literal["", "victory", "defeat", "draw"]


class Troops(Struct, kw_only=True):
    """Creatures from the bestiary, or unnamed troops. They count towards the rating and make no checks."""

    id: int = 0
    name: str
    count: int = 1
    rating: int = 0
    """Of each one."""


class Champion(Struct, kw_only=True):
    """Someone who makes checks for a side: a character, or a leader."""

    id: int = 0
    name: str
    character: int | None = None
    """A character's id in the scene. Without one, this is a leader."""
    creature: int | None = None
    """The bestiary entry whose sheet a leader rolls with. Without one, they roll with a blank sheet."""
    rating: int = 0
    used: list[str] = field(default_factory=list)
    """The skills of earlier rounds."""
    skill: str = ""
    """This round's; empty if they sit it out."""
    passed: bool | None = None
    """This round's check, once it is rolled or typed."""
    successes: int = 0
    health_lost: int = 0
    fell: bool = False


class Force(Struct, kw_only=True):
    name: str = ""
    champions: list[Champion] = field(default_factory=list)
    troops: list[Troops] = field(default_factory=list)
    typed_rating: int | None = None
    """In place of the sum."""
    rating: int = 0
    """Fixed when the battle begins."""
    die: StrengthDie = 12
    bonus: int = 0
    """The Judge's, on every battle roll until it is changed."""
    typed_successes: int | None = None
    """In place of this round's checks."""


class HealthRow(Struct):
    """One character's Health checks: passed, failed, or still to roll."""

    champion: int
    passed: list[bool | None]


class BattleRound(Struct, kw_only=True):
    """How things stood after a round; round 0 is the start. Pairs are (ours, theirs)."""

    number: int
    dice: tuple[StrengthDie, StrengthDie]
    totals: tuple[int, int] | None = None
    extra_steps: int = 0
    """Lost by the players' side because characters lost Health."""
    chance: float | None = None
    """Of victory, as it was reckoned then."""


class Battle(Struct, kw_only=True):
    """One in the library is never changed: it is copied into the scene to be edited or fought."""

    id: int = 0
    name: str = ""
    with_party: bool = True
    """Whether a prepared battle takes in the party of the day when it is opened."""
    ours: Force = field(default_factory=Force)
    theirs: Force = field(default_factory=Force)
    phase: Phase = "setup"
    round: int = 0
    health: list[HealthRow] = field(default_factory=list)
    history: list[BattleRound] = field(default_factory=list)
    result: Result = ""

    def force(self, which: Which) -> Force:
        return self.ours if which == "ours" else self.theirs

    @property
    def forces(self) -> tuple[Force, Force]:
        return self.ours, self.theirs

    @property
    def dice(self) -> tuple[StrengthDie, StrengthDie]:
        return self.ours.die, self.theirs.die
