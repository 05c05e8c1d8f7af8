"""What a few words of a clause mean, before the reader has put them together."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from judgescreen.core.model.tables import Effect
from judgescreen.games.shatterlands.powers.vocabulary import (
    Power,
)

Role = Literal[
    "filler",
    "modifier",
    "passive",
    "effect",
    "lasting",
    "each round",
    "save",
    "or",
    "success",
    "on a success",
    "half",
    "negates",
    "unless",
    "escape",
]
"""What a made save leaves comes after a `success`, and before an `on a success`."""


class Phrase(NamedTuple):
    role: Role
    effect: Effect | None = None
    """An effect; or for a save, a duration or an escape, an effect that holds only those fields."""
    fields: Mapping[str, Any] = {}
    """What a modifier sets on the ability, or its `circumstance`."""
    power: Power | None = None
    certain: bool = True
    """False for bare dice, which after a name such as "stun" need not be damage, and for an "or" that may trail off."""


Wording = tuple[str, Callable[[re.Match[str]], Phrase | None]]
