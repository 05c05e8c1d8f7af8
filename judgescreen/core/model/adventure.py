"""An adventure as it is prepared. Its rooms are the library's encounters that carry its id, in the library's order."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

LOOSE = 0
"""In place of an adventure's id: the heading over the encounters that belong to none."""
LOOSE_NAME = "Encounters"
MAX_ROOMS = 1000
MAX_POINTS = 5000
MAX_RADIUS = 2000

Pixels = Annotated[int, Meta(ge=-20_000, le=20_000)]
"""Of a map's picture, from its top left corner."""


class Wandering(Struct, frozen=True, kw_only=True):
    """`chance` in `die`, once in `every` turns of ten minutes."""

    chance: Annotated[int, Meta(ge=1, le=100)] = 1
    die: Annotated[int, Meta(ge=2, le=100)] = 6
    every: Annotated[int, Meta(ge=1, le=144)] = 3
    table: str = ""
    """The key of the table that says what comes."""

    @property
    def words(self) -> str:
        often = "turn" if self.every == 1 else f"{self.every} turns"
        return f"{self.chance} in {self.die}, every {often}"


class Handout(Struct, frozen=True, kw_only=True):
    name: str
    text: str = ""
    picture: str = ""


class Shape(Struct, frozen=True):
    """A rectangle between two corners, or with a radius the track of a round brush."""

    points: Annotated[tuple[tuple[Pixels, Pixels], ...], Meta(min_length=1, max_length=MAX_POINTS)]
    radius: Annotated[int, Meta(ge=0, le=MAX_RADIUS)] = 0


class Pin(Struct, frozen=True):
    room: int
    x: Pixels
    y: Pixels


class Area(Struct, frozen=True):
    """A part of the map that entering this room offers to uncover. A room may have several."""

    room: int
    shape: Shape


class Map(Struct, frozen=True, kw_only=True):
    id: int = 0
    name: str
    picture: str
    pins: tuple[Pin, ...] = ()
    areas: tuple[Area, ...] = ()

    @property
    def rooms(self) -> set[int]:
        return {pin.room for pin in self.pins} | {area.room for area in self.areas}

    def for_rooms(self, ids: Mapping[int, int]) -> "Map":
        """With only these rooms' pins and areas, under their new ids."""
        pins = tuple(replace(one, room=ids[one.room]) for one in self.pins if one.room in ids)
        areas = tuple(replace(one, room=ids[one.room]) for one in self.areas if one.room in ids)
        return replace(self, pins=pins, areas=areas)


class Stroke(Struct, frozen=True):
    """One uncovering of a map, or one covering. This is play, so it is kept apart from the adventure."""

    map: int
    shape: Shape
    uncovers: bool = True


class Adventure(Struct, frozen=True, kw_only=True):
    id: int = 0
    name: str
    notes: str = ""
    maps: tuple[Map, ...] = ()
    handouts: tuple[Handout, ...] = ()
    wandering: Wandering | None = None

    @property
    def pictures(self) -> list[str]:
        return [one.picture for one in self.maps] + [one.picture for one in self.handouts if one.picture]
