"""A trap as it is saved. Its rules are in `judgescreen.hazards`."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from judgescreen.core.model.tables import Effect

MAX_WOUNDS = 50
MAX_FEET = 1000

Step = Annotated[int, Meta(ge=0, le=5)]
"""A difficulty, from Easy to Impossible."""
Wounds = Annotated[int, Meta(ge=0, le=MAX_WOUNDS)]
TrapState = Literal["armed", "spotted", "disarmed", "sprung"]


class Poison(Struct, frozen=True, kw_only=True):
    """What failing Resistance (Biological) costs."""

    step: Step = 0
    wounds: Wounds = 1
    penalty: int = 1
    rounds: int = 10


class Trap(Struct, frozen=True, kw_only=True):
    """Whoever fails to avoid it falls its depth, takes its wounds, and then resists its poison."""

    key: str
    name: str
    avoided_by: str = "attack"
    """`attack` if it rolls to hit, a Resistance by name, or `nothing`."""
    step: Step = 0
    attack_bonus: int = 0
    depth: Annotated[int, Meta(ge=0, le=MAX_FEET)] = 0
    wounds: Wounds = 0
    poison: Poison | None = None
    heavy: bool = False
    spot: Step = 1
    disarm: Step = 1
    text: str = ""
    """The trap as a sentence. Where there is one, it stands in place of the figures above."""
    notes: str = ""
    state: TrapState = "armed"
    """Of one that is placed in a fight."""


class WrittenTrap(NamedTuple):
    """What a game has made of a trap's sentence."""

    text: str
    reading: str
    """What runs, said back in plain words."""
    attack: int | None
    stages: tuple[tuple[Effect, ...], ...]
    """Each falls only on those whom the one before has caught."""
    find_dc: int
    disarm_dc: int
    """Each is 0 where the sentence gives none."""
    left_to_judge: tuple[str, ...]
