"""The Shatterlands sheet, for characters and monsters alike. Everything but hit points is optional.

Saves, initiative and a typed AC are totals as written for the *maximum* ability scores; the rules shift them
when a current score's modifier differs.
"""

from functools import lru_cache
from typing import Literal

from msgspec import Struct, field

from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.powers import PowerState

ABILITIES = ("strength", "agility", "stamina", "personality", "intelligence", "luck")
PHYSICAL = ABILITIES[:3]
SAVE_NAMES = {"fort": "Fortitude", "ref": "Reflex", "will": "Willpower"}
SAVES = {"fort": "stamina", "ref": "agility", "will": "personality"}

Nature = Literal["humanoid", "creature", "artificial"]
ArmorCategory = Literal["none", "light", "medium", "heavy", "powered"]
WeaponKind = Literal["melee", "missile", "firearm", "shotgun", "thrown", "grenade"]


@lru_cache(maxsize=128)
def modifier_for(score: int) -> int:
    for highest, modifier in ((3, -3), (5, -2), (8, -1), (12, 0), (15, 1), (17, 2)):
        if score <= highest:
            return modifier
    return 3


class Score(Struct):
    current: int
    maximum: int


class Weapon(Struct, kw_only=True):
    name: str
    kind: WeaponKind = "melee"
    damage: str = "1d6"
    """Dice; empty for an attack that only has a rider."""
    damage_kind: str = ""
    """Such as `fire` or `silver, edged`. Left empty, it is guessed from the name."""
    bonus: int = 0
    totals: bool = False
    """`bonus` and `damage` already hold the attack bonus and ability modifier, as in a stat line."""
    bonus_die: str = ""
    """Rolled with the attack and added to it."""
    bonus_die_damage: bool = False
    """The bonus die's face is added to the damage too, as a deed die's is."""
    two_handed: bool = False
    subdual: bool = False
    """It can deal subdual damage."""
    normal_range: int = 0
    max_range: int = 0
    automatic: bool = False
    """It has burst and full-auto modes."""
    burst_damage: str = ""
    auto_damage: str = ""
    rider: str = ""
    """What else a hit does, in words: "DC 12 Fort or poisoned"."""
    state: Literal["ready", "dropped", "jammed", "broken"] = "ready"
    fire_mode: Literal["single", "burst", "auto"] = "single"

    @property
    def ability(self) -> str:
        return "strength" if self.kind == "melee" else "agility"


class Program(Struct, kw_only=True):
    """A Bio-Glyph program."""

    name: str
    level: int = 1
    prime_ai: str = ""
    """Empty for open source."""
    actions: int = 1
    table: str = ""
    """The key or the name of the Judge's result chart. Left empty, it is the table named as the program is."""
    lost: bool = False


class Sheet(Struct, kw_only=True):
    hp: int = 0
    max_hp: int = 0
    """0 on a bestiary sheet whose hit points are to be rolled."""
    level: int | None = None
    """Characters have a level; monsters have Hit Dice instead."""
    hit_dice: str = ""
    """`2d8+1`, or a fraction of a die: `1/2d6`."""
    character_class: str = ""
    nature: Nature = "humanoid"
    abilities: dict[str, Score] = field(default_factory=dict)
    armor: str = ""
    armor_bonus: int = 0
    armor_category: ArmorCategory = "none"
    shield_bonus: int = 0
    typed_ac: int | None = None
    """In place of 10 + armor + shield + Agility."""
    saves: dict[str, int] = field(default_factory=dict)
    speed: int = 30
    speed_note: str = ""
    encumbrance: int = 0
    """Feet of speed lost to the load."""
    typed_initiative: int | None = None
    """In place of Agility + `initiative_bonus`."""
    initiative_bonus: int = 0
    initiative_die: str = ""
    """A bonus die."""
    attack_bonus: int = 0
    action_dice: list[str] = field(default_factory=lambda: ["d20"])
    """One die each, perhaps with a bonus: `d20+5`."""
    crit_table: str = ""
    """`I` to `V`, `A` or `BC`; empty for the default by level or by Hit Dice and nature."""
    crit_die: str = ""
    threat: int = 20
    fumble_die: str = ""
    weapons: list[Weapon] = field(default_factory=list)
    in_hand: int = 0
    """The index of the weapon in hand."""
    special: str = ""
    powers: PowerState = field(default_factory=PowerState)
    alignment: str = ""
    bleeds_out: bool = False
    """An NPC who bleeds out like a character."""
    fearless: bool = False
    harmless: bool = False
    """It has no attack at all, where a sheet with no weapons may only be unfinished."""
    master: str = ""
    """For a minion, the name of the character whom it serves."""
    luck_die: str = ""
    luck_aids_others: bool = False
    luck_per_night: int = 0
    scars: list[str] = field(default_factory=list)
    experience: int = 0
    caster_level: int | None = None
    bonds: list[str] = field(default_factory=list)
    programs: list[Program] = field(default_factory=list)
    max_programs: int = 0
    max_program_level: int = 0
    coilburn: bool = False
    died_at: int | None = None
    """The game clock at their death."""
    body_checked: bool = False
    half_healed: bool = False
    """Half a hit point that an infected wound has carried over."""
    breath_lost: int = 0
    """Stamina lost to drowning, which comes back by itself."""
    days_thirsty: int = 0
    days_hungry: int = 0
    met_danger: bool = False
    """A minion who has had this adventure's first morale check."""

    def score(self, ability: str) -> int | None:
        score = self.abilities.get(ability)
        return score.current if score else None

    def modifier(self, ability: str) -> int:
        score = self.abilities.get(ability)
        return modifier_for(score.current) if score else 0

    def shift(self, ability: str) -> int:
        """How far a loss has moved this modifier from the one that written totals hold."""
        score = self.abilities.get(ability)
        if score is None or score.current == score.maximum:
            return 0
        return modifier_for(score.current) - modifier_for(score.maximum)

    @property
    def weapon(self) -> Weapon | None:
        """The one in hand."""
        return self.weapons[self.in_hand] if 0 <= self.in_hand < len(self.weapons) else None

    @property
    def both_hands_full(self) -> bool:
        weapon = self.weapon
        return weapon is not None and weapon.two_handed and weapon.state != "dropped"

    @property
    def rank(self) -> float:
        """Level, or the number of Hit Dice."""
        if self.level is not None:
            return self.level
        return hit_dice_count(self.hit_dice)


@lru_cache(maxsize=256)
def hit_dice_count(hit_dice: str) -> float:
    """2 for `2d8+1`, 0.5 for `1/2d6`, and 1 where none are given."""
    top, _, bottom = hit_dice.lower().partition("d")[0].strip().partition("/")
    return int(top or 1) / int(bottom or 1)


Fighter = Combatant[Sheet]
