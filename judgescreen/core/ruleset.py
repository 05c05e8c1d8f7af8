"""`Ruleset`: all that the tracker knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, Literal, NamedTuple

import msgspec
from msgspec import Struct

from judgescreen.core.bots import Bot, Tactics
from judgescreen.core.combatant import Combatant, Condition, S
from judgescreen.core.forms import Procedure
from judgescreen.core.hooks import Hooks
from judgescreen.core.library import HouseRule
from judgescreen.core.play import Modifier, Play, Stage
from judgescreen.dice import Dice
from judgescreen.errors import Refusal


class Vitals(NamedTuple):
    """Health as a bar. `text` is in the game's own terms: `7 / 15`, `d8`."""

    current: int
    maximum: int
    text: str

    @property
    def at_best(self) -> str:
        """The maximum as the game writes it: `9`, `d8`."""
        return self.text.rpartition("/")[2].strip()

    @property
    def share(self) -> float:
        return min(max(self.current / self.maximum, 0.0), 1.0) if self.maximum > 0 else 0.0


class Initiative(NamedTuple):
    dice: Dice
    modifiers: Sequence[Modifier]


class Pip(NamedTuple):
    """An action to spend this turn. It is spent while its key is in the combatant's `Seat.spent`."""

    key: str
    label: str


@dataclass(frozen=True)
class Column(Generic[S]):
    """A column of the roster. `write` overtypes it, with no side effects, or raises a `Refusal`."""

    title: str
    read: Callable[[Combatant[S]], str]
    write: Callable[[Combatant[S], str], None] | None = None


class ConditionKind(Struct, frozen=True, kw_only=True):
    """A condition that the game defines. A game subclasses this with the numbers that its rules read."""

    key: str
    name: str
    effect: str
    words: tuple[str, ...] = ()
    danger: bool = False
    damage: str = ""
    dc: int = 0
    """Of the save that ends it."""
    asks: tuple[Literal["damage", "penalty", "defence_loss", "dc"], ...] = ()
    """The figures that the Judge may give. `dc` goes to `Condition.numbers`."""
    stacking: Literal["longer", "adds", "separate"] = "longer"
    """What a second dose does: the longer one stays, rounds add up, or both stand."""

    def condition(self) -> Condition:
        return Condition(
            key=self.key,
            name=self.name,
            effect=self.effect,
            danger=self.danger,
            damage=self.damage,
            numbers={"dc": self.dc} if self.dc else {},
        )

    @property
    def in_full(self) -> str:
        return self.condition().in_full


class Upkeep(Generic[S]):
    """What the tracker tells a game, and the hazards, as time goes by. Each is told exactly once."""

    def fight_starts(self, play: Play[S]) -> None:
        """Round 1 is about to begin."""

    def turn_starts(self, play: Play[S], who: Combatant[S]) -> None:
        """For those with a condition, even if they are down or surprised; never for those who are out."""

    def round_ends(self, play: Play[S]) -> None:
        """Before the clocks tick."""

    def condition_added(self, play: Play[S], who: Combatant[S], condition: Condition) -> None:
        """It is already on them."""

    def condition_ends(self, play: Play[S], who: Combatant[S], condition: Condition, expired: bool) -> None:
        """It is already off them: it ran out, or else it was taken off."""

    def may_end_fight(self, play: Play[S]) -> bool:
        """Settle any running clock with the Judge. False means that they would rather play on."""
        return True

    def fight_ends(self, play: Play[S]) -> None:
        """The foes are still there, and the clock has not been rounded up yet."""

    def time_passed(self, play: Play[S], seconds: int) -> None:
        """Outside the rounds of a fight, after timed conditions have expired."""


class Ruleset(Upkeep[S], ABC):
    key: str
    title: str
    sheet_type: type[S]
    round_seconds: int
    health_name: str
    """What the number in "Grub 7" means: "hit points"."""
    conditions: Mapping[str, ConditionKind]
    procedures: Sequence[Procedure[S]]
    columns: Sequence[Column[S]]
    hooks: Hooks[S]
    house_rules: Sequence[HouseRule] = ()
    damage_kinds: Sequence[str] = ()
    """Words that may follow the number after D, such as "subdual". Without one, damage is ordinary."""

    mob_size = 0
    """How many level-0 characters a player starts with, in a game that has `roll_mob`."""

    # The sheet

    @abstractmethod
    def new_sheet(self, health: int | None, pc: bool) -> S:
        """A sheet from one number, or from none."""

    @abstractmethod
    def check_sheet(self, sheet: S) -> None:
        """Raise a `Refusal` that names any field that the rules could not work with."""

    def roll_mob(self, play: Play[S], players: Sequence[str], each: int, dice: Random) -> list[Combatant[S]]:
        """So many level-0 characters for each player, who are not in the campaign yet."""
        raise Refusal(f"{self.title} has no level-0 characters to roll up.")

    def copy_sheet(self, sheet: S) -> S:
        copy: S = msgspec.msgpack.decode(msgspec.msgpack.encode(sheet), type=self.sheet_type)
        return copy

    @abstractmethod
    def freshen(self, play: Play[S], sheet: S, health: int | None, roll: bool) -> None:
        """Make a copied sheet unhurt: with that health, or rolled if asked or if the sheet gives none."""

    @abstractmethod
    def vitals(self, sheet: S) -> Vitals: ...

    @abstractmethod
    def overtype_health(self, who: Combatant[S], text: str) -> None:
        """A correction, with no rescue, scar or death. Health above nothing puts the fallen back up."""

    @abstractmethod
    def defence(self, who: Combatant[S]) -> str:
        """`AC 13`, as things stand."""

    @abstractmethod
    def summary(self, who: Combatant[S]) -> str:
        """`Level 2 · AC 13 · Luck 11 · 30 ft`."""

    def badges(self, who: Combatant[S]) -> Sequence[str]:
        """A word or two each on what is amiss with their sheet. The players see their own characters'."""
        return ()

    def specials(self, who: Combatant[S]) -> str:
        """Special abilities, to keep in view on their turn and when they are the target."""
        return ""

    # The order

    @abstractmethod
    def initiative(self, stage: Stage[S], who: Combatant[S]) -> Initiative: ...

    def tie_break(self, who: Combatant[S]) -> tuple[float, ...]:
        """Higher goes first."""
        return ()

    def rerolls_initiative(self, stage: Stage[S]) -> bool:
        return False

    def pips(self, who: Combatant[S]) -> Sequence[Pip]:
        """Their actions, and last their move."""
        return ()

    def has_acted(self, stage: Stage[S], who: Combatant[S]) -> bool:
        """Whether they have used up this turn's actions, moving aside."""
        spent, pips = stage.fight.seats[who.id].spent, self.pips(who)
        return bool(spent) and all(pip.key in spent for pip in pips[:-1] or pips)

    def fight_seconds(self, rounds: int) -> int:
        """What a whole fight of that many rounds takes off the clock."""
        return rounds * self.round_seconds

    # Harm

    @abstractmethod
    def damage(self, play: Play[S], who: Combatant[S], amount: int, kind: str = "") -> None: ...

    @abstractmethod
    def heal(self, play: Play[S], who: Combatant[S], amount: int) -> None: ...

    @abstractmethod
    def revive(self, who: Combatant[S]) -> None:
        """ "Not dead after all": back up with the least health, and no price paid."""

    # Luck, for a game that has it

    def luck(self, who: Combatant[S]) -> int | None:
        """The points that they could burn."""
        return None

    def aids_with_luck(self, who: Combatant[S]) -> bool:
        return False

    def burn_luck(self, play: Play[S], who: Combatant[S], points: int) -> int:
        """Spend the points, and return what they add to the roll."""
        raise Refusal(f"{self.title} has no Luck to burn.")

    # Looking things up

    def row_of(self, table: str, who: Combatant[S]) -> int | None:
        """The row of a reference table that applies to them, if one does."""
        return None

    def checks_in(self, text: str) -> Sequence[tuple[str, str, dict[str, str | int]]]:
        """Checks that a note calls for, as (words, procedure, picks): "DC 12 Will" becomes a button."""
        return ()

    def bot(self, tactics: Tactics) -> Bot[S]:
        """What takes everyone's turns in a forecast."""
        return Bot(tactics)

    def stage_demo(self, play: Play[S]) -> None:
        """Fill a new campaign, in which the app rolls for everyone, and play it into the thick of things."""

    @property
    def attack(self) -> Procedure[S]:
        return next(procedure for procedure in self.procedures if procedure.place == "attack")
