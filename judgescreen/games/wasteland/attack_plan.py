"""An attack before it is rolled: a combat skill check against Defense."""

from msgspec import Struct

from judgescreen.core.engine.hazard_adapter import SkillCheck
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.engine.rolls import Modifier
from judgescreen.dice import Dice, chance_at_least
from judgescreen.games.wasteland.checks import roll_of, with_bonus
from judgescreen.games.wasteland.sheet import Fighter, Sheet, Weapon

UNARMED = Weapon(name="Unarmed")


class Plan(Struct):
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
    lost = sum(condition.defence_loss for condition in who.conditions) if who.conditions else 0
    return who.sheet.defense - lost


def weapons_of(who: Fighter) -> list[Weapon]:
    return [*who.sheet.weapons, UNARMED]


def plan_attack(form: FilledForm[Sheet], target: Fighter) -> Plan:
    """It reads the attack form's picks, and takes the usual case for any that are left out."""
    actor = form.actor
    weapon = weapons_of(actor)[int(form.text("weapon") or 0)]
    bonuses = (Modifier(weapon.bonus, weapon.name), Modifier(form.number("modifier"), "Judge"))
    dice, modifiers = roll_of(actor, SkillCheck(weapon.skill, int(form.text("difficulty") or 0), bonuses))
    return Plan(actor, target, weapon, dice, modifiers, defense(target))
