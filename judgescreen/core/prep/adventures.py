"""Keeping adventures, and the order of their rooms."""

from judgescreen.core.engine.play import World
from judgescreen.core.model.adventure import LOOSE, LOOSE_NAME, Adventure, Map, Stroke
from judgescreen.core.model.encounter import Encounter


def find(world: World, adventure_id: int) -> Adventure | None:
    if adventure_id == LOOSE:
        return Adventure(id=LOOSE, name=LOOSE_NAME)
    return next((one for one in world.library.adventures if one.id == adventure_id), None)


def rooms_of(world: World, adventure_id: int) -> list[Encounter]:
    return [room for room in world.library.encounters if room.adventure == adventure_id]


def present_room(world: World) -> Encounter | None:
    here = world.scene.expedition.room
    return None if here is None else next((one for one in world.library.encounters if one.id == here), None)


def present_adventure(world: World) -> Adventure | None:
    room = present_room(world)
    return find(world, room.adventure) if room and room.adventure != LOOSE else None


def find_map(world: World, map_id: int | None) -> Map | None:
    return next((one for each in world.library.adventures for one in each.maps if one.id == map_id), None)


def strokes_on(world: World, map_id: int) -> tuple[Stroke, ...]:
    return tuple(stroke for stroke in world.library.fog if stroke.map == map_id)
