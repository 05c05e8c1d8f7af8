"""The Scarterra sheet, for characters and creatures alike. Every field has a default."""

from typing import Literal

from msgspec import Struct, convert, field

from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.powers import PowerState
from judgescreen.games.scarterra.rule_tables import EXPENDABLE_TRACK, HERO_TRACK, SHIELD_TRACK

ATTRIBUTES = (
    *("Strength", "Dexterity", "Stamina"),
    *("Charisma", "Manipulation", "Appearance"),
    *("Perception", "Intelligence", "Wits"),
)
WILLPOWER = "Willpower"
ABILITIES = (
    *("Melee", "Brawl", "Archery", "Dodge", "Athletics", "Alertness", "Stealth"),
    *("Crafts", "Intimidation", "Larceny", "Leadership", "Medicine", "Survival"),
)
MAX_DOTS = 10
MAX_LEVELS = 99
MAX_RATING = 30
USELESS, DESTROYED = (SHIELD_TRACK.index(state) + 1 for state in ("Useless", "Destroyed"))

Armor = Literal["none", "light", "medium", "heavy", "plate"]
Harm = Literal["bashing", "lethal", "aggravated"]
HARMS: tuple[Harm, ...] = ("bashing", "lethal", "aggravated")
"""Lightest first."""

_UNWRITTEN = dict.fromkeys(ATTRIBUTES, 2) | {WILLPOWER: 4}
_WIELDED_WITH = {"melee": "Melee", "natural": "Brawl", "ranged": "Archery", "thrown": "Athletics"}


class Weapon(Struct, kw_only=True):
    name: str
    kind: Literal["melee", "natural", "ranged", "thrown"] = "melee"
    soft: int = 4
    hard: int = 3
    adds_strength: bool = False
    """Otherwise the two ratings are all of its base damage."""
    edge: Literal["piercing", "slashing", "bludgeoning"] = "slashing"
    harm: Harm = "lethal"
    bonus_dice: int = 0
    light: bool = False
    dagger: bool = False
    reach: bool = False
    shield_breaker: bool = False
    state: Literal["ready", "dropped", "broken"] = "ready"
    rider: str = ""
    """What else a wound from it does, in words."""

    @property
    def ranged(self) -> bool:
        return self.kind == "ranged" or self.kind == "thrown"

    @property
    def ability(self) -> str:
        return _WIELDED_WITH[self.kind]


UNARMED = Weapon(
    name="Unarmed",
    kind="natural",
    soft=0,
    hard=0,
    adds_strength=True,
    edge="bludgeoning",
    harm="bashing",
    light=True,
)
SHIELD_BASH = Weapon(
    name="Shield bash", soft=1, hard=1, adds_strength=True, edge="bludgeoning", harm="bashing"
)


class Shield(Struct, kw_only=True):
    name: str = "Shield"
    passive: int = 1
    parry: int = 2
    soak: int = 2
    damage: int = 0
    dropped: bool = False

    @property
    def state(self) -> str:
        return SHIELD_TRACK[max(self.damage - 1, 0)]

    @property
    def held(self) -> bool:
        """There is something on their arm to sunder."""
        return not self.dropped and self.damage < DESTROYED

    @property
    def usable(self) -> bool:
        return not self.dropped and self.damage < USELESS

    def worth(self, value: int) -> int:
        """A passive defence or parry value, as the shield's damage leaves it."""
        if not self.usable:
            return 0
        return (value + 1) // 2 if self.state == "Damaged" else value


class Sheet(Struct, kw_only=True):
    traits: dict[str, int] = field(default_factory=dict)
    """Dots by name. Left out, an attribute is 2, Willpower 4 and an ability 0."""
    expendable: bool = False
    extra_levels: int = 0
    """OK boxes added to the front of the health track, or boxes taken from it."""
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0
    armor: Armor = "none"
    hard_target: bool = False
    """Metal armor, a shell or the like: weapons use their hard rating."""
    stamina_soaks: Harm = "bashing"
    """The worst that Stamina soaks with no help."""
    extra_soak: int = 0
    """Dice from magic or hide, against all damage."""
    shield: Shield | None = None
    weapons: list[Weapon] = field(default_factory=list)
    in_hand: int = 0
    ambidextrous: bool = False
    size: Literal["tiny", "small", "human", "large", "huge", "colossal"] = "human"
    typed_initiative: int | None = None
    fatigue: int = 0
    fear_rating: int | None = None
    """From 0 to 4, for the Wasteland's fear."""
    speed: int = 30
    special: str = ""
    powers: PowerState = field(default_factory=PowerState)

    def dots(self, trait: str) -> int:
        return self.traits.get(trait, _UNWRITTEN.get(trait, 0))

    @property
    def _usual_track(self) -> tuple[int, ...]:
        return EXPENDABLE_TRACK if self.expendable else HERO_TRACK

    @property
    def track(self) -> tuple[int, ...]:
        """The dice lost at each level short of Incapacitated."""
        return (0,) * self.extra_levels + self._usual_track[max(-self.extra_levels, 0) :]

    @property
    def levels(self) -> int:
        return len(self._usual_track) + 1 + self.extra_levels

    def resize(self, levels: int) -> None:
        self.extra_levels = levels - len(self._usual_track) - 1
        self.spill()

    @property
    def damage(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def levels_left(self) -> int:
        return self.levels - self.bashing - self.lethal - self.aggravated

    @property
    def wound_penalty(self) -> int:
        """Dice lost. Whoever is kept going on a full track has the worst penalty."""
        if not (self.bashing or self.lethal or self.aggravated):
            return 0
        track, left = self._usual_track, self.levels_left
        return track[-1] if left < 1 else track[-left] if left < len(track) else track[0]

    def mark(self, harm: Harm, levels: int) -> None:
        setattr(self, harm, getattr(self, harm) + levels)
        self.spill()

    def spill(self) -> None:
        """What does not fit falls off the end of the track, where the lightest damage is."""
        self.mend(max(-self.levels_left, 0))

    def mend(self, levels: int) -> None:
        """The lightest damage first."""
        for harm in HARMS:
            mended = min(levels, getattr(self, harm))
            setattr(self, harm, getattr(self, harm) - mended)
            levels -= mended

    @property
    def wielded(self) -> Weapon:
        """The weapon in hand; failing that, the first that is ready."""
        for weapon in (*self.weapons[self.in_hand : self.in_hand + 1], *self.weapons):
            if weapon.state == "ready":
                return weapon
        return UNARMED

    @property
    def raised_shield(self) -> Shield | None:
        return self.shield if self.shield and self.shield.usable else None

    def wear(self, armor: str) -> None:
        """Medium armor and up is taken to be metal, until the Judge says otherwise."""
        self.armor = convert(armor, Armor)
        self.hard_target = armor not in ("none", "light")

    def base_damage(self, weapon: Weapon, hard: bool) -> int:
        rating = weapon.hard if hard else weapon.soft
        return max(rating + (self.dots("Strength") if weapon.adds_strength else 0), 0)


Fighter = Combatant[Sheet]
