"""What a forecast takes for granted and what it leaves out, to be said beside its figures."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judgescreen.core.engine.bot import Tactics, speaks_of_dice
from judgescreen.core.engine.game import adapter_of, game_of
from judgescreen.core.engine.play import World
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.errors import Refusal
from judgescreen.forecast.scenario import Scenario, opening
from judgescreen.hazards.traps import describe


class Assumptions(NamedTuple):
    party: str = ""
    """Who is counted, in words."""
    left_out: tuple[str, ...] = ()
    """Whatever has dice comes first."""
    at_least: bool = False
    """Something against the party that has dice or a DC is left out, so the truth may be worse."""
    switches: tuple[str, ...] = ()
    """The powers that depend on a circumstance, or that the Judge has switched off."""
    no_healer: bool = False
    """Someone could bleed out, and nobody has the means to save them."""
    funnel: bool = False


def is_dangerous(room: Encounter) -> bool:
    return bool(room.traps) or any(group.side == "foe" for group in room.groups)


def assumptions_of(scenario: Scenario) -> Assumptions:
    """Refuses a scenario in which there is nothing to play."""
    play, _, coming = opening(scenario)
    bot, here = game_of(play).bot(Tactics()), play.scene.fighters
    groups = [*coming, *(one.group for one in play.fight.reinforcements)]
    if scenario.whole:
        groups += [group for room in scenario.rooms for group in room.groups]
        groups += [Group(creature=creature) for creature in scenario.library.bestiary]
    everyone = [*(who for who in here if not who.out), *map(_one_of, groups)]
    friends = [who for who in here if who.friendly and not who.out]
    foes = [who for who in everyone if who.side == "foe" and who.state == "up"]
    if not any(who.state == "up" for who in friends):
        raise Refusal("Nobody on the party's side can fight. Add the party first.")
    if not foes and not any(room.traps for room in scenario.rooms):
        raise Refusal("There is no foe to fight. Add some first.")
    everyone.sort(key=lambda who: who.friendly)
    traps = list(_traps_left_out(play, scenario))
    left_out = [f"{who.name}: {words}" for who in everyone if (words := "; ".join(bot.left_out(play, who)))]
    left_out += [f"{name}: {words}" for name, words in traps]
    wounded = sum(play.rules.vitals(who.sheet).share < 1 for who in friends)
    return Assumptions(
        party=f"A party of {len(friends)}, " + (f"{wounded} wounded as now." if wounded else "unhurt."),
        left_out=tuple(sorted(dict.fromkeys(left_out), key=lambda words: not speaks_of_dice(words))),
        at_least=any(bot.leaves_out_dice(play, who) for who in foes)
        or any(speaks_of_dice(words) or not scenario.rooms for _, words in traps),
        switches=tuple(dict.fromkeys(words for who in everyone for words in _switches(play, who))),
        no_healer=bot.lacks_a_healer(friends),
        funnel=_is_funnel(play, friends),
    )


def _one_of(group: Group) -> Combatant:
    who = group.creature.as_combatant()
    who.side = group.side
    return who


def _traps_left_out(world: World, scenario: Scenario) -> Iterator[tuple[str, str]]:
    """A room's traps are played as far as they are read. Those of a fight under way are not played."""
    adapter = adapter_of(world)
    for trap in () if scenario.rooms else world.fight.traps:
        yield trap.name, describe(trap, adapter)
    for trap in [trap for room in scenario.rooms for trap in room.traps]:
        written = adapter.read_trap(trap)
        if words := "; ".join(written.left_to_judge) if written else trap.text:
            yield trap.name, words


def _switches(world: World, who: Combatant) -> Iterator[str]:
    off = world.rules.power_state(who.sheet).off
    for clause in world.rules.read_powers(who.sheet).clauses:
        if clause.circumstance or clause.key in off:
            yield f"{who.name}, {clause.text}: {'off' if clause.key in off else 'on'}"


def _is_funnel(world: World, friends: Sequence[Combatant]) -> bool:
    characters, bot = [who for who in friends if who.pc], game_of(world).bot(Tactics())
    return bool(characters) and all(map(bot.is_level_zero, characters))
