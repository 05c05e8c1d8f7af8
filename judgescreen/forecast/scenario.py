"""What is forecast: a fight as it stands, or the party and the rooms before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.game import game_of
from judgescreen.core.engine.play import World
from judgescreen.core.explore.named import creatures_named
from judgescreen.core.fight import fights, joining
from judgescreen.core.model.adventure import Wandering
from judgescreen.core.model.encounter import Creature, Encounter, Group
from judgescreen.core.model.library import Library
from judgescreen.core.model.scene import Scene
from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.core.model.tables import Table
from judgescreen.dice import parse
from judgescreen.games import load_game
from judgescreen.reference.catalogue import find_table
from judgescreen.reference.rolling import Links

MOST_ROOMS = 60


@dataclass(frozen=True)
class Scenario:
    """Small and picklable: it holds only who fights, and the tables and settings that the rules read."""

    game: str
    scene: bytes
    library: Library
    rooms: tuple[Encounter, ...] = ()
    """With none, the scene's own fight is played on."""
    whole: bool = False
    """The rooms are an adventure: time passes, and what one leaves is carried into the next."""
    wandering: Wandering | None = None

    def play(self) -> AutoPlay:
        rules = load_game(self.game)
        scene = msgspec.msgpack.decode(self.scene, type=Scene[rules.sheet_type])  # type: ignore[name-defined]
        return AutoPlay(rules, scene, self.library, Random(0))

    def entering(self, *rooms: Encounter) -> "Scenario":
        """The same party, and other rooms."""
        bare = [replace(one, notes="", read_aloud="", treasure="", pictures=()) for one in rooms]
        return Scenario(self.game, self.scene, self.library, tuple(bare), self.whole, self.wandering)


def _draft(world: World) -> AutoPlay:
    shipped = shipped_tables(world.rules.key)
    tables = tuple(table for table in world.library.tables if table.key in shipped)
    library = Library(settings=replace(world.settings, pinned=()), tables=tables)
    return Scenario(world.rules.key, msgspec.msgpack.encode(world.scene), library).play()


def packed(world: World) -> bytes:
    """Only those in the present fight, without their notes. It spoils the world's scene."""
    scene, fight, here = world.scene, world.fight, world.scene.fighters
    for who in here:
        who.notes = ""
    fight.notes, fight.read_aloud, fight.trail = "", "", []
    fight.traps = [trap for trap in fight.traps if trap.state == "armed"]
    bare = Scene(
        people={who.id: who for who in here},
        party=[who.id for who in here if who.pc],
        fight=fight,
        clock=scene.clock,
        reminders=scene.reminders if fight.round else [],
        next_id=scene.next_id,
    )
    return msgspec.msgpack.encode(bare)


def of_fight(world: World) -> Scenario:
    """The present fight, from where it stands. Its traps are the Judge's to spring."""
    play = _draft(world)
    return Scenario(play.rules.key, packed(play), play.library)


def of_party(world: World, healed: bool = False) -> Scenario:
    """The party that is present, in no room yet: as it is, or with its wounds and conditions gone."""
    play = _draft(world)
    scene, bot = play.scene, game_of(play).bot(Tactics())
    # So that whatever else the Judge makes meanwhile, the same party is the same scenario.
    ids = [one.id for who in scene.people.values() for one in who.conditions]
    scene.next_id = max([0, *scene.people, *ids]) + 1
    fights.pause_fight(play)
    for who in scene.fighters:
        who.last_attack = None
        if healed and who.state != "dead":
            bot.make_whole(play, who)
    return Scenario(play.rules.key, packed(play), play.library)


def of_encounter(world: World, encounter: Encounter, healed: bool = False) -> Scenario:
    return of_party(world, healed).entering(encounter)


def of_adventure(
    world: World, rooms: Sequence[Encounter], wandering: Wandering | None = None, healed: bool = False
) -> Scenario:
    party = of_party(world, healed)
    table = find_table(world, wandering.table) if wandering else None
    tables = Links(world).reached_from(table) if table else []
    library = replace(
        party.library, tables=(*party.library.tables, *tables), bestiary=_wanderers(world, rooms, tables)
    )
    return Scenario(party.game, party.scene, library, whole=True, wandering=wandering).entering(*rooms)


def _wanderers(world: World, rooms: Sequence[Encounter], tables: Sequence[Table]) -> tuple[Creature, ...]:
    """The creatures that the tables name. The rooms' own version of one beats the bestiary's."""
    own = [group.creature for room in rooms for group in room.groups]
    knowing = World(world.rules, Scene(), replace(world.library, bestiary=(*world.library.bestiary, *own)))
    groups = [group for table in tables for row in table.rows for group in creatures_named(knowing, row.text)]
    return tuple({group.creature.name: group.creature for group in groups}.values())


class Opening(NamedTuple):
    """The scene as every play of a scenario starts, with all done that needs no dice."""

    play: AutoPlay
    rolled_health: Sequence[int] = ()
    """Those whose health is rolled afresh each time."""
    rolled_groups: Sequence[Group] = ()
    """Groups whose very number is rolled afresh."""


def opening(scenario: Scenario) -> Opening:
    play = scenario.play()
    if scenario.whole or not scenario.rooms:
        return Opening(play)
    (room,) = scenario.rooms
    fights.run_encounter(play, replace(room, groups=tuple(one for one in room.groups if one.arrives > 1)))
    play.scene.paused = []
    rolled_health, rolled_groups = [], []
    for group in [one for one in room.groups if one.arrives <= 1]:
        if parse(group.count).sides:
            rolled_groups.append(group)
            continue
        newcomers = joining.add_group(play, group)
        if not group.health and (group.roll_health or not play.rules.vitals(group.creature.sheet).maximum):
            rolled_health += [who.id for who in newcomers]
    return Opening(play, rolled_health, rolled_groups)
