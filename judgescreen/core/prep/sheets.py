"""Changing the sheet, or the identity, of someone in play or of a creature in the bestiary."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight import roster
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.combatant import Combatant, Face
from judgescreen.core.model.encounter import Creature
from judgescreen.core.prep import party
from judgescreen.errors import Refusal


class Subject(Struct, frozen=True):
    """Whose sheet is in the editor: someone in play, or a creature of the bestiary."""

    kind: Literal["combatant", "creature"]
    id: int


def find(world: World, subject: Subject | None) -> Combatant | Creature | None:
    if subject is None:
        return None
    if subject.kind == "combatant":
        return world.scene.people.get(subject.id)
    return next((creature for creature in world.library.bestiary if creature.id == subject.id), None)


def _replace_creature(play: Play, old: Creature, **changes: Any) -> None:
    bestiary = tuple(replace(one, **changes) if one is old else one for one in play.library.bestiary)
    play.library = replace(play.library, bestiary=bestiary)


def change_sheet(play: Play[Any], subject: Subject, change: Callable[[Any], None]) -> None:
    owner = _need(play, subject)
    sheet = play.rules.copy_sheet(owner.sheet)
    change(sheet)
    play.rules.check_sheet(sheet)
    if isinstance(owner, Creature):
        _replace_creature(play, owner, sheet=sheet)
        return
    before, owner.sheet = play.rules.vitals(owner.sheet).current, sheet
    play.rules.follow_health(owner, before)


def _need(world: World, subject: Subject) -> Combatant | Creature:
    owner = find(world, subject)
    if owner is None:
        raise Refusal("That sheet is no longer here.")
    return owner


def set_face(play: Play, subjects: Sequence[Subject], face: Face) -> None:
    for subject in subjects:
        _set_face(play, _need(play, subject), face)


def _set_face(play: Play, owner: Combatant | Creature, face: Face) -> None:
    """Others of their kind in the fight, who have looked like them so far, change with them."""
    if isinstance(owner, Creature):
        _replace_creature(play, owner, face=face)
        return
    kind = [
        who for who in play.scene.fighters if not who.pc and (who.name, who.face) == (owner.name, owner.face)
    ]
    for who in [owner] if owner.pc else [owner, *kind]:
        who.face = face


def unmask(play: Play, subject: Subject, unmasked: bool) -> None:
    play.scene.who(subject.id).unmasked = unmasked


def change_identity(play: Play, subject: Subject, change: Callable[[Combatant], None], in_prep: bool) -> None:
    """`change` is given a scratch copy, since some changes are more than setting a field.

    From Prep, a new player or an absence leaves a fight that is under way as it is.
    """
    owner = _need(play, subject)
    if isinstance(owner, Creature):
        new = replace(owner.as_combatant(), tags=list(owner.tags))
        change(new)
        _replace_creature(play, owner, name=clean_name(new.name), tags=tuple(new.tags), notes=new.notes)
        return
    new = replace(owner)
    change(new)
    owner.unmasked = owner.unmasked and new.alias == owner.alias
    owner.alias, owner.notes, owner.hidden = new.alias and clean_name(new.alias), new.notes, new.hidden
    owner.tags = new.tags
    roster.rename(play, owner, new.name)
    if (new.pc, new.side, new.player) != (owner.pc, owner.side, owner.player):
        owner.side = "party" if new.pc and not owner.pc else new.side
        roster.set_pc(play, owner, new.pc)
        (party.hand_to if in_prep else roster.set_player)(play, [owner.id], new.player)
    if new.absent != owner.absent:
        (party.set_absent if in_prep else roster.set_absent)(play, [owner.id], new.absent)
