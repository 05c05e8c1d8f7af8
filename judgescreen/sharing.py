"""Gathering all that an adventure needs to be run or printed elsewhere, and none of the campaign's play."""

from msgspec.structs import replace

from judgescreen.core.engine.play import World
from judgescreen.core.explore.named import creatures_named
from judgescreen.core.model.adventure import Adventure
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.tables import Table
from judgescreen.core.prep.adventures import rooms_of
from judgescreen.errors import Refusal
from judgescreen.exchange.adventure_file import Pack
from judgescreen.reference.rolling import Links


def gather(world: World, adventure: Adventure) -> Pack:
    rooms = rooms_of(world, adventure.id)
    if not rooms:
        raise Refusal(f"{adventure.name} has no rooms yet.")
    tables = _tables(world, adventure, rooms)
    held = {group.creature.name for room in rooms for group in room.groups}
    named = [
        group.creature for table in tables for row in table.rows for group in creatures_named(world, row.text)
    ]
    return Pack(
        game=world.rules.key,
        adventure=replace(
            adventure,
            maps=tuple(one.for_rooms({room.id: room.id for room in rooms}) for one in adventure.maps),
        ),
        rooms=tuple(rooms),
        creatures=tuple({one.name: one for one in named if one.name not in held}.values()),
        tables=tuple(tables),
    )


def _tables(world: World, adventure: Adventure, rooms: list[Encounter]) -> list[Table]:
    """The Judge's own that its check uses or its texts name, and those that these roll on in turn."""
    own, links = {table.key: table for table in world.library.tables}, Links(world)
    words = "\n".join([adventure.notes, *(f"{room.notes} {room.treasure}" for room in rooms)]).casefold()
    wanted = [adventure.wandering.table] if adventure.wandering else []
    wanted += [key for key, table in own.items() if table.name.casefold() in words]
    found: list[Table] = []
    for key in wanted:
        if table := own.pop(key, None):
            found.append(table)
            wanted += [one.key for one in links.called_by(table)]
    return found
