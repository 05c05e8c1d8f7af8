"""How far the party has got: where it is, what it has done there, its lights and what it has found."""

from typing import Literal

from msgspec import Struct, field

from judgescreen.core.model.traps import TrapState


class Visit(Struct):
    """What play has made of one room. A room that has one is played, and resetting the room drops it."""

    fought: bool = False
    taken: list[str] = field(default_factory=list)
    """The lines of its treasure that have gone to the party."""
    traps: dict[str, TrapState] = field(default_factory=dict)
    """By the keys that its traps have in play."""


class Light(Struct, kw_only=True):
    id: int = 0
    name: str
    lasts: int
    """Seconds, when it is new."""
    ends: int
    """The game clock at which it fails."""
    saved: int = 0
    """While it is put out, the seconds that are left in it."""
    warned: bool = False

    def left(self, clock: int) -> int:
        return self.saved or max(self.ends - clock, 0)


class Find(Struct, frozen=True):
    """One line of the party's treasure."""

    id: int
    text: str
    place: str = ""
    clock: int = 0


class News(Struct, frozen=True):
    """Something to recall at the next sitting."""

    kind: Literal["fight", "rescue", "death", "find"]
    text: str
    public: str
    """The same as the players know it."""


class Expedition(Struct, kw_only=True):
    room: int | None = None
    """The present room. It may since have been deleted."""
    map: int | None = None
    """The map that the party is on, which is the only one that the players may be shown."""
    visits: dict[int, Visit] = field(default_factory=dict)
    lights: list[Light] = field(default_factory=list)
    checked: int = 0
    """The game clock at the last wandering check, or on entering the adventure."""
    met: str = ""
    """What the last wandering check brought, with its dice rolled, until the Judge has dealt with it."""
    news: list[News] = field(default_factory=list)
    told: int = 0
    """How many of those are from the sitting before this one."""
