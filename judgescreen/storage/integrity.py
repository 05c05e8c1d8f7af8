"""What types cannot check of a campaign that may have been edited by hand."""

from collections.abc import Iterator

import msgspec

from judgescreen.core.model.adventure import LOOSE
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Creature
from judgescreen.core.model.library import Campaign
from judgescreen.core.model.scene import Fight, Scene
from judgescreen.errors import Refusal
from judgescreen.games import load_game


def check_integrity(campaign: Campaign) -> None:
    scene, rules = campaign.scene, load_game(campaign.game)
    for fault in _scene_faults(scene):
        raise Refusal(fault)
    library = campaign.library
    headings = {LOOSE, *(one.id for one in library.adventures)}
    for room in library.encounters:
        if room.adventure not in headings:
            raise Refusal(f"{room.name} belongs to adventure {room.adventure}, which is not there")
    groups = [group for encounter in library.encounters for group in encounter.groups]
    holders: list[Combatant | Creature] = [*scene.people.values(), *library.bestiary]
    holders += [survivor.who for survivor in library.survivors]
    for holder in holders + [group.creature for group in groups]:
        try:
            rules.check_sheet(holder.sheet)
        except Refusal as refusal:
            raise Refusal(f"on the sheet of {holder.name}: {refusal}") from None
    # Someone who added an entry by hand cannot be expected to know of the counter.
    ids = [holder.id for holder in holders] + [encounter.id for encounter in library.encounters]
    ids += [one.id for one in library.adventures] + [one.id for one in library.treasure]
    ids += [one.id for adventure in library.adventures for one in adventure.maps]
    ids += [slot.id for fight in (scene.fight, *scene.paused) for slot in fight.slots]
    scene.next_id = max(scene.next_id, max(ids, default=0) + 1)
    try:
        msgspec.msgpack.encode(scene)  # As undo will.
    except OverflowError:
        raise Refusal("a number in it is far too large") from None


def _scene_faults(scene: Scene) -> Iterator[str]:
    for key, who in scene.people.items():
        if key != who.id:
            yield f"{who.name} has id {who.id} but is filed under {key}"
    if sorted(scene.party) != sorted(who.id for who in scene.people.values() if who.pc):
        yield "the party does not list exactly the player characters"
    for fight in (scene.fight, *scene.paused):
        yield from _fight_faults(scene, fight)


def _fight_faults(scene: Scene, fight: Fight) -> Iterator[str]:
    members = [member for slot in fight.slots for member in slot.members]
    slots = {slot.id for slot in fight.slots}
    for member in members:
        if member not in scene.people:
            yield f"the turn order names combatant {member}, who is not among the people"
    if sorted(members) != sorted(fight.seats) or not all(slot.members for slot in fight.slots):
        yield "the turn order and the seats do not list the same combatants, once each"
    if fight.active not in (None, *slots) or not {fight.actor, fight.interrupted} <= {None, *members}:
        yield "the turn belongs to someone who is not in the fight"
    if any(slot not in slots for _, slot in fight.trail):
        yield "an earlier turn belongs to someone who is not in the fight"
    if fight.round < 0:
        yield f"the round is {fight.round}"
