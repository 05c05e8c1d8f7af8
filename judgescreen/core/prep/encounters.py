"""Building rooms and encounters, and dropping a fight that was set aside."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, Ruleset, World
from judgescreen.core.fight import joining, roster
from judgescreen.core.fight.arrivals import Arrival, read_arrival, write_figures
from judgescreen.core.fight.conditions import expire_where
from judgescreen.core.fight.entries import MAX_HEALTH
from judgescreen.core.model.adventure import LOOSE, MAX_ROOMS
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Creature, Encounter, Group
from judgescreen.core.model.traps import Trap
from judgescreen.core.prep.bestiary import Names
from judgescreen.dice import parse
from judgescreen.errors import Refusal

MAX_GROUPS = 60
MAX_TRAPS = 30
MAX_PICTURES = 20
MAX_KEY = 12
_TRAP_KINDS = re.compile(
    r"\b(?:(?:scything|swinging|falling|poison(?:ed)?|spiked|collapsing) )?(?:blade|pit|dart|needle|spike|spear"
    r"|arrow|net|snare|gas|block|boulder|ceiling|mine|tripwire|deadfall|glyph)s?\b",
    re.IGNORECASE,
)


def find(world: World, encounter_id: int | None) -> Encounter | None:
    rooms = world.library.encounters if encounter_id else ()
    return next((one for one in rooms if one.id == encounter_id), None)


def need(world: World, encounter_id: int | None) -> Encounter:
    encounter = find(world, encounter_id)
    if encounter is None:
        raise Refusal("That room is no longer here.")
    return encounter


def _checked(room: Encounter) -> Encounter:
    limits = {"groups": MAX_GROUPS, "traps": MAX_TRAPS, "pictures": MAX_PICTURES}
    for part, most in limits.items():
        if len(getattr(room, part)) > most:
            raise Refusal(f"A room holds {most} {part} at most, and {room.name[:40]} would have more.")
    if len(key := " ".join(room.key.split())) > MAX_KEY:
        raise Refusal(f"A room's key, such as 1-3 or B2, may be {MAX_KEY} characters long at most.")
    return replace(room, key=key, name=joining.clean_name(room.name))


def check_groups(rules: Ruleset, groups: Sequence[Group]) -> None:
    """For groups that were not typed here."""
    for group in groups:
        joining.clean_name(group.creature.name)
        rules.check_sheet(group.creature.sheet)
        read_count(group.count)
        if not all(1 <= figure <= MAX_HEALTH for figure in group.health):
            raise Refusal(f"{group.creature.name} needs {rules.health_name} from 1 to {MAX_HEALTH}.")


def keep(play: Play, rooms: Sequence[Encounter]) -> None:
    counts = Counter(room.adventure for room in rooms if room.adventure != LOOSE)
    if max(counts.values(), default=0) > MAX_ROOMS:
        raise Refusal(f"An adventure may have {MAX_ROOMS:,} rooms at most.")
    play.library = replace(play.library, encounters=tuple(rooms))


def add(play: Play, encounters: Sequence[Encounter], renames: bool = True) -> list[Encounter]:
    """Without a key to tell it from a namesake under the same heading, one is called a copy."""
    known, headings = play.library.encounters, {one.adventure for one in encounters}
    names = Names(one.name for one in known if one.adventure in headings)
    new = [
        replace(
            one, id=play.scene.new_id(), name=names.free(one.name) if renames and not one.key else one.name
        )
        for one in map(_checked, encounters)
    ]
    keep(play, (*known, *new))
    return new


def new_encounter(play: Play) -> int:
    names = {one.name for one in play.library.encounters}
    number = len(names) + 1
    while f"Encounter {number}" in names:
        number += 1
    return add(play, [Encounter(name=f"Encounter {number}")])[0].id


def delete(play: Play, ids: Collection[int]) -> None:
    keep(play, [one for one in play.library.encounters if one.id not in ids])
    for room_id in ids:
        play.scene.expedition.visits.pop(room_id, None)


def change(play: Play, encounter_id: int, **changes: Any) -> None:
    old = need(play, encounter_id)
    new = _checked(replace(old, **changes))
    encounters = tuple(new if one is old else one for one in play.library.encounters)
    play.library = replace(play.library, encounters=encounters)


def add_groups(play: Play, encounter_id: int, more: Sequence[Group]) -> None:
    """More of a group that is already there raises its count."""
    encounter = need(play, encounter_id)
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


def written_trap(text: str) -> Trap:
    """A trap from its sentence, named by the words before a colon, or else by what it is."""
    name, _, rest = (text := " ".join(text.split())).partition(": ")
    if rest and 0 < len(name) <= 40 and not re.search(r"\d|\.", name):
        text = rest
    else:
        name = kind[0] if (kind := _TRAP_KINDS.search(text)) else "Trap"
    return Trap(key="written", name=name[0].upper() + name[1:], text=text)


def line_up(encounter: Encounter) -> str:
    """`3 × Raider, Raider boss`."""
    return roll_of(encounter.groups)


def roll_of(groups: Sequence[Group]) -> str:
    return ", ".join(
        group.creature.name if group.count == "1" else f"{group.count} × {group.creature.name}"
        for group in groups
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
