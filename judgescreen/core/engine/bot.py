"""Taking turns with no Judge: how a forecast's combatants choose. What they then do is the real rules'."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from judgescreen.core.engine.play import Play, World
from judgescreen.core.model.combatant import Combatant, S


class Tactics(Struct, frozen=True):
    party_focuses: bool = False
    """On whoever is closest to falling; otherwise each attack goes to a random opponent."""
    foes_focus: bool = False
    luck: bool = False
    """Characters burn a little Luck to turn a near miss or a failed save."""
    rescues: bool = True
    morale: bool = True
    area_share: int = 50
    """The percentage of the other side that an area power catches, unless it says that it catches all."""


TargetPicker = Callable[[Combatant[S]], Combatant[S] | None]
"""Gives an attacker their next target, or nobody if no opponent stands."""


class Bot(ABC, Generic[S]):
    """Chooses what everyone does. One bot plays all the fights of a forecast, and carries nothing between them."""

    uses: tuple[str, ...] = ()
    """Which of the tactics `luck`, `rescues`, `morale` and `areas` mean anything in this game."""
    mortal = False
    """Whether anyone dies by the rules alone. Where nobody does, "0% all lost" would pass for safety."""
    assumes = "Everyone can reach everyone, and attacks once a turn with their first weapon."

    def __init__(self, tactics: Tactics) -> None:
        self.tactics = tactics
        self.rescued: set[int] = set()
        """Those brought back in the present fight."""

    @abstractmethod
    def take_turn(self, play: Play[S], who: Combatant[S], aim: TargetPicker[S]) -> None:
        """Act through `Procedure.take`, as the form does."""

    def see_to_reminders(self, play: Play[S]) -> None:
        play.scene.reminders.clear()

    def dies_if_left(self, who: Combatant[S]) -> bool:
        """Whether being down on the losing side is the end of them."""
        return any(condition.clock for condition in who.conditions)

    def left_out(self, world: World[S], who: Combatant[S]) -> list[str]:
        """What they can do that is not simulated."""
        return world.rules.read_powers(who.sheet).left_to_judge()
