"""Taking turns with no Judge: how a forecast's combatants choose. What they then do is the real rules'."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, Literal

from msgspec import Struct

from judgescreen.core.engine.play import Play, World
from judgescreen.core.model.combatant import Combatant, S


class Tactics(Struct, frozen=True):
    party_focuses: bool = False
    """On whoever is closest to falling; otherwise each attack goes to a random opponent."""
    foes_focus: bool = False
    luck: bool = False
    """Characters burn a little Luck to turn a near miss or a failed save."""
    rescues: Literal["healers", "always", "never"] = "healers"
    """Who saves someone who is bleeding out: whoever has a healing power with a use left, any friend, or nobody."""
    retreats: bool = False
    morale: bool = True
    area_share: int = 50
    """The percentage of the other side that an area power catches, unless it says that it catches all."""


TargetPicker = Callable[[Combatant[S]], Combatant[S] | None]
"""Gives an attacker their next target, or nobody if no opponent stands."""


_DICE = re.compile(
    r"(?<![a-z])d[0-9%]|\b(dc|difficulty)(?![a-z])|\b(check|save|roll)s? (against|or|vs)\b|[+−-][0-9]+ \w+ check",
    re.I,
)


def speaks_of_dice(text: str) -> bool:
    """Whether it names dice, a DC, or a roll that must be made."""
    return bool(_DICE.search(text))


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
        """Those who have been down in the present play, and may be up again."""

    @abstractmethod
    def take_turn(self, play: Play[S], who: Combatant[S], aim: TargetPicker[S]) -> None:
        """Act through `Procedure.take`, as the form does."""

    def flee(self, play: Play[S], who: Combatant[S]) -> bool:
        """Spend their turn leaving the fight, and say whether they could try."""
        if play.rules.can_act(who):
            who.state = "fled"
        return who.state == "fled"

    def see_to_reminders(self, play: Play[S]) -> None:
        play.scene.reminders.clear()

    def dies_if_left(self, who: Combatant[S]) -> bool:
        """Whether being down on the losing side is the end of them."""
        return any(condition.clock for condition in who.conditions)

    def in_danger(self, who: Combatant[S]) -> bool:
        """Whether the rounds must go on for them when the foes are beaten."""
        harmed = who.state == "up" and any(one.damage and one.duration.timed for one in who.conditions)
        return harmed or (who.state != "dead" and any(one.clock for one in who.conditions))

    def recover_bodies(self, play: Play[S]) -> None:
        """Called when the party holds the field."""

    def tend(self, play: Play[S], resting: bool) -> None:
        """Called between the rooms of an adventure."""

    def make_whole(self, play: Play[S], who: Combatant[S]) -> None:
        """As they would be after a long rest."""
        play.rules.freshen(play, who.sheet, None, False)
        who.state, who.conditions = "up", []

    def lacks_a_healer(self, party: Sequence[Combatant[S]]) -> bool:
        """Whether one of them could bleed out, and none has the means to stop it."""
        return False

    def is_level_zero(self, who: Combatant[S]) -> bool:
        return False

    def leaves_out_dice(self, world: World[S], who: Combatant[S]) -> bool:
        return any(map(speaks_of_dice, self.left_out(world, who)))

    def left_out(self, world: World[S], who: Combatant[S]) -> list[str]:
        """What they can do that is not simulated."""
        return world.rules.read_powers(who.sheet).left_to_judge()
