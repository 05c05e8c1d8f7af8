"""What the hazards and the mass battle need to know of a game's characters.

They speak the Wasteland's language (difficulty steps, wounds, Fatigue), and each game translates.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Generic, NamedTuple

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Preview
from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.scene import Reminder, Tone
from judgescreen.core.model.traps import Trap, WrittenTrap
from judgescreen.dice import Dice

ATHLETICS, PERCEPTION, LOCKPICKING = "Athletics", "Perception", "Lockpicking"
PHYSICAL, BIOLOGICAL, STAMINA, DISCIPLINE = RESISTANCES = ("Physical", "Biological", "Stamina", "Discipline")
BATTLE_SKILLS = (
    "Melee",
    "Ranged",
    "Leadership",
    "Intimidation",
    ATHLETICS,
    "Stealth",
    PERCEPTION,
    "Survival",
    "Medicine",
    "Tech",
)


class Outcome(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

    @property
    def passed(self) -> bool:
        return self >= Outcome.SUCCESS

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def tone(self) -> Tone:
        return "good" if self.passed else "bad"


class SkillCheck(NamedTuple):
    """A skill or a Resistance, by name. The Judge may name a skill that the game has never heard of."""

    skill: str
    step: int = 0
    """0 (Easy) to 5 (Impossible)."""
    modifiers: Sequence[Modifier] = ()
    purpose: str = ""
    """Words that name nobody: "to land safely"."""
    dc: int = 0
    """In place of the step, in a game that has DCs."""

    @property
    def label(self) -> str:
        name = f"Resistance ({self.skill})" if self.skill in RESISTANCES else self.skill
        return f"{name} {self.purpose}".strip()


class CheckOdds(NamedTuple):
    """A roll before it is made: `d10 + d6 + 1`, `needs 12`, where its bonuses come from, and its chances."""

    roll: str
    aim: str
    sources: str
    chances: Sequence[float]
    """One for each `Outcome`, worst first."""

    @property
    def success(self) -> float:
        return self.chances[Outcome.SUCCESS] + self.chances[Outcome.CRITICAL_SUCCESS]


def outcome_chances(outcomes: Iterable[tuple[Outcome, float]]) -> list[float]:
    chances = [0.0] * len(Outcome)
    for outcome, chance in outcomes:
        chances[outcome] += chance
    return chances


def pass_or_fail(chance: float) -> list[float]:
    return [0.0, 1 - chance, chance, 0.0]


def preview_of(
    odds: Sequence[tuple[Combatant[S], CheckOdds]],
    title: str,
    chance_of: str,
    stakes: str = "",
    warning: str = "",
) -> Preview:
    """One person's roll in full, or a row each for several."""
    if len(odds) != 1:
        rows = [(who.label, f"{one.roll}, {one.aim}", one.success) for who, one in odds]
        return Preview(title, sources=stakes, chance_of=chance_of, warning=warning, rows=rows)
    one = odds[0][1]
    criticals = (Outcome.CRITICAL_SUCCESS, Outcome.CRITICAL_FAILURE)
    return Preview(
        one.roll,
        f"{title}, {one.aim}",
        " · ".join(filter(None, (one.sources, stakes))),
        one.success,
        chance_of,
        " · ".join(f"{one.chances[each]:.0%} {each.words}" for each in criticals if one.chances[each]),
        warning,
    )


class HazardAdapter(ABC, Generic[S]):
    """Whatever rolls here also writes the roll's line in the log."""

    own_falling = False
    """The game has a rule for falls and a procedure for it, and `fall` is all that happens in one."""
    own_drowning = ""
    """The key of the game's condition for being out of air, if it has a rule for that."""
    battle_skills: Sequence[str] = BATTLE_SKILLS
    health_check_name: str
    """What is rolled after a lost round of battle, and what failing costs."""
    health_cost = Dice(bonus=1)
    """The points of `health_ladder` that one failure takes."""

    # Checks

    @abstractmethod
    def name_check(self, check: SkillCheck) -> str:
        """What the game rolls for it: `Moderate Physical`, `Reflex save`."""

    def name_demand(self, check: SkillCheck) -> str:
        """The check's name, with its difficulty if the name does not hold it."""
        return self.name_check(check)

    @abstractmethod
    def check_odds(self, world: World[S], who: Combatant[S], check: SkillCheck) -> CheckOdds: ...

    @abstractmethod
    def check(self, play: Play[S], who: Combatant[S], check: SkillCheck) -> Outcome: ...

    def fear_rating(self, who: Combatant[S]) -> int | None:
        """How frightening their sheet says they are: a training level from 0 (Untrained) to 4 (Master)."""
        return None

    def frightens(self, who: Combatant[S]) -> bool:
        """Whether the mere sight of them calls for a check."""
        return self.fear_rating(who) is not None

    def fear_odds(
        self, world: World[S], who: Combatant[S], rating: int, source: Combatant[S] | None
    ) -> CheckOdds:
        return self.check_odds(world, who, SkillCheck(DISCIPLINE, rating, purpose="against fear"))

    def fear_check(
        self, play: Play[S], who: Combatant[S], rating: int, source: Combatant[S] | None
    ) -> Outcome:
        return self.check(play, who, SkillCheck(DISCIPLINE, rating, purpose="against fear"))

    # Harm

    @abstractmethod
    def name_wounds(self, wounds: int) -> str:
        """What `wound` comes to: `2 wounds`, `2d6 damage`."""

    @abstractmethod
    def trap_odds(self, world: World[S], who: Combatant[S], bonus: int) -> CheckOdds:
        """A trap's attack on them. Success is a hit."""

    @abstractmethod
    def trap_attack(self, play: Play[S], who: Combatant[S], bonus: int, wounds: int, trap: str) -> bool:
        """Roll the attack and deal its wounds, with whatever protects against attacks. True on a hit."""

    @abstractmethod
    def wound(self, play: Play[S], who: Combatant[S], wounds: int, cause: str) -> None:
        """That many Wasteland wounds, in the game's own coin."""

    def fall(self, play: Play[S], who: Combatant[S], feet: int) -> None:
        """Deal the harm of hitting the ground."""
        self.wound(play, who, feet // 10, "Fall")

    def read_trap(self, trap: Trap) -> WrittenTrap | None:
        """The trap as a sentence, in a game whose traps are written so."""
        return None

    def spring_trap(self, play: Play[S], trap: Trap, victims: Sequence[Combatant[S]]) -> None:
        """Apply a written trap. In a game that reads none, the sentence is the Judge's to apply."""
        play.remind(Reminder(title=trap.name, text=trap.text))

    def preview_trap(self, world: World[S], trap: Trap, victims: Sequence[Combatant[S]]) -> Preview:
        return Preview(trap.name, "is yours to rule on", trap.text)

    # Water

    @abstractmethod
    def endurance_bonus(self, who: Combatant[S]) -> int: ...

    @abstractmethod
    def swimming_armor(self, who: Combatant[S]) -> str:
        """`none`, `partial` or `full`."""

    @abstractmethod
    def speed(self, who: Combatant[S]) -> int:
        """Feet per move, as their conditions leave it."""

    def drown(self, play: Play[S], who: Combatant[S]) -> None:
        """One round of `own_drowning`, outside a fight. In one, the game's own upkeep sees to it."""

    # Mass battle

    @abstractmethod
    def survival_rating(self, sheet: S) -> int:
        """The sheet's Survival Rating. It may be a bestiary sheet, whose health is still to roll."""

    @abstractmethod
    def health_odds(self, world: World[S], who: Combatant[S]) -> CheckOdds:
        """One Health check. Success is losing nothing."""

    @abstractmethod
    def health_check(self, play: Play[S], who: Combatant[S]) -> bool:
        """Roll one, and no more than that. True if it is passed."""

    @abstractmethod
    def lose_health(self, play: Play[S], who: Combatant[S]) -> None:
        """The price of one failed Health check. At worst it leaves them `down`, and stable."""

    @abstractmethod
    def health_ladder(self, who: Combatant[S]) -> Sequence[Combatant[S]]:
        """For the odds: themselves, and then as they would roll with each further point lost, while they stand."""

    @abstractmethod
    def add_fatigue(self, play: Play[S], who: Combatant[S]) -> None: ...
