"""Building encounters, and dropping a fight that was set aside."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight import joining, roster
from judgescreen.core.fight.arrivals import Arrival, read_arrival, write_figures
from judgescreen.core.fight.conditions import expire_where
from judgescreen.core.fight.entries import MAX_HEALTH
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Creature, Encounter, Group
from judgescreen.core.prep.bestiary import Names
from judgescreen.dice import parse
from judgescreen.errors import Refusal

MAX_GROUPS = 60
MAX_TRAPS = 30


def find(world: World, encounter_id: int | None) -> Encounter | None:
    return next((one for one in world.library.encounters if one.id == encounter_id), None)


def need(world: World, encounter_id: int | None) -> Encounter:
    encounter = find(world, encounter_id)
    if encounter is None:
        raise Refusal("That encounter is no longer here.")
    return encounter


def _checked(encounter: Encounter) -> Encounter:
    if len(encounter.groups) > MAX_GROUPS:
        raise Refusal(f"An encounter holds {MAX_GROUPS} groups at most.")
    if len(encounter.traps) > MAX_TRAPS:
        raise Refusal(f"An encounter holds {MAX_TRAPS} traps at most.")
    return replace(encounter, name=joining.clean_name(encounter.name))


def add(play: Play, encounters: Sequence[Encounter]) -> None:
    known = play.library.encounters
    names = Names(one.name for one in known)
    new = [
        replace(one, id=play.scene.new_id(), name=names.free(one.name)) for one in map(_checked, encounters)
    ]
    play.library = replace(play.library, encounters=(*known, *new))


def new_encounter(play: Play) -> int:
    names = {one.name for one in play.library.encounters}
    number = len(names) + 1
    while f"Encounter {number}" in names:
        number += 1
    add(play, [Encounter(name=f"Encounter {number}")])
    return play.library.encounters[-1].id


def delete(play: Play, ids: Collection[int]) -> None:
    kept = tuple(one for one in play.library.encounters if one.id not in ids)
    play.library = replace(play.library, encounters=kept)


def change(play: Play, encounter_id: int, **changes: Any) -> None:
    old = need(play, encounter_id)
    new = _checked(replace(old, **changes))
    encounters = tuple(new if one is old else one for one in play.library.encounters)
    play.library = replace(play.library, encounters=encounters)


def add_groups(play: Play, encounter_id: int | None, more: Sequence[Group]) -> None:
    """To that encounter, or to a new one. More of a group that is already there raises its count."""
    encounter = find(play, encounter_id) or need(play, new_encounter(play))
    groups = list(encounter.groups)
    for new in more:
        for index, old in enumerate(groups):
            counted = old.count.isdecimal() and new.count.isdecimal() and len(new.health) < 2
            if counted and replace(old, count=new.count) == new:
                groups[index] = replace(old, count=read_count(str(int(old.count) + int(new.count))))
                break
        else:
            groups.append(new)
        _checked(replace(encounter, groups=tuple(groups)))
    change(play, encounter.id, groups=tuple(groups))


def read_count(text: str) -> str:
    advice = f"Give a count from 1 to {joining.MAX_FIGHTERS}, or dice such as 2d4 that cannot pass that"
    try:
        dice = parse(text)
    except Refusal:
        raise Refusal(f"{advice}; not “{text[:40]}”.") from None
    if not 1 <= dice.high <= joining.MAX_FIGHTERS:
        raise Refusal(f"{advice}.")
    return str(dice) if dice.sides else str(dice.high)


def read_health(world: World, text: str) -> tuple[int, ...]:
    """`7`, or `9, 7, 12`; also `d8`, in a game that writes health so."""
    words = text.replace(",", " ").removesuffix("each").split()
    words = [word.removeprefix(world.rules.health_prefix) for word in words]
    if not all(re.fullmatch("[0-9]{1,4}", word) and int(word) for word in words):
        raise Refusal(
            f"Give {world.rules.health_name} from 1 to {MAX_HEALTH}: one figure for all, or one each, as in 9, 7, 12."
        )
    return tuple(map(int, words))


def read_group(world: World, text: str) -> tuple[str, Arrival]:
    """`3 raiders 6` or `2d4 raiders`: the count, and the rest."""
    if rolled := re.match(r"\s*(\d*d\d+(?:[+-]\d+)?)\s+(\S.*)", text, re.IGNORECASE):
        return read_count(rolled[1]), read_arrival(world, f"2 {rolled[2]}")
    arrival = read_arrival(world, text)
    return str(arrival.count), arrival


def typed_group(world: World, count: str, arrival: Arrival, creature: Creature | None) -> Group:
    """A group from what was typed. Without a creature, a name and health are enough."""
    rules = world.rules
    creature = creature or Creature(
        name=arrival.name, sheet=rules.new_sheet(arrival.health, False, arrival.name)
    )
    who = Combatant(name=creature.name, sheet=rules.copy_sheet(creature.sheet))
    write_figures(rules, who, arrival)
    health = (arrival.health,) if arrival.health else ()
    return Group(
        creature=replace(creature, sheet=who.sheet),
        count=count,
        health=health,
        alias=arrival.alias,
        hidden=bool(arrival.hidden),
    )


def line_up(encounter: Encounter) -> str:
    """`3 × Raider, Raider boss`."""
    return ", ".join(
        group.creature.name if group.count == "1" else f"{group.count} × {group.creature.name}"
        for group in encounter.groups
    )


def discard_paused(play: Play, index: int) -> None:
    """The party keeps its wounds. Those who were in no other fight are forgotten."""
    scene = play.scene
    if not 0 <= index < len(scene.paused):
        raise Refusal("That fight is no longer paused.")
    dropped = scene.paused.pop(index)
    expire_where(play, lambda condition: condition.id in dropped.lingering)
    kept = {who for fight in (scene.fight, *scene.paused) for who in fight.seats}
    for who in map(scene.who, dropped.seats):
        if not who.pc and who.id not in kept:
            roster.forget(play, who)
    play.log(f"{dropped.name or 'A paused fight'} is discarded")
