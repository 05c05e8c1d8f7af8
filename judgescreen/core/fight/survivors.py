"""Prisoners and those who fled, who outlast their fight and can be brought into another."""

from collections.abc import Collection, Sequence
from copy import deepcopy

from msgspec.structs import replace

from judgescreen.core.engine.play import Play
from judgescreen.core.fight import joining
from judgescreen.core.fight.arrivals import arrives_hidden
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.encounter import Survivor
from judgescreen.errors import Refusal


def keep(play: Play[S], leaving: Sequence[Combatant[S]], fight: str) -> None:
    """Of those who leave the campaign as a fight ends, keep all who were beaten but live.

    They go to the library, where they cost an action nothing. Only conditions with no end go with them.
    """
    kept = []
    for who in leaving:
        if who.state in ("down", "surrendered", "fled"):
            lasting = [one for one in who.conditions if one.duration.kind == "open" and one.source is None]
            kept.append(Survivor(replace(who, conditions=lasting, last_attack=None), fight, play.scene.clock))
    if kept:
        play.library = replace(play.library, survivors=(*play.library.survivors, *kept))


def let_go(play: Play[S], ids: Collection[int]) -> list[Combatant[S]]:
    """Stop keeping them, and return who they were."""
    survivors = play.library.survivors
    gone = [one.who for one in survivors if one.who.id in ids]
    if not gone:
        raise Refusal("They are no longer kept.")
    play.library = replace(play.library, survivors=tuple(one for one in survivors if one.who.id not in ids))
    return gone


def bring_back(play: Play[S], ids: Collection[int], hidden: bool | None = None) -> None:
    """Into the present fight, with their wounds and notes. Whoever was knocked out still is."""
    returning = [deepcopy(who) for who in let_go(play, ids)]
    for who in returning:
        who.state = "down" if who.state == "down" else "up"
        who.hidden = arrives_hidden(play, who.side, hidden) or (hidden is None and who.hidden)
        who.seen_as = None
    joining.add(play, returning)
