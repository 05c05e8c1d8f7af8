"""What a game tells the tracker about a sheet, since the tracker cannot read one."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from msgspec import Struct

from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.dice import Dice


class Vitals(NamedTuple):
    """Health as a bar. `text` is in the game's own terms: `7 / 15`, `d8`."""

    current: int
    maximum: int
    text: str

    @property
    def share(self) -> float:
        return min(max(self.current / self.maximum, 0.0), 1.0) if self.maximum > 0 else 0.0


class Initiative(NamedTuple):
    dice: Dice
    modifiers: Sequence[Modifier]


class Pip(NamedTuple):
    """An action to spend this turn. It is spent while its key is in the combatant's `Seat.spent`."""

    key: str
    label: str


class Column(Struct, Generic[S], frozen=True):
    """A column of the roster. `write` overtypes it, with no side effects, or raises a `Refusal`."""

    title: str
    read: Callable[[Combatant[S]], str]
    write: Callable[[Combatant[S], str], None] | None = None
    minor: bool = False
    """It gives way to uses and ammunition, where the roster is too narrow for both."""
