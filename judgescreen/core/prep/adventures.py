"""Keeping adventures: their rooms' order, their handouts and their maps."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.adventure import LOOSE, LOOSE_NAME, Adventure, Handout, Map, Stroke
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.prep import encounters
from judgescreen.core.prep.bestiary import Names
from judgescreen.errors import Refusal

MAX_MAPS = 50
MAX_HANDOUTS = 200
_LOOSE = Adventure(id=LOOSE, name=LOOSE_NAME)


def find(world: World, adventure_id: int | None) -> Adventure | None:
    return next((one for one in (*world.library.adventures, _LOOSE) if one.id == adventure_id), None)


def need(world: World, adventure_id: int) -> Adventure:
    adventure = find(world, adventure_id)
    if adventure is None:
        raise Refusal("That adventure is no longer here.")
    return adventure


def headings(world: World) -> list[Adventure]:
    """The adventures, and last the heading of the encounters that belong to none."""
    return [*world.library.adventures, _LOOSE]


def rooms_of(world: World, adventure_id: int) -> list[Encounter]:
    return [room for room in world.library.encounters if room.adventure == adventure_id]


def present_room(world: World) -> Encounter | None:
    return encounters.find(world, world.scene.expedition.room)


def present_adventure(world: World) -> Adventure | None:
    room = present_room(world)
    return find(world, room.adventure) if room and room.adventure != LOOSE else None


def _checked(adventure: Adventure) -> Adventure:
    if len(adventure.maps) > MAX_MAPS or len(adventure.handouts) > MAX_HANDOUTS:
        raise Refusal(f"An adventure holds {MAX_MAPS} maps and {MAX_HANDOUTS} handouts at most.")
    return replace(adventure, name=clean_name(adventure.name))


def add(play: Play, adventure: Adventure, rooms: Sequence[Encounter] = ()) -> int:
    """With new ids throughout, so it may come from anywhere. Returns its own."""
    new_id, known = play.scene.new_id(), play.library.adventures
    name = Names(one.name for one in known).free(clean_name(adventure.name))
    added = encounters.add(play, [replace(room, adventure=new_id) for room in rooms], renames=False)
    ids = {old.id: new.id for old, new in zip(rooms, added, strict=True)}
    maps = tuple(replace(one.for_rooms(ids), id=play.scene.new_id()) for one in adventure.maps)
    new = _checked(replace(adventure, id=new_id, name=name, maps=maps))
    play.library = replace(play.library, adventures=(*known, new))
    return new_id


def change(play: Play, adventure_id: int, **changes: Any) -> int:
    """Returns its id. The loose encounters become an adventure as soon as they are given what only one has."""
    if adventure_id == LOOSE:
        adventure_id = add(play, Adventure(name="New adventure"))
        move_rooms(play, [room.id for room in rooms_of(play, LOOSE)], adventure_id)
    old = need(play, adventure_id)
    new = _checked(replace(old, **changes))
    adventures = tuple(new if one is old else one for one in play.library.adventures)
    play.library = replace(play.library, adventures=adventures)
    return adventure_id


def extend(play: Play, adventure_id: int, more: Adventure, rooms: Sequence[Encounter]) -> None:
    """With another part of the same module, which has no maps."""
    old = need(play, adventure_id)
    encounters.add(play, [replace(room, adventure=old.id) for room in rooms], renames=False)
    notes, handouts = f"{old.notes}\n\n{more.notes}".strip(), old.handouts + more.handouts
    change(play, old.id, notes=notes, handouts=handouts, wandering=old.wandering or more.wandering)


def delete(play: Play, adventure_id: int) -> None:
    """With its rooms. The party keeps what it found there."""
    maps = {one.id for one in need(play, adventure_id).maps}
    encounters.delete(play, {room.id for room in rooms_of(play, adventure_id)})
    play.library = replace(
        play.library,
        adventures=tuple(one for one in play.library.adventures if one.id != adventure_id),
        fog=tuple(stroke for stroke in play.library.fog if stroke.map not in maps),
    )


# Rooms


def next_key(rooms: Sequence[Encounter]) -> str:
    """`4` after `3`, `1-7` after `1-6`, `B3` after `B2a`."""
    taken = {room.key for room in rooms}
    last = next(
        filter(None, (re.fullmatch(r"(.*?)(\d{1,6})[a-z]?", room.key) for room in reversed(rooms))), None
    )
    stem, number = (last[1], int(last[2])) if last else ("", len(rooms))
    while f"{stem}{number + 1}" in taken:
        number += 1
    return f"{stem}{number + 1}"


def read_title(text: str) -> tuple[str, str]:
    """`B2. The kiln` has a key and a name; `3 raiders at the gate` has only a name."""
    keyed = re.fullmatch(
        r"(?i)(?:(?:area|room) +)?([a-z]{0,2}-?\d{1,4}(?:[-.]\d{1,3})?[a-z]?)( *[.:·–)] *| - | +)(\S.*)",
        text.strip(),
    )
    return (
        (keyed[1], keyed[3])
        if keyed and (keyed[2].strip() or not keyed[3][0].islower())
        else ("", text.strip())
    )


def new_room(play: Play, adventure_id: int, title: str = "") -> int:
    if adventure_id == LOOSE and not title:
        return encounters.new_encounter(play)
    key, name = read_title(title)
    key = key or ("" if adventure_id == LOOSE else next_key(rooms_of(play, need(play, adventure_id).id)))
    return encounters.add(play, [Encounter(adventure=adventure_id, key=key, name=name or "New room")])[0].id


def duplicate_rooms(play: Play, ids: Collection[int]) -> None:
    for room in [one for one in play.library.encounters if one.id in ids]:
        encounters.add(play, [replace(room, key=room.key and next_key(rooms_of(play, room.adventure)))])


def move_rooms(play: Play, ids: Collection[int], adventure_id: int, before: int | None = None) -> None:
    """To just before that room, or to the adventure's end. They keep their keys, which the map has too."""
    everything = play.library.encounters
    moved = [
        room if room.adventure == adventure_id else replace(room, adventure=adventure_id)
        for room in everything
        if room.id in ids
    ]
    place = next((at for at, room in enumerate(everything) if room.id == before), len(everything))
    first, last = (
        [room for room in part if room.id not in ids] for part in (everything[:place], everything[place:])
    )
    encounters.keep(play, (*first, *moved, *last))


def handouts_in(adventure: Adventure, room: Encounter) -> list[Handout]:
    """Those that the room's text mentions. `Handout A: The letter` goes by either half of its name."""
    text = f"{room.read_aloud} {room.notes} {room.treasure}" if adventure.handouts else ""
    return [
        one
        for one in adventure.handouts
        if any(
            re.search(rf"(?<!\w){re.escape(half.strip())}(?!\w)", text, re.IGNORECASE)
            for half in one.name.split(":")
            if len(half.strip()) > 2
        )
    ]


# Maps


def find_map(world: World, map_id: int | None) -> Map | None:
    return next((one for each in world.library.adventures for one in each.maps if one.id == map_id), None)


def add_map(play: Play, adventure_id: int, name: str, picture: str) -> None:
    chart = Map(id=play.scene.new_id(), name=clean_name(name), picture=picture)
    adventure_id = change(play, adventure_id, maps=(*need(play, adventure_id).maps, chart))
    here = present_adventure(play)
    if here and here.id == adventure_id and find_map(play, play.scene.expedition.map) is None:
        play.scene.expedition.map = chart.id


def _owner(world: World, map_id: int) -> Adventure:
    for adventure in world.library.adventures:
        if any(one.id == map_id for one in adventure.maps):
            return adventure
    raise Refusal("That map is no longer here.")


def change_map(play: Play, map_id: int, **changes: Any) -> None:
    owner = _owner(play, map_id)
    change(
        play, owner.id, maps=tuple(replace(one, **changes) if one.id == map_id else one for one in owner.maps)
    )


def delete_map(play: Play, map_id: int) -> None:
    owner = _owner(play, map_id)
    change(play, owner.id, maps=tuple(one for one in owner.maps if one.id != map_id))
    cover_all(play, map_id)


def strokes_on(world: World, map_id: int) -> tuple[Stroke, ...]:
    return tuple(stroke for stroke in world.library.fog if stroke.map == map_id)


def paint(play: Play, strokes: Sequence[Stroke]) -> None:
    play.library = replace(play.library, fog=(*play.library.fog, *strokes))


def cover_all(play: Play, map_id: int) -> None:
    play.library = replace(play.library, fog=tuple(one for one in play.library.fog if one.map != map_id))
