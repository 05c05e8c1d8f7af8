"""Who shares a slot, what they roll, and where that puts them."""

from collections.abc import Sequence

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.rolls import GroupRow
from judgescreen.core.engine.sheet_facts import Initiative
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.scene import Fight, Grouping, Seat, Slot
from judgescreen.errors import Refusal

_SIDE_TITLES = {"party": "The party", "ally": "Allies", "neutral": "Bystanders", "foe": "Foes"}


def _shared_title(who: Combatant[S], grouping: Grouping) -> str:
    """The slot that they share, or nothing for one of their own."""
    if grouping == "individual" or (grouping == "packs" and who.pc):
        return ""
    if grouping == "packs":
        return who.name if who.side == "foe" else f"{who.name} ({who.side})"
    if grouping == "players" and who.friendly and (who.pc or who.player):
        return who.player
    return _SIDE_TITLES["party" if grouping == "sides" and who.friendly else who.side]


def members(world: World[S], slot: Slot) -> list[Combatant[S]]:
    return [world.scene.people[member] for member in slot.members]


def slot_name(world: World[S], slot: Slot) -> str:
    return slot.title if len(slot.members) > 1 else world.scene.people[slot.members[0]].label


def seat(play: Play[S], who: Combatant[S]) -> Slot:
    """Give them a place: in their mob's slot, or in a new one at the end that has not rolled yet."""
    fight, title = play.fight, _shared_title(who, play.settings.grouping)
    fight.seats.setdefault(who.id, Seat(fight.rounds_ended, fight.rounds_ended, fight.rounds_ended))
    slot = next((slot for slot in fight.slots if slot.title == title), None) if title else None
    if slot is None:
        slot = Slot(play.scene.new_id(), [], None, title)
        fight.slots.append(slot)
    slot.members.append(who.id)
    return slot


def unseat(fight: Fight[S], who: int) -> None:
    slot = fight.slot_of(who)
    if slot is None:
        return
    slot.members.remove(who)
    del fight.seats[who]
    if fight.actor == who and fight.interrupted is not None:
        fight.actor, fight.interrupted = fight.interrupted, None
    elif fight.actor == who:
        fight.actor = slot.members[0] if slot.members else None
    elif fight.interrupted == who:
        fight.interrupted = slot.members[0] if slot.members else None
        fight.actor = fight.actor if slot.members else None
    if not slot.members:
        fight.slots.remove(slot)
        fight.trail = [turn for turn in fight.trail if turn[1] != slot.id]
        if fight.active == slot.id:
            fight.active = None


def regroup(play: Play[S], grouping: Grouping) -> None:
    """Change who shares a slot. A new slot takes the place and roll of its first member's old one."""
    play.library = replace(play.library, settings=replace(play.settings, grouping=grouping))
    fight = play.fight
    old, fight.slots, fight.trail = fight.slots, [], []
    for old_slot in old:
        for who in members(play, old_slot):
            slot = seat(play, who)
            if slot.initiative is None:
                slot.initiative = old_slot.initiative
            if who.id == (fight.interrupted or fight.actor):
                fight.active = slot.id


def roll_initiative(play: Play[S], slots: Sequence[Slot]) -> None:
    rows = [(slot, row) for slot in slots for row in _rows_for(play, slot)]
    rolls = play.roll_together("Initiative", [row for _, row in rows], wants="total", luck=False)
    totals: dict[int, int] = {}
    for (slot, row), roll in zip(rows, rolls, strict=True):
        totals[slot.id] = max(roll.total, totals.get(slot.id, roll.total))
        if play.narrates:
            play.log(f"Initiative for {row.name}: {roll}")
    for slot in slots:
        slot.initiative = totals.get(slot.id, 0)
    if len(slots) == len(play.fight.slots):
        play.fight.slots.sort(key=lambda slot: _rank(play, slot), reverse=True)
    else:
        for slot in slots:
            play.fight.slots.remove(slot)
        for slot in slots:
            _insert(play, slot)


def unrolled(world: World[S]) -> list[Slot]:
    return [slot for slot in world.fight.slots if slot.initiative is None]


def marching(world: World[S]) -> bool:
    """Whether the order is only the party's line of march: nobody has rolled, and there is nobody to fight."""
    fight = world.fight
    unready = not fight.round and bool(fight.slots) and all(slot.initiative is None for slot in fight.slots)
    return unready and all(who.friendly for who in world.scene.fighters)


def _standing(world: World[S], slot: Slot) -> list[Combatant[S]]:
    """Those whose figures count for the slot: the fallen do only if nobody is up."""
    if len(slot.members) == 1:
        who = world.scene.people[slot.members[0]]
        return [who] if who.state in ("up", "down") else []
    present = [who for who in members(world, slot) if not who.out]
    return [who for who in present if who.state == "up"] or present


def _edge(initiative: Initiative) -> tuple[float, float]:
    """The modifier, in which a bonus die counts for its average; and then the average of the whole roll."""
    dice, modifiers = initiative
    average = (dice.low + dice.high) / 2 + sum(modifier.value for modifier in modifiers)
    return average - (dice.sides[0] + 1) / 2 if dice.sides else 0, average


def _rows_for(play: Play[S], slot: Slot) -> list[GroupRow]:
    """Who rolls for the slot. Of several, the best roll stands."""
    able = _standing(play, slot)
    if not able:
        return []
    if len(able) == 1:
        return [GroupRow(able[0].id, *play.rules.initiative(play, able[0]), name=able[0].label)]
    if play.settings.grouping != "sides" or not able[0].friendly:
        return [_best_of(play, able, slot.title)]
    by_player: dict[str, list[Combatant[S]]] = {}
    for who in [who for who in able if who.pc] or able:
        by_player.setdefault(who.player or who.label, []).append(who)
    return [_best_of(play, theirs, player) for player, theirs in by_player.items()]


def _best_of(play: Play[S], able: Sequence[Combatant[S]], name: str) -> GroupRow:
    """One roll for them all: the best modifier, with that character's die."""
    rolls = [(play.rules.initiative(play, who), who) for who in able]
    if len(rolls) > 1:
        rolls.sort(key=lambda roll: (_edge(roll[0]), -roll[1].id), reverse=True)
    (dice, modifiers), who = rolls[0]
    return GroupRow(who.id, dice, modifiers, name=name)


def _rank(world: World[S], slot: Slot) -> tuple[float, tuple[float, ...]]:
    ties = max(map(world.rules.tie_break, _standing(world, slot) or members(world, slot)))
    return (float("-inf") if slot.initiative is None else slot.initiative, ties)


def _insert(world: World[S], slot: Slot) -> None:
    """Before the first slot that it beats, leaving the others, and any dragging, as they are."""
    slots, rank = world.fight.slots, _rank(world, slot)
    slots.insert(next((i for i, other in enumerate(slots) if rank > _rank(world, other)), len(slots)), slot)


def type_initiative(play: Play[S], slot_id: int, initiative: int) -> None:
    slot = _slot(play, slot_id)
    slot.initiative = initiative
    play.fight.slots.remove(slot)
    _insert(play, slot)
    play.log(f"Initiative for {slot_name(play, slot)}: {initiative}")


def move_slot(play: Play[S], slot_id: int, before: int | None) -> None:
    """Drag a slot in front of another, or to the end. Before any roll, that sets the marching order."""
    fight, slot = play.fight, _slot(play, slot_id)
    if before == slot_id:
        return
    fight.slots.remove(slot)
    fight.slots.insert(len(fight.slots) if before is None else fight.slots.index(_slot(play, before)), slot)
    if not fight.round and slot.initiative is None:
        marching = [who.id for who in play.scene.fighters if who.pc]
        play.scene.party = marching + [who for who in play.scene.party if who not in marching]


def _slot(world: World[S], slot_id: int) -> Slot:
    for slot in world.fight.slots:
        if slot.id == slot_id:
            return slot
    raise Refusal("That place in the order is gone.")
