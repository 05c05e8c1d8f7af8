"""Keeping the bestiary."""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, Ruleset
from judgescreen.core.engine.table_play import TablePlay
from judgescreen.core.fight import joining
from judgescreen.core.model.encounter import Creature
from judgescreen.core.model.library import Library
from judgescreen.core.model.scene import Scene
from judgescreen.errors import Refusal


class Names:
    """Tells a second of one name from the first: `Raider`, `Raider, copy 2`."""

    def __init__(self, taken: Iterable[str]) -> None:
        self.last = {name.casefold(): 1 for name in taken}

    def free(self, wanted: str) -> str:
        name = wanted
        while name.casefold() in self.last:
            self.last[wanted.casefold()] += 1
            name = f"{wanted[: joining.MAX_NAME - 12]}, copy {self.last[wanted.casefold()]}"
        self.last[name.casefold()] = 1
        return name


def _keep(play: Play, creatures: Iterable[Creature]) -> None:
    play.library = replace(play.library, bestiary=tuple(creatures))


def add(play: Play, creatures: Sequence[Creature]) -> None:
    known = play.library.bestiary
    names = Names(creature.name for creature in known)
    _keep(play, [*known, *(replace(c, id=play.scene.new_id(), name=names.free(c.name)) for c in creatures)])


def new_creature(play: Play) -> None:
    add(play, [Creature(name="New creature", sheet=play.rules.new_sheet(None, False))])


def delete(play: Play, ids: Collection[int]) -> None:
    """Encounters hold their own copies, and keep them."""
    gone = set(ids)
    _keep(play, (creature for creature in play.library.bestiary if creature.id not in gone))


def retag(play: Play, ids: Collection[int], more: Sequence[str], fewer: Sequence[str]) -> None:
    chosen, dropped = set(ids), {tag.casefold() for tag in fewer}

    def tagged(creature: Creature) -> Creature:
        tags = {tag.casefold(): tag for tag in (*creature.tags, *more)}
        return replace(creature, tags=tuple(tag for key, tag in tags.items() if key not in dropped))

    _keep(play, (tagged(one) if one.id in chosen else one for one in play.library.bestiary))


def restore(play: Play, starters: Sequence[Creature]) -> None:
    """Bring back those that are missing by name. One that the Judge has edited stays as it is."""
    names = {creature.name.casefold() for creature in play.library.bestiary}
    missing = [creature for creature in starters if creature.name.casefold() not in names]
    if not missing:
        raise Refusal("Every starter creature is here. To reset one that you changed, delete it first.")
    add(play, missing)


class _Middling(Random):
    def random(self) -> float:
        return 0.5


def _trial(rules: Ruleset, sheet: Any, roll: bool) -> tuple[Any, bool]:
    play, copy = TablePlay(rules, Scene(), Library(), _Middling(0)), rules.copy_sheet(sheet)
    rules.freshen(play, copy, None, roll)
    return copy, bool(play.exchanges)


def usual_health(rules: Ruleset, sheet: Any) -> int:
    """What the sheet gives, or else a middling roll: a measure of toughness in any game."""
    return rules.vitals(sheet).maximum or rules.vitals(_trial(rules, sheet, False)[0]).maximum


def rolls_health(rules: Ruleset, sheet: Any, asked: bool) -> bool:
    """Whether a fresh one has dice thrown for its health, when a group has or has not `asked` for that."""
    return _trial(rules, sheet, asked)[1]
