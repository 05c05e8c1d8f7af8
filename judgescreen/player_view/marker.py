"""Who is in sight, and whose turn the players take it to be."""

from collections.abc import Iterator

from judgescreen.core.engine.play import World
from judgescreen.core.fight.initiative import members
from judgescreen.core.fight.turns import takes_turns
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.scene import Slot


def public_beat(world: World) -> tuple[object, ...]:
    """What changes as the players see play move on, which takes a moment's card down. A hidden turn does not."""
    scene, (marked, _) = world.scene, marked_turns(world)
    turn = scene.fight.round, marked and marked.id
    return turn, scene.clock, scene.expedition.room, scene.last_roll, scene.showing


def visible(world: World, who: Combatant) -> bool:
    return not who.hidden and (world.scene.fight.round > 0 or who.friendly)


def known(world: World, who: Combatant) -> bool:
    """Someone who came and fell behind the curtain was never seen, and is not spoken of."""
    return visible(world, who) and (who.friendly or who.seen_as is not None)


def seen_members(world: World, slot: Slot) -> list[Combatant]:
    return [who for who in members(world, slot) if visible(world, who) and not who.out]


def marked_turns(world: World) -> tuple[Slot | None, Slot | None]:
    """Whose turn the players are shown, and who is next, as if the hidden were not there.

    The marker moves on past the hidden, but never into the next round: the round and its clocks turn together.
    """
    fight = world.fight
    if not fight.round:
        return None, None

    def acts(slot: Slot) -> bool:
        return any(takes_turns(world, who, fight.round) for who in seen_members(world, slot))

    coming, active = _coming_turns(world), fight.active_slot
    in_round, following = next(coming, (0, None))
    if active and acts(active):
        return active, following
    if in_round == fight.round:
        return following, next(coming, (0, None))[1]
    # Only the hidden are left this round, so the marker stays with the last whom the players saw act.
    seen = {slot.id: slot for slot in fight.slots if any(visible(world, w) for w in members(world, slot))}
    had = [slot for then, slot in (*fight.trail, (fight.round, fight.active)) if then == fight.round]
    last = next((seen[slot] for slot in reversed(had) if slot in seen), None)
    return last if last and acts(last) else None, following


def _coming_turns(world: World) -> Iterator[tuple[int, Slot]]:
    """The turns of the visible that have yet to begin, as (round, slot)."""
    fight = world.fight
    for now in (fight.round, fight.round + 1, fight.round + 2):
        for slot in fight.slots:
            waiting = [who for who in seen_members(world, slot) if fight.seats[who.id].acted < now]
            if any(takes_turns(world, who, now) for who in waiting):
                yield now, slot


def begun_early(world: World, marked: Slot | None) -> set[int]:
    """Those whose turn the players take to have begun, while someone hidden still acts."""
    fight = world.fight
    return {who for who in (marked.members if marked else ()) if fight.seats[who].started < fight.round}
