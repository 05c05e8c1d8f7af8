"""Playing a scenario again with one thing changed: what each thing costs, and what would give another verdict."""

import dataclasses
import re
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import cycle, islice
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, Ruleset
from judgescreen.core.fight import initiative, joining
from judgescreen.core.fight.entries import MAX_HEALTH
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.words import cut_short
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
_STEPS = 20
"""Everyone's health together is tuned in twentieths of what it is."""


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


def omissions(scenario: Scenario, room: Encounter) -> list[Change]:
    """The room without each power of its foes, each group and each trap, and with half its largest group."""
    rules, foes = load_game(scenario.game), foes_in(room)
    powers = [
        Change(
            f"Without {name}" + f" ({group.creature.name})" * (len(foes) > 1), with_group(room, index, weaker)
        )
        for index, group in foes
        for name, weaker in _without_each_power(rules, group)
    ]
    parts = [Change(f"Without {_line_up(group)}", with_group(room, index)) for index, group in foes]
    parts += [
        Change(f"Without {trap.name}", replace(room, traps=room.traps[:index] + room.traps[index + 1 :]))
        for index, trap in enumerate(room.traps)
    ]
    if len(parts) == 1 and not scenario.whole:
        parts = []
    if foes and (half := ((dice := parse(foes[0][1].count)).low + dice.high) // 4):
        fewer = replace(foes[0][1], count=str(half))
        parts.append(Change(f"With {half} × {fewer.creature.name}", with_group(room, foes[0][0], fewer)))
    return [*parts[: MOST_CHANGES // 2], *powers, *parts[MOST_CHANGES // 2 :]][:MOST_CHANGES]


def _line_up(group: Group) -> str:
    return f"{group.count} × {group.creature.name}" if group.count != "1" else group.creature.name


def _without_each_power(rules: Ruleset, group: Group) -> Iterator[tuple[str, Group]]:
    creature = group.creature
    state, reading = rules.power_state(creature.sheet), rules.read_powers(creature.sheet)
    clauses = {one.key: (passage.weapon, one) for passage in reading.passages for one in passage.clauses}
    for key, (weapon, clause) in clauses.items():
        if clause.reading and clause.matters and key not in state.off:
            sheet = rules.copy_sheet(creature.sheet)
            supplies.switch(rules.power_state(sheet), key)
            name = re.split("[(,]", clause.text)[0].strip().removeprefix("plus ") or clause.text
            name = f"{weapon}: {name}" if weapon else name
            yield (
                f"“{cut_short(name, _NAME_LENGTH)}”",
                replace(group, creature=replace(creature, sheet=sheet)),
            )


def costs(crew: Crew, order: Order, room: Encounter) -> Iterator[list[Change]]:
    """As they come in, the greatest relief first. The same dice are used for each."""
    found: list[Change] = []
    for change in omissions(order.scenario, room):
        found.append(change._replace(tally=crew.result(changed(order, change.room))))
        yield sorted(found, key=lambda one: harm(one.tally))


# What would give another verdict


def offers(crew: Crew, order: Order, room: Encounter, wanted: int) -> Iterator[Change]:
    """Counts and figures of health that give a verdict of that rank: for the largest groups, and for all at once."""
    dials, mixed = _Dials(order.scenario.play(), room), len(foes_in(room)) > 1
    for index, group in foes_in(room)[:MOST_GROUPS_TUNED]:
        count, health = max(parse(group.count).high, 1), max(dials.health_of(group))
        yield from _search(
            crew, order, partial(dials.count, index), wanted, count, range(0 if mixed else 1, MOST_COUNT + 1)
        )
        yield from _search(
            crew, order, partial(dials.health, index), wanted, health, range(1, MAX_HEALTH + 1)
        )
    if mixed:
        yield from _search(crew, order, dials.all_health, wanted, _STEPS, range(1, 8 * _STEPS))


class _Dials:
    """The ways to turn a room up or down, each by one whole number."""

    def __init__(self, play: Play, room: Encounter) -> None:
        self._play, self._room = play, room
        self._usual = {index: self.health_of(group) for index, group in foes_in(room)}

    def _full_health(self, group: Group, health: int | None) -> str:
        rules = self._play.rules
        sheet = rules.copy_sheet(group.creature.sheet)
        rules.freshen(self._play, sheet, health, group.roll_health)
        return rules.full_health(sheet)

    def health_of(self, group: Group) -> tuple[int, ...]:
        """As it is given, or else about what it comes to when it is rolled."""
        prefix = self._play.rules.health_prefix
        return group.health or (
            round(fmean(int(self._full_health(group, None).removeprefix(prefix)) for _ in range(30))),
        )

    def count(self, index: int, count: int) -> Change:
        group = self._room.groups[index]
        if not count:
            return Change(f"Without {_line_up(group)}", with_group(self._room, index))
        more = replace(group, count=str(count), health=group.health[:count])
        return Change(f"{count} × {group.creature.name}", with_group(self._room, index, more))

    def health(self, index: int, health: int) -> Change:
        group = self._room.groups[index]
        words = f"{self._full_health(group, health)} {self._play.rules.health_name} for {_line_up(group)}"
        return Change(
            words, with_group(self._room, index, replace(group, health=(health,), roll_health=False))
        )

    def all_health(self, steps: int) -> Change:
        room = self._room
        for index, usual in self._usual.items():
            health = tuple(min(max(round(one * steps / _STEPS), 1), MAX_HEALTH) for one in usual)
            room = with_group(room, index, replace(room.groups[index], health=health, roll_health=False))
        return Change(f"All at {steps / _STEPS:.0%} {self._play.rules.health_name}", room)


@dataclasses.dataclass(frozen=True)
class _RulesInOrOut:
    """Enough plays to rule a verdict in or out."""

    rank: int

    def __call__(self, tally: Tally) -> bool:
        return not rank_of(tally, -1) <= self.rank <= rank_of(tally, 1) or is_clear(tally)


def _search(
    crew: Crew, order: Order, make: Callable[[int], Change], wanted: int, start: int, values: range
) -> list[Change]:
    """One or none. It doubles and then halves its way there, and plays its find in full, as the panel will."""
    low, high, overshot = values[0], min(values[-1], 16 * start), False
    value = min(start, high)
    while low <= high:
        try:
            change = make(value)
            trial = changed(order, change.room)
            rank = rank_of(crew.result(dataclasses.replace(trial, enough=_RulesInOrOut(wanted))))
            if rank == wanted and (rank := rank_of(tally := crew.result(trial))) == wanted:
                return [change._replace(tally=tally)]
        except Refusal:
            # More than the game allows.
            rank = wanted + 1
        low, high, overshot = (value + 1, high, overshot) if rank < wanted else (low, value - 1, True)
        value = (low + high) // 2 if overshot else min(2 * value, high)
    return []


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
