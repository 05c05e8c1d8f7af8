"""`Game`: a ruleset with all that it offers the window, the hazards and the forecast."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import cast

from judgescreen.core.engine.bot import Bot, Tactics
from judgescreen.core.engine.hazard_adapter import HazardAdapter
from judgescreen.core.engine.play import Play, Ruleset, World
from judgescreen.core.engine.procedure import Procedure
from judgescreen.core.model.combatant import S
from judgescreen.core.model.library import HouseRule


class Game(Ruleset[S]):
    procedures: Sequence[Procedure[S]]
    hazard_adapter: HazardAdapter[S]
    house_rules: Sequence[HouseRule] = ()

    @abstractmethod
    def bot(self, tactics: Tactics) -> Bot[S]:
        """What takes everyone's turns in a forecast."""

    def set_up_demo(self, play: Play[S]) -> None:
        """Fill a new campaign, in which the app rolls for everyone, and play it into the thick of things."""

    @property
    def attack(self) -> Procedure[S]:
        return next(procedure for procedure in self.procedures if procedure.place == "attack")

    def checks_in(self, text: str) -> Sequence[tuple[str, str, dict[str, str | int]]]:
        """Checks that a note calls for, as (words, procedure, picks): "DC 12 Will" becomes a button."""
        return ()


def game_of(world: World[S]) -> Game[S]:
    """Procedures, adapters and bots are written in terms of `Play`, so `Play` knows its rules only as a `Ruleset`."""
    return cast(Game[S], world.rules)


def adapter_of(world: World[S]) -> HazardAdapter[S]:
    return game_of(world).hazard_adapter
