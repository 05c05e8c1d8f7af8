"""Copying from another campaign of the same game."""

from collections.abc import Sequence

from judgescreen.core.engine.play import Play
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Creature, Encounter
from judgescreen.core.model.library import Campaign
from judgescreen.core.prep import bestiary, encounters, party

Copyable = Combatant | Creature | Encounter


def on_offer(other: Campaign) -> list[Copyable]:
    return [*other.scene.characters, *other.library.encounters, *other.library.bestiary]


def copy_in(play: Play, things: Sequence[Copyable]) -> None:
    party.copy_in(play, [one for one in things if isinstance(one, Combatant)])
    bestiary.add(play, [one for one in things if isinstance(one, Creature)])
    encounters.add(play, [one for one in things if isinstance(one, Encounter)])
