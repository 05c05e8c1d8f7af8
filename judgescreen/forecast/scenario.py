"""The moment from which every simulated fight starts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import msgspec
from msgspec.structs import replace

from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.game import game_of
from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight import fights, joining
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.library import Library
from judgescreen.core.model.scene import Scene
from judgescreen.dice import parse
from judgescreen.errors import Refusal


@dataclass(frozen=True)
class Scenario:
    """Small and picklable: it holds only who fights, and the tables and settings that the rules read."""

    game: str
    scene: bytes
    library: Library
    rolled_health: tuple[int, ...] = ()
    """Those whose health is rolled afresh for each fight."""
    rolled_groups: tuple[Group, ...] = ()
    """Groups whose very number is rolled afresh."""
    left_out: tuple[str, ...] = ()
    party: str = ""
    """Who is counted, in words."""
    switches: tuple[str, ...] = ()
    """The powers that depend on a circumstance, or that the Judge has switched off."""


def _draft(world: World) -> AutoPlay:
    scene = msgspec.msgpack.decode(msgspec.msgpack.encode(world.scene), type=Scene[world.rules.sheet_type])  # type: ignore[name-defined]
    tables = tuple(table for table in world.library.tables if table.dice)
    return AutoPlay(
        world.rules, scene, Library(settings=replace(world.settings, pinned=()), tables=tables), Random(0)
    )


def of_fight(world: World) -> Scenario:
    """The present fight, from where it stands."""
    return _packed(_draft(world))


def of_encounter(world: World, encounter: Encounter, healed: bool = False) -> Scenario:
    """Against the party that is present: as it is, or with its wounds and conditions gone."""
    play = _draft(world)
    fights.run_encounter(play, replace(encounter, groups=tuple(g for g in encounter.groups if g.arrives > 1)))
    for who in play.scene.fighters if healed else ():
        if who.state != "dead":
            play.rules.freshen(play, who.sheet, None, False)
            who.state, who.conditions = "up", []
    return with_groups(play, [group for group in encounter.groups if group.arrives <= 1])


def with_groups(play: Play, groups: Sequence[Group]) -> Scenario:
    rolled: list[int] = []
    for group in groups:
        if not parse(group.count).sides:
            newcomers = joining.add_group(play, group)
            if not group.health and (
                group.roll_health or not play.rules.vitals(group.creature.sheet).maximum
            ):
                rolled += [who.id for who in newcomers]
    return _packed(play, tuple(rolled), tuple(group for group in groups if parse(group.count).sides))


def _packed(
    play: Play, rolled_health: tuple[int, ...] = (), rolled_groups: tuple[Group, ...] = ()
) -> Scenario:
    scene, fight = play.scene, play.fight
    here = scene.fighters
    coming = [*rolled_groups, *(one.group for one in fight.reinforcements)]
    if not any(who.friendly and who.state == "up" for who in here):
        raise Refusal("Nobody on the party's side can fight. Add the party first.")
    if "foe" not in [group.side for group in coming] + [who.side for who in here if who.state == "up"]:
        raise Refusal("There is no foe to fight. Add some first.")
    bot = game_of(play).bot(Tactics())
    everyone = [*here, *(group.creature.as_combatant() for group in coming)]
    left_out = [f"{who.name}: {words}" for who in everyone if (words := "; ".join(bot.left_out(play, who)))]
    left_out += [trap.name for trap in fight.traps]
    for who in here:
        who.notes, who.last_attack = "", None
    fight.notes, fight.read_aloud, fight.traps, fight.trail = "", "", [], []
    bare = Scene(
        people={who.id: who for who in here},
        party=[who.id for who in here if who.pc],
        fight=fight,
        clock=scene.clock,
        reminders=scene.reminders if fight.round else [],
        next_id=scene.next_id,
    )
    packed = msgspec.msgpack.encode(bare)
    return Scenario(
        play.rules.key,
        packed,
        play.library,
        rolled_health,
        rolled_groups,
        tuple(dict.fromkeys(left_out)),
        _party(play),
        tuple(dict.fromkeys(words for who in everyone for words in _switches(play, who))),
    )


def _switches(world: World, who: Combatant) -> Iterator[str]:
    off = world.rules.power_state(who.sheet).off
    for clause in world.rules.read_powers(who.sheet).clauses:
        if clause.circumstance or clause.key in off:
            yield f"{who.name}, {clause.text}: {'off' if clause.key in off else 'on'}"


def _party(play: Play) -> str:
    friends = [who for who in play.scene.fighters if who.friendly and not who.out]
    wounded = sum(play.rules.vitals(who.sheet).share < 1 for who in friends)
    return f"A party of {len(friends)}, " + (f"{wounded} wounded as now." if wounded else "unhurt.")
