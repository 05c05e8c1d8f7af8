"""The Wasteland sheet, for characters and creatures alike. A Health die is all that it needs."""

from typing import Literal, get_args

from msgspec import Struct, field

from judgescreen.core.engine.hazard_adapter import BATTLE_SKILLS, LOCKPICKING, RESISTANCES
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.powers import PowerState
from judgescreen.games.wasteland.rule_tables import TRAINING, Training

LADDER = (0, 1, 2, 4, 6, 8, 10, 12)
"""The faces of a Health, Cybernetic or Armor die, from empty up."""
COMBAT_SKILLS = ("Melee", "Ranged", "Power")
ABILITIES = ("Agility", "Endurance")
SKILLS = tuple(dict.fromkeys((*COMBAT_SKILLS, *BATTLE_SKILLS, LOCKPICKING)))
TRAINABLE = (*SKILLS, *ABILITIES, *RESISTANCES)
MAX_WOUNDS = 100

TrainingName = Literal["untrained", "apprentice", "professional", "expert", "master"]
TRAINING_NAMES: tuple[TrainingName, ...] = get_args(TrainingName)


class Pool(Struct):
    """A die that wears down. Both figures are faces; 0 is empty."""

    current: int = 0
    maximum: int = 0

    @property
    def steps_lost(self) -> int:
        return LADDER.index(self.maximum) - LADDER.index(self.current)

    def step(self, steps: int) -> None:
        self.current = LADDER[min(max(LADDER.index(self.current) + steps, 0), LADDER.index(self.maximum))]

    def __str__(self) -> str:
        return f"d{self.current}" if self.current else "empty"


class Weapon(Struct, kw_only=True):
    name: str
    skill: Literal["Melee", "Ranged", "Power"] = "Melee"
    wounds: int = 1
    bonus: int = 0
    rider: str = ""
    """What else a hit does, in words: "Hard Biological or poisoned"."""


class Sheet(Struct, kw_only=True):
    health: Pool = field(default_factory=lambda: Pool(8, 8))
    cybernetic: Pool = field(default_factory=Pool)
    armor: Pool = field(default_factory=Pool)
    armor_rating: int = 0
    """When whole. Each step that the Armor die has lost takes 1 off."""
    armor_cover: Literal["none", "partial", "full"] = "none"
    defense: int = 12
    grit: int = 4
    """The faces of the Grit die: 6 for characters."""
    training: dict[str, TrainingName] = field(default_factory=dict)
    """Skills, abilities and Resistances by name. Whatever is left out is untrained."""
    weapons: list[Weapon] = field(default_factory=list)
    fatigue: int = 0
    wound_penalty: int = 0
    """Taken off every check. Positive is bad."""
    typed_initiative: int | None = None
    """In place of an Agility check each round."""
    humanoid: bool = True
    """Humanoids frighten with their Intimidation."""
    fear_rating: TrainingName | None = None
    speed: int = 30
    special: str = ""
    powers: PowerState = field(default_factory=PowerState)

    def trained(self, skill: str) -> Training:
        return TRAINING[self.training.get(skill, "untrained")]

    @property
    def protection(self) -> int:
        """The Armor Rating as it stands."""
        return max(self.armor_rating - self.armor.steps_lost, 0)

    @property
    def survival_rating(self) -> int:
        melee, ranged, power = (self.trained(skill).bonus for skill in COMBAT_SKILLS)
        return self.health.current + self.cybernetic.current + (melee + max(ranged, power) + 1) // 2


def die_for(number: int) -> int:
    """The smallest die with at least that many faces, d12 at most."""
    return next((faces for faces in LADDER[1:] if faces >= number), LADDER[-1])


Fighter = Combatant[Sheet]
