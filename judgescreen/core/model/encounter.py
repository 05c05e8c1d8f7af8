"""What the Judge prepares: creatures and encounters. Copy a sheet before putting it in play."""

from typing import Generic, Literal

from msgspec import Struct

from judgescreen.core.model.adventure import LOOSE
from judgescreen.core.model.combatant import Combatant, Face, S, Side
from judgescreen.core.model.traps import Trap


class Creature(Struct, Generic[S], frozen=True, kw_only=True):
    id: int = 0
    name: str
    sheet: S
    tags: tuple[str, ...] = ()
    notes: str = ""
    face: Face = Face()

    def as_combatant(self) -> Combatant[S]:
        """A combatant for reading only, since it shares this creature's sheet."""
        return Combatant(name=self.name, sheet=self.sheet, notes=self.notes, face=self.face)


class Group(Struct, Generic[S], frozen=True, kw_only=True):
    """Some of one creature. It holds its own copy, so the bestiary can change without breaking it."""

    creature: Creature[S]
    count: str = "1"
    """A number, or dice."""
    health: tuple[int, ...] = ()
    """One figure each, the last repeating; none leaves it to the sheet."""
    roll_health: bool = False
    side: Side = "foe"
    alias: str = ""
    hidden: bool = False
    surprised: bool = False
    arrives: int = 0
    """The round in which they join; 0 or 1 for the start."""


class Reinforcement(Struct, Generic[S], frozen=True):
    round: int
    group: Group[S]


class Survivor(Struct, Generic[S], frozen=True):
    """A prisoner, or someone who fled, as they were when their fight ended. Copy `who` to put them in play."""

    who: Combatant[S]
    fight: str = ""
    clock: int = 0

    @property
    def fate(self) -> str:
        return "Fled" if self.who.state == "fled" else "Prisoner"


Rest = Literal["none", "breather", "night"]


class Encounter(Struct, Generic[S], frozen=True, kw_only=True):
    """A room of an adventure, or a fight that stands alone. Anything but its name may be absent."""

    id: int = 0
    adventure: int = LOOSE
    key: str = ""
    """What the map calls it: `1-3`, `B2`."""
    name: str
    groups: tuple[Group[S], ...] = ()
    party_surprised: bool = False
    traps: tuple[Trap, ...] = ()
    notes: str = ""
    read_aloud: str = ""
    treasure: str = ""
    """A line for each find."""
    pictures: tuple[str, ...] = ()
    rest: Rest = "none"
    """How long the Judge expects the party to stop here, once the room is dealt with."""

    @property
    def title(self) -> str:
        return f"{self.key} · {self.name}" if self.key else self.name

    @property
    def finds(self) -> list[str]:
        return [line for line in (one.strip("• \t") for one in self.treasure.splitlines()) if line]
