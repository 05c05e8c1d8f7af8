"""Shatterlands characters in the Wasteland's hazards and mass battles."""

from collections.abc import Sequence

from msgspec.structs import replace

from judgescreen.core.engine import hazard_adapter
from judgescreen.core.engine.hazard_adapter import (
    CheckOdds,
    HazardAdapter,
    Outcome,
    SkillCheck,
    outcome_chances,
    pass_or_fail,
    preview_of,
)
from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import Preview
from judgescreen.core.engine.rolls import Modifier, Needed
from judgescreen.core.fight.conditions import inflict
from judgescreen.core.fight.joining import roll_call
from judgescreen.core.model.scene import Reminder
from judgescreen.core.model.traps import Trap, WrittenTrap
from judgescreen.core.model.words import plural
from judgescreen.dice import d, signed
from judgescreen.games.shatterlands import harm, rolls, stats
from judgescreen.games.shatterlands.effects import Cause, apply_effects
from judgescreen.games.shatterlands.power_use import preview_effects
from judgescreen.games.shatterlands.powers.kinds import BY_NAME_ALONE, kinds_in
from judgescreen.games.shatterlands.powers.sentences import read_trap
from judgescreen.games.shatterlands.sheet import SAVE_NAMES, Fighter, Sheet
from judgescreen.games.shatterlands.validation import hit_point_dice

EASY_DC = 10
CRITICAL_MARGIN = 5
_SAVES = {
    hazard_adapter.PHYSICAL: "ref",
    hazard_adapter.BIOLOGICAL: "fort",
    hazard_adapter.STAMINA: "fort",
    hazard_adapter.DISCIPLINE: "will",
}
_ABILITIES = {
    "Melee": "strength",
    "Ranged": "agility",
    "Leadership": "personality",
    "Intimidation": "personality",
    hazard_adapter.ATHLETICS: "strength",
    "Stealth": "agility",
    hazard_adapter.PERCEPTION: "intelligence",
    "Survival": "stamina",
    "Medicine": "intelligence",
    "Tech": "intelligence",
    hazard_adapter.LOCKPICKING: "agility",
}


def _dc(check: SkillCheck) -> int:
    return check.dc or EASY_DC + 2 * check.step


def _translated(who: Fighter, check: SkillCheck) -> tuple[rolls.Check, int]:
    """A save or a skill check, and its DC. A skill of the Judge's own naming adds no ability."""
    if check.skill in _SAVES:
        own = rolls.save(who, _SAVES[check.skill])
        name = f"{own.name} {check.purpose}".strip()
    else:
        own, name = rolls.skill(who, _ABILITIES.get(check.skill, check.skill.lower())), check.label
    return replace(own, name=name, modifiers=[*own.modifiers, *check.modifiers]), _dc(check)


def _deluded(who: Fighter, check: SkillCheck) -> bool:
    return check.skill == hazard_adapter.PERCEPTION and who.has("hallucinating")


def _outcome(margin: int) -> Outcome:
    if margin >= 0:
        return Outcome.CRITICAL_SUCCESS if margin >= CRITICAL_MARGIN else Outcome.SUCCESS
    return Outcome.CRITICAL_FAILURE if margin <= -CRITICAL_MARGIN else Outcome.FAILURE


def _trap(name: str, bonus: int) -> rolls.Check:
    return rolls.Check(name, d(20), [Modifier(bonus, "trap")])


def _hit_points(sheet: Sheet) -> int:
    """The average of the Hit Dice, for a bestiary sheet whose hit points are still to roll."""
    if sheet.max_hp or not sheet.hit_dice:
        return sheet.hp
    dice, divisor = hit_point_dice(sheet.hit_dice)
    return (dice.low + dice.high) // (2 * divisor)


def _sentence(trap: Trap) -> str:
    """A trap that has only the Wasteland's figures, in this game's words."""

    def behind(resistance: str, step: int, *harms: object) -> str:
        what = " and ".join(str(one) for one in harms if one)
        if not what or resistance not in _SAVES:
            return what
        return f"DC {_dc(SkillCheck(resistance, step))} {_SAVES[resistance].title()} or {what}"

    stages = [
        behind(
            trap.avoided_by,
            trap.step,
            trap.depth and f"falls {trap.depth} ft",
            trap.wounds and f"{trap.wounds}d6 damage",
        )
    ]
    if poison := trap.poison:
        lasting = f" for {plural(poison.rounds, 'round')}" * (poison.rounds > 0)
        penalty = poison.penalty and f"−{poison.penalty} to all rolls{lasting}"
        stages.append(
            behind(
                hazard_adapter.BIOLOGICAL, poison.step, poison.wounds and f"{poison.wounds}d6 poison", penalty
            )
        )
    attack = f"{signed(trap.attack_bonus)} to hit, " * (trap.avoided_by == "attack")
    find, disarm = (_dc(SkillCheck("", step)) for step in (trap.spot, trap.disarm))
    return f"{attack}{', then '.join(filter(None, stages))}; find DC {find}, disarm DC {disarm}".lstrip("; ")


class ShatterlandsAdapter(HazardAdapter[Sheet]):
    own_falling = True
    own_drowning = "drowning"
    health_check_name = f"Fortitude DC {EASY_DC}, or 1d6 subdual damage"
    health_cost = d(6)

    def name_check(self, check: SkillCheck) -> str:
        return f"{SAVE_NAMES[_SAVES[check.skill]]} save" if check.skill in _SAVES else check.skill

    def name_demand(self, check: SkillCheck) -> str:
        return f"DC {_dc(check)} {self.name_check(check)}"

    def check_odds(self, world: World[Sheet], who: Fighter, check: SkillCheck) -> CheckOdds:
        own, dc = _translated(who, check)
        if _deluded(who, check):
            return CheckOdds("Fails", "while hallucinating", "", pass_or_fail(0))
        chances = outcome_chances((_outcome(total - dc), chance) for total, chance in own.totals().items())
        return CheckOdds(own.formula, f"against DC {dc}", own.sources, chances)

    def check(self, play: Play[Sheet], who: Fighter, check: SkillCheck) -> Outcome:
        if _deluded(who, check):
            play.log(f"{who.label} is hallucinating, and fails to notice", "bad")
            return Outcome.FAILURE
        own, dc = _translated(who, check)
        roll = own.roll(play, who, Needed(dc, "DC {}"))
        outcome = _outcome(roll.total - dc)
        rolls.report(play, who, own.name, roll, outcome.words, outcome.passed, f"DC {dc}")
        return outcome

    def name_wounds(self, wounds: int) -> str:
        return f"{wounds}d6 damage"

    def trap_odds(self, world: World[Sheet], who: Fighter, bonus: int) -> CheckOdds:
        attack, ac = _trap("", bonus), stats.armor_class(who)
        return CheckOdds(attack.formula, f"against AC {ac}", "", pass_or_fail(attack.chance(ac)))

    def trap_attack(self, play: Play[Sheet], who: Fighter, bonus: int, wounds: int, trap: str) -> bool:
        attack, ac = _trap(trap, bonus), stats.armor_class(who)
        roll = play.roll(attack.dice, trap, modifiers=attack.modifiers, against=Needed(ac, "AC {}"))
        hit = roll.total >= ac
        play.log(f"{trap} attacks {who.label}: {roll} against AC {ac}: {'hit' if hit else 'miss'}")
        if hit and wounds:
            self.wound(play, who, wounds, trap)
        return hit

    def wound(self, play: Play[Sheet], who: Fighter, wounds: int, cause: str) -> None:
        roll = play.roll(d(6, wounds), f"{cause}: damage to {who.label}")
        play.log(f"{cause}, {self.name_wounds(wounds)}: {roll}")
        harm.wound(play, who, roll.total, kinds=kinds_in(cause))

    def fall(self, play: Play[Sheet], who: Fighter, feet: int) -> None:
        harm.fall(play, who, feet)

    def read_trap(self, trap: Trap) -> WrittenTrap:
        return read_trap(trap.text or _sentence(trap))

    def spring_trap(self, play: Play[Sheet], trap: Trap, victims: Sequence[Fighter]) -> None:
        written, cause = self.read_trap(trap), Cause(trap.name, kinds=kinds_in(trap.name) - BY_NAME_ALONE)
        if (bonus := written.attack) is not None:
            victims = [who for who in victims if self.trap_attack(play, who, bonus, 0, trap.name)]
        if victims and written.left_to_judge and play.narrates:
            play.remind(
                Reminder(title=trap.name, text=f"{roll_call(victims)}: {'; '.join(written.left_to_judge)}")
            )
        for effects in written.stages:
            victims = apply_effects(play, cause, effects, victims)

    def preview_trap(self, world: World[Sheet], trap: Trap, victims: Sequence[Fighter]) -> Preview:
        written = self.read_trap(trap)
        if written.attack is not None:
            odds = [(who, self.trap_odds(world, who, written.attack)) for who in victims]
            return preview_of(odds, "The trap attacks", "to hit", written.reading)
        if not written.stages:
            return super().preview_trap(world, trap, victims)
        return replace(preview_effects(Cause(trap.name), written.stages[0], victims), sources=written.reading)

    def endurance_bonus(self, who: Fighter) -> int:
        return who.sheet.modifier("stamina")

    def swimming_armor(self, who: Fighter) -> str:
        return {"none": "none", "light": "partial"}.get(who.sheet.armor_category, "full")

    def speed(self, who: Fighter) -> int:
        return stats.speed(who)

    def drown(self, play: Play[Sheet], who: Fighter) -> None:
        harm.drown(play, who)

    def survival_rating(self, sheet: Sheet) -> int:
        bonuses = [
            sum(one.value for one in stats.attack_modifiers(sheet, weapon)) for weapon in sheet.weapons
        ]
        return max(_hit_points(sheet) + max(bonuses, default=sheet.attack_bonus), 1)

    def health_odds(self, world: World[Sheet], who: Fighter) -> CheckOdds:
        return self.check_odds(world, who, SkillCheck(hazard_adapter.STAMINA))

    def health_check(self, play: Play[Sheet], who: Fighter) -> bool:
        return rolls.saves(play, who, "fort", EASY_DC)

    def lose_health(self, play: Play[Sheet], who: Fighter) -> None:
        harm.wound(
            play, who, play.roll(self.health_cost, f"Subdual damage to {who.label}").total, subdual=True
        )

    def health_ladder(self, who: Fighter) -> list[Fighter]:
        return [who] * max(who.sheet.hp, 1)

    def add_fatigue(self, play: Play[Sheet], who: Fighter) -> None:
        inflict(play, who, "exhausted")
