"""Copying from another campaign of the same game."""

from collections.abc import Sequence

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.model.adventure import LOOSE
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Creature, Encounter
from judgescreen.core.model.library import Campaign
from judgescreen.core.model.tables import Table
from judgescreen.core.prep import bestiary, encounters, party
from judgescreen.core.prep.table_drafts import own_key

Copyable = Combatant | Creature | Encounter | Table


def _all_of(campaign: Campaign | World) -> list[Copyable]:
    library = campaign.library
    return [*campaign.scene.characters, *library.encounters, *library.tables, *library.bestiary]


def on_offer(world: World, other: Campaign) -> list[tuple[Copyable, bool]]:
    """Each with whether it is new, which is to say that nothing of its kind here has its name. New ones come first."""
    known = {(type(one), one.name.casefold()) for one in _all_of(world)}
    offered = [(one, (type(one), one.name.casefold()) not in known) for one in _all_of(other)]
    return sorted(offered, key=lambda pair: not pair[1])


def _add_tables(play: Play, more: Sequence[Table]) -> None:
    """One that stands in for a house table does so here too, unless another does already."""
    tables = {table.key: table for table in play.library.tables}
    names = bestiary.Names(table.name for table in tables.values())
    for table in more:
        key = f"{own_key(table.name)}-{play.scene.new_id()}" if table.key in tables else table.key
        tables[key] = replace(table, key=key, name=names.free(table.name))
    if more:
        play.library = replace(play.library, tables=tuple(tables.values()))


def copy_in(play: Play, things: Sequence[Copyable]) -> None:
    party.copy_in(play, [one for one in things if isinstance(one, Combatant)])
    bestiary.add(play, [one for one in things if isinstance(one, Creature)])
    encounters.add(play, [replace(one, adventure=LOOSE) for one in things if isinstance(one, Encounter)])
    _add_tables(play, [one for one in things if isinstance(one, Table)])
