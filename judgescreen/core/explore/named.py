"""Finding the creatures that a line of text names, such as a table's row."""

import re
from collections.abc import Sequence

from judgescreen.core.engine.play import World
from judgescreen.core.fight.entries import singular
from judgescreen.core.fight.joining import MAX_FIGHTERS
from judgescreen.core.model.encounter import Creature, Group
from judgescreen.core.prep.adventures import present_room
from judgescreen.dice import dice_or_none

_WORD = re.compile(r"\d*d\d+(?:[+−-]\d+)?(?!\w)|[\w'’]+|[,.;:!?]", re.IGNORECASE)
_ROLLED = re.compile(r"(?<=\d) \(\d*d[^()]*\)", re.IGNORECASE)
"""What rolling on a table leaves after a count: `4 (2d3)`."""
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {word: str(number) for number, word in enumerate(_NUMBERS, start=1)} | {"pair": "2", "dozen": "12"}
_BREAKS = {*",.;:!?", "a", "an", "the", "and", "or", "with", "by", "from", "to", "for", "in", "on", "at"}
_ADJECTIVES = 2
_LONGEST_NAME = 8


def creatures_named(world: World, text: str) -> list[Group]:
    """Those that the campaign knows, each with the count or the dice that the text gives, or else one."""
    words = _WORD.findall(_ROLLED.sub("", text[:2000]).casefold())
    stems, groups, at, start = [singular(word) for word in words], [], 0, 0
    known = _known(world, set(stems))
    while at < len(words):
        names = (tuple(stems[at : at + length]) for length in range(_LONGEST_NAME, 0, -1))
        if name := next((name for name in names if name in known), None):
            if (count := _count(words[start:at], words[at + len(name) :])) != "0":
                groups.append(Group(creature=known[name], count=count))
            start = at + len(name)
        at = max(at + 1, start)
    return groups


def _known(world: World, stems: set[str]) -> dict[tuple[str, ...], Creature]:
    """By the stems of their names. The present adventure's own version of a creature beats the bestiary's."""
    here, rooms = present_room(world), world.library.encounters
    creatures = [group.creature for room in rooms for group in room.groups] + list(world.library.bestiary)
    creatures += [
        group.creature for room in rooms if here and room.adventure == here.adventure for group in room.groups
    ]
    starts = tuple({stem[:2] for stem in stems})
    known: dict[tuple[str, ...], Creature] = {}
    for creature in creatures:
        if (folded := creature.name.casefold()).startswith(starts):
            short, whole = (
                tuple(map(singular, _WORD.findall(name))) for name in (re.split("[,(]", folded)[0], folded)
            )
            known.setdefault(short, creature)
            known[whole] = creature
    return known


def _count(before: Sequence[str], after: Sequence[str]) -> str:
    """`3 hungry raiders`, or `raiders (3)`, but not the 2 of `2 days later, raiders`."""
    for word in reversed(before[-1 - _ADJECTIVES :]):
        if word in _BREAKS:
            break
        if count := _as_count(word):
            return count
    trailing = after[:1] if len(after) == 1 or (after and after[1] in _BREAKS) else []
    return next(filter(None, map(_as_count, trailing)), "1")


def _as_count(word: str) -> str:
    dice = dice_or_none(_COUNTS.get(word, word))
    return "" if dice is None or dice.high > MAX_FIGHTERS else str(dice) if dice.sides else str(dice.high)
