"""An attack before it is rolled: a combat skill check against Defense."""

from dataclasses import dataclass

from judgescreen.core.forms import Setup
from judgescreen.core.hooks import Check
from judgescreen.core.play import Modifier
from judgescreen.dice import Dice, chance_at_least
from judgescreen.games.wasteland.checks import roll_of, with_bonus
from judgescreen.games.wasteland.sheet import Fighter, Sheet, Weapon

UNARMED = Weapon(name="Unarmed")


@dataclass(slots=True)
class Plan:
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    dice: Dice
    modifiers: list[Modifier]
    defense: int

    @property
    def chance(self) -> float:
        return chance_at_least(with_bonus(self.dice, self.modifiers), self.defense)

    @property
    def through(self) -> int:
        """The wounds that a hit gets past the armor."""
        return max(self.weapon.wounds - self.target.sheet.protection, 0)


def defense(who: Fighter) -> int:
    return who.sheet.defense - sum(condition.defence_loss for condition in who.conditions)


def weapons_of(who: Fighter) -> list[Weapon]:
    return [*who.sheet.weapons, UNARMED]


def plan_attack(setup: Setup[Sheet], target: Fighter) -> Plan:
    """It reads the attack form's picks, and takes the usual case for any that are left out."""
    weapon = weapons_of(setup.actor)[int(setup.text("weapon") or 0)]
    bonuses = (Modifier(weapon.bonus, weapon.name), Modifier(setup.number("modifier"), "Judge"))
    dice, modifiers = roll_of(setup.actor, Check(weapon.skill, int(setup.text("difficulty") or 0), bonuses))
    return Plan(setup.actor, target, weapon, dice, modifiers, defense(target))
