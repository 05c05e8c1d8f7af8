"""Playing a scenario again with one thing changed: what each thing costs, and what would give another verdict."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from judgescreen.core.engine.play import Ruleset
from judgescreen.core.fight import initiative, joining
from judgescreen.core.fight.entries import MAX_HEALTH
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.powers import supplies
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.forecast.crew import Crew, Order
from judgescreen.forecast.scenario import Scenario, packed
from judgescreen.forecast.tally import Tally
from judgescreen.forecast.verdicts import is_clear, rank_of
from judgescreen.games import load_game

MOST_CHANGES, MOST_GROUPS_TUNED, MOST_COUNT = 12, 3, 100
NUMBERS_TRIED = 8
MOST_EACH, SAFE_ENOUGH = 10, 0.9
_NAME_LENGTH = 40


class Change(NamedTuple):
    """A room as it might be, and how it then goes."""

    label: str
    room: Encounter
    tally: Tally = Tally()


def changed(order: Order, room: Encounter) -> Order:
    """With this room in place of the one that has its id."""
    rooms = [room if one.id == room.id else one for one in order.scenario.rooms]
    return dataclasses.replace(order, scenario=order.scenario.entering(*rooms))


def with_group(room: Encounter, index: int, *group: Group) -> Encounter:
    """With another group at that index, or none."""
    return replace(room, groups=(*room.groups[:index], *group, *room.groups[index + 1 :]))


def foes_in(room: Encounter) -> list[tuple[int, Group]]:
    """With their indexes, the most numerous first."""
    foes = [(index, group) for index, group in enumerate(room.groups) if group.side == "foe"]
    return sorted(foes, key=lambda pair: -parse(pair[1].count).high)


def numbers_to_try(group: Group) -> range:
    step = max(-(-parse(group.count).high * 2 // NUMBERS_TRIED), 1)
    return range(step, min(step * NUMBERS_TRIED, 400) + 1, step)


def harm(tally: Tally) -> float:
    """One figure to rank by: deaths, defeats as if all died, and a little for each who goes down."""
    return tally.dead + len(tally.risks) * tally.share(tally.fights - tally.wins) + tally.down / 10


# What each thing costs


def omissions(game: str, room: Encounter) -> list[Change]:
    """The room without each power of its foes, each group, and each trap."""
    rules, foes = load_game(game), foes_in(room)
    powers = [
        Change(f"Without {group.creature.name}’s {name}", with_group(room, index, weaker))
        for index, group in foes
        for name, weaker in _without_each_power(rules, group)
    ]
    parts = [Change(f"Without {_line_up(group)}", with_group(room, index)) for index, group in foes]
    parts += [
        Change(f"Without {trap.name}", replace(room, traps=room.traps[:index] + room.traps[index + 1 :]))
        for index, trap in enumerate(room.traps)
    ]
    if len(parts) == 1 and foes and foes[0][1].count.isdecimal() and (half := int(foes[0][1].count) // 2):
        fewer = replace(foes[0][1], count=str(half))
        parts = [Change(f"With {_line_up(fewer)}", with_group(room, foes[0][0], fewer))]
    return [*parts[: MOST_CHANGES // 2], *powers, *parts[MOST_CHANGES // 2 :]][:MOST_CHANGES]


def _line_up(group: Group) -> str:
    return f"{group.count} × {group.creature.name}" if group.count != "1" else group.creature.name


def _without_each_power(rules: Ruleset, group: Group) -> Iterator[tuple[str, Group]]:
    creature = group.creature
    off = rules.power_state(creature.sheet).off
    clauses = {clause.key: clause for clause in rules.read_powers(creature.sheet).clauses}
    for key, clause in clauses.items():
        if clause.reading and clause.matters and key not in off:
            sheet = rules.copy_sheet(creature.sheet)
            supplies.switch(rules.power_state(sheet), key)
            name = clause.text.partition("(")[0].strip().removeprefix("plus ") or clause.text
            yield name[:_NAME_LENGTH], replace(group, creature=replace(creature, sheet=sheet))


def costs(crew: Crew, order: Order, room: Encounter) -> Iterator[list[Change]]:
    """As they come in, the greatest relief first. The same dice are used for each."""
    found: list[Change] = []
    for change in omissions(order.scenario.game, room):
        found.append(change._replace(tally=crew.result(changed(order, change.room))))
        yield sorted(found, key=lambda one: harm(one.tally))


# What would give another verdict


def offers(crew: Crew, order: Order, room: Encounter, wanted: int) -> Iterator[Change]:
    """For each of the largest groups, a count and a figure of health that give a verdict of that rank."""
    play = order.scenario.play()
    rules = play.rules
    for index, group in foes_in(room)[:MOST_GROUPS_TUNED]:

        def counted(count: int, index: int = index, group: Group = group) -> Change:
            more = replace(group, count=str(count), health=group.health[:count])
            return Change(f"{count} × {group.creature.name}", with_group(room, index, more))

        def hardened(health: int, index: int = index, group: Group = group) -> Change:
            sheet = rules.copy_sheet(group.creature.sheet)
            rules.freshen(play, sheet, health, False)
            words = f"{_line_up(group)}, {rules.full_health(sheet)} {rules.health_name}"
            return Change(words, with_group(room, index, replace(group, health=(health,), roll_health=False)))

        health = max(group.health, default=rules.vitals(group.creature.sheet).maximum or 4)
        searches = ((counted, parse(group.count).high, MOST_COUNT), (hardened, health, MAX_HEALTH))
        for make, now, most in searches:
            if found := _search(crew, order, make, wanted, now, min(most, 16 * now)):
                yield found


def _search(
    crew: Crew, order: Order, make: Callable[[int], Change], wanted: int, start: int, most: int
) -> Change | None:
    """Doubles and then halves its way there. What it finds is played in full, as the panel will play it."""
    low, high, value, overshot = 1, most, min(start, most), False
    while low <= high:
        try:
            change = make(value)
            trial = changed(order, change.room)
            rank = rank_of(crew.result(dataclasses.replace(trial, enough=is_clear)))
            if rank == wanted and (rank := rank_of(tally := crew.result(trial))) == wanted:
                return change._replace(tally=tally)
        except Refusal:
            # More than the game allows.
            rank = wanted + 1
        low, high, overshot = (value + 1, high, overshot) if rank < wanted else (low, value - 1, True)
        value = (low + high) // 2 if overshot else min(2 * value, high)
    return None


# A funnel


def with_mobs_of(scenario: Scenario, each: int) -> Scenario:
    """Each player sets out with so many: their own characters, and copies of them if more are needed."""
    play = scenario.play()
    scene = play.scene
    mobs = _mobs([who for who in scene.characters if who.state == "up"], play.rules.mob_size)
    for who in scene.characters:
        initiative.unseat(scene.fight, who.id)
        del scene.people[who.id]
    scene.party = []
    for player, mob in mobs.items():
        joining.add(play, [replace(deepcopy(who), player=player) for who in islice(cycle(mob), each)])
    return dataclasses.replace(scenario, scene=packed(play))


def _mobs(characters: Sequence[Combatant], size: int) -> dict[str, list[Combatant]]:
    """Those with no player named are shared out in mobs of the usual size."""
    mobs: dict[str, list[Combatant]] = {}
    nobodys = 0
    for who in characters:
        mobs.setdefault(who.player or f"Player {nobodys // size + 1}", []).append(who)
        nobodys += not who.player
    return mobs


def mob_needed(crew: Crew, order: Order, start: int) -> tuple[int, float]:
    """The fewest each with which a player keeps one nine times in ten, or the most tried; and that chance."""

    def keeps_one(each: int) -> float:
        tally = crew.result(dataclasses.replace(order, scenario=with_mobs_of(order.scenario, each)))
        return tally.kept_one / tally.players

    each = start
    while keeps_one(each) < SAFE_ENOUGH and each < MOST_EACH:
        each += 1
    while each > 1 and keeps_one(each - 1) >= SAFE_ENOUGH:
        each -= 1
    return each, keeps_one(each)
