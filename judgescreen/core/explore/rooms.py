"""Going into a room, starting its fight, and taking its treasure."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.explore import news
from judgescreen.core.fight import fights, joining
from judgescreen.core.fight.arrivals import arrives_hidden
from judgescreen.core.model.adventure import LOOSE, Map
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.expedition import Find, News, Visit
from judgescreen.core.model.scene import Showing
from judgescreen.core.model.traps import Trap
from judgescreen.core.prep import adventures, encounters
from judgescreen.errors import Refusal

MAX_FIND = 2000


def visit_to(world: World, room_id: int) -> Visit:
    """For reading only."""
    return world.scene.expedition.visits.get(room_id) or Visit()


def enter(play: Play, room_id: int) -> None:
    """The party is now there, with the room's traps. Its creatures wait, and a fight under way is set aside."""
    room, before, trip = encounters.need(play, room_id), adventures.present_room(play), play.scene.expedition
    placed = [trap for trap in play.fight.traps if _room_of(trap) is None] if room is before else []
    fights.pause_fight(play)
    if before is None or before.adventure != room.adventure:
        trip.checked, trip.map = play.scene.clock, None
    if room is not before:
        _take_down(play)
        play.scene.aftermath, trip.met = None, ""
        play.log(f"The party enters {room.title}", "heading")
    trip.room = room.id
    trip.visits.setdefault(room.id, Visit())
    if chart := map_of(play, room):
        trip.map = chart.id
    play.fight.traps = traps_of(play, room) + placed


def _take_down(play: Play) -> None:
    """The present room's own text or picture comes off the players' display."""
    room, shown = adventures.present_room(play), play.scene.showing.content
    if room and shown and shown in (room.read_aloud, *room.pictures):
        play.scene.showing = Showing()


def leave(play: Play) -> None:
    """The party is in no room."""
    _take_down(play)
    trip = play.scene.expedition
    trip.room, trip.map, trip.met = None, None, ""
    if not play.fight.round:
        play.fight.traps = []


def map_of(world: World, room: Encounter) -> Map | None:
    """The map that has its pin or its area; or else the party's, or the adventure's first."""
    adventure = adventures.find(world, room.adventure)
    charts = sorted(adventure.maps if adventure else (), key=lambda one: one.id != world.scene.expedition.map)
    return next((one for one in charts if room.id in one.rooms), next(iter(charts), None))


def traps_of(world: World, room: Encounter) -> list[Trap]:
    """As the party left them. Each has a key that says where it is from."""
    states, keys = visit_to(world, room.id).traps, [f"{room.id} {at}" for at in range(len(room.traps))]
    return [
        replace(trap, key=key, state=states.get(key, "armed"))
        for key, trap in zip(keys, room.traps, strict=True)
    ]


def _room_of(trap: Trap) -> int | None:
    """`None` for one that the Judge placed at the table."""
    room = trap.key.partition(" ")[0]
    return int(room) if room.isdecimal() else None


def follow_play(play: Play) -> None:
    """After any action: the party is where its fight is, and each room's traps are as they were left."""
    trip, fight = play.scene.expedition, play.fight
    for trap in fight.traps:
        if visit := trip.visits.get(_room_of(trap) or 0):
            visit.traps[trap.key] = trap.state
    if fight.room not in (None, trip.room) and (room := encounters.find(play, fight.room)):
        chart = map_of(play, room)
        trip.room, trip.map = room.id, chart.id if chart else None
    if not fight.round and (room := adventures.present_room(play)):
        laid = {trap.key for trap in fight.traps}
        fight.traps += [
            one for one in traps_of(play, room) if one.key not in laid and one.state in ("armed", "spotted")
        ]


def set_traps(play: Play, room_id: int, traps: Sequence[Trap | None]) -> None:
    """Edit a room's traps, with `None` in place of one that is removed. The party may be standing among them."""
    kept = [(at, trap) for at, trap in enumerate(traps) if trap]
    encounters.change(play, room_id, traps=tuple(trap for _, trap in kept))
    if visit := play.scene.expedition.visits.get(room_id):
        visit.traps = {
            f"{room_id} {new}": visit.traps.get(f"{room_id} {old}", "armed")
            for new, (old, _) in enumerate(kept)
        }
    if (room := adventures.present_room(play)) and room.id == room_id:
        play.fight.traps = traps_of(play, room) + [
            one for one in play.fight.traps if _room_of(one) != room_id
        ]


def start_fight(play: Play[Any], room_id: int) -> None:
    """Enter it, if the party is not there yet, and set its creatures out."""
    enter(play, room_id)
    room = encounters.need(play, room_id)
    # The notes stay the room's own, so that what is written during the fight outlasts it.
    _set_out(play, replace(room, notes="", read_aloud="", pictures=()))
    play.fight.room, play.scene.expedition.visits[room_id].fought = room_id, True


def run(play: Play, room_id: int) -> None:
    """In a room the creatures wait. An encounter that stands alone is nothing but its fight."""
    room = encounters.need(play, room_id)
    (start_fight if room.adventure == LOOSE and room.groups else enter)(play, room_id)


def meet(play: Play, groups: Sequence[Group]) -> None:
    """Creatures that belong to no room come upon the party where it is. They join any fight that it is in."""
    if play.fight.round or not all(who.friendly for who in play.scene.fighters):
        for group in groups:
            joining.add_group(play, replace(group, hidden=arrives_hidden(play, "foe", None)))
    else:
        _set_out(play, Encounter(name=groups[0].creature.name, groups=tuple(groups)))
    play.scene.expedition.met = ""


def _set_out(play: Play, encounter: Encounter) -> None:
    fights.run_encounter(play, replace(encounter, traps=tuple(play.fight.traps)))


def page_in_play(world: World) -> Encounter:
    """Whatever holds the texts and pictures for now. It has no id if those are the fight's own, as without a room."""
    fight, room = world.fight, adventures.present_room(world)
    if room and not (fight.notes or fight.read_aloud):
        return room
    pictures = (fight.picture,) if fight.picture else ()
    return Encounter(name=fight.name, notes=fight.notes, read_aloud=fight.read_aloud, pictures=pictures)


def way_on(world: World) -> list[Encounter]:
    """Where the party might go, the likeliest first: rooms not yet played, from the present one onward."""
    here, visits = adventures.present_room(world), world.scene.expedition.visits
    rooms = adventures.rooms_of(world, here.adventure) if here else []
    at = next((at for at, room in enumerate(rooms) if room is here), 0)
    return sorted(rooms[at + 1 :] + rooms[:at][::-1], key=lambda room: room.id in visits)


def mark_played(play: Play, ids: Collection[int]) -> None:
    for room_id in ids:
        play.scene.expedition.visits.setdefault(room_id, Visit()).fought = True


def reset(play: Play, ids: Collection[int]) -> None:
    """As if nobody had been there. The party keeps what it took."""
    if play.scene.expedition.room in ids:
        leave(play)
    for room_id in ids:
        play.scene.expedition.visits.pop(room_id, None)


def reset_adventure(play: Play, adventure_id: int) -> None:
    """For another party: no room is played, and the maps are covered."""
    reset(play, {room.id for room in adventures.rooms_of(play, adventure_id)})
    for chart in adventures.need(play, adventure_id).maps:
        adventures.cover_all(play, chart.id)


def take(play: Play, room_id: int, lines: Sequence[str]) -> None:
    room = encounters.need(play, room_id)
    for line in lines:
        play.scene.expedition.visits.setdefault(room_id, Visit()).taken.append(line)
        add_find(play, line, room.title)


def add_find(play: Play, text: str, place: str = "") -> None:
    if not 0 < len(text := text.strip()) <= MAX_FIND:
        raise Refusal(f"Say what was found, in {MAX_FIND:,} characters at most.")
    find = Find(play.scene.new_id(), text, place, play.scene.clock)
    play.library = replace(play.library, treasure=(*play.library.treasure, find))
    play.log(f"Found: {text}", "good")
    news.note(play, News("find", text, news.without_asides(text)))


def drop_finds(play: Play, ids: Collection[int]) -> None:
    kept = tuple(one for one in play.library.treasure if one.id not in ids)
    play.library = replace(play.library, treasure=kept)
