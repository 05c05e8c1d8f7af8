"""Scarterra characters in the Wasteland's hazards and mass battles."""

from copy import copy

from msgspec.structs import replace

from judgescreen.core.engine.hazard_adapter import (
    STAMINA,
    CheckOdds,
    HazardAdapter,
    Outcome,
    SkillCheck,
    pass_or_fail,
)
from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.rolls import Modifier
from judgescreen.games.scarterra import defence, harm
from judgescreen.games.scarterra.checks import make_check
from judgescreen.games.scarterra.pools import Pool, dice_text, pool_of
from judgescreen.games.scarterra.rule_tables import HAZARD_POOLS
from judgescreen.games.scarterra.sheet import UNARMED, Fighter, Sheet

EASY = 5
CRITICAL_SUCCESSES = 3
TRAP_DICE = 4
_HEALTH_CHECK = SkillCheck(STAMINA, step=1)


def _traits(skill: str, own: str) -> list[str]:
    """A skill of the Judge's own naming is Wits and `own`, the ability of that name."""
    return HAZARD_POOLS.get(skill, ["Wits", own])


def _pool(world: World[Sheet], who: Fighter, check: SkillCheck) -> Pool:
    """Bonuses are dice."""
    own = next(
        (trait for trait in who.sheet.traits if trait.casefold() == check.skill.casefold()), check.skill
    )
    traits = _traits(check.skill, own)
    name = f"{' + '.join(traits)} {check.purpose}".strip()
    return pool_of(world, who, name, traits, check.modifiers, base=EASY + check.step)


def _trap(world: World[Sheet], who: Fighter, bonus: int, name: str = "") -> tuple[Pool, Pool]:
    """The trap's attack, and their defence against it as against any missile."""
    way = defence.NONE if defence.off_guard(world, who) else defence.best_defence(who, ranged=True)
    attack = Pool(name, [Modifier(TRAP_DICE + bonus, "trap"), *defence.passive_defence(who)])
    return attack, defence.defence_of(world, who, way)


class ScarterraAdapter(HazardAdapter[Sheet]):
    health_check_name = "Stamina at difficulty 6, or one bashing level"

    def name_check(self, check: SkillCheck) -> str:
        return " + ".join(_traits(check.skill, check.skill))

    def name_demand(self, check: SkillCheck) -> str:
        return f"{self.name_check(check)} at difficulty {EASY + check.step}"

    def check_odds(self, world: World[Sheet], who: Fighter, check: SkillCheck) -> CheckOdds:
        pool = _pool(world, who, check)
        odds = pool.chances
        critical = odds.at_least(CRITICAL_SUCCESSES)
        chances = [odds.botch, odds.successes[0] - odds.botch, odds.at_least(1) - critical, critical]
        return CheckOdds(dice_text(pool.dice), pool.aim, pool.sources, chances)

    def check(self, play: Play[Sheet], who: Fighter, check: SkillCheck) -> Outcome:
        result = make_check(play, who, _pool(play, who, check))
        if result.successes:
            return Outcome.CRITICAL_SUCCESS if result.successes >= CRITICAL_SUCCESSES else Outcome.SUCCESS
        return Outcome.CRITICAL_FAILURE if result.botch else Outcome.FAILURE

    def fear_rating(self, who: Fighter) -> int | None:
        return who.sheet.fear_rating

    def name_wounds(self, wounds: int) -> str:
        return f"{dice_text(wounds)} of lethal damage"

    def trap_odds(self, world: World[Sheet], who: Fighter, bonus: int) -> CheckOdds:
        attack, guard = _trap(world, who, bonus)
        chances = pass_or_fail(attack.chances.beating(guard.chances))
        return CheckOdds(
            dice_text(attack.dice), f"against {guard.name.lower()} {guard.dice}", attack.sources, chances
        )

    def trap_attack(self, play: Play[Sheet], who: Fighter, bonus: int, wounds: int, trap: str) -> bool:
        attack, guard = _trap(play, who, bonus, trap)
        rolled = attack.roll(play, None)
        play.log(f"{trap} attacks {who.label}: {attack.told(rolled)}")
        net = rolled.successes
        if net and guard.dice:
            stopped = guard.roll(play, who)
            play.log(f"{who.label}, {guard.name}: {guard.told(stopped)}")
            net -= stopped.successes
        play.log(f"{trap} {'hits' if net > 0 else 'misses'}")
        if net > 0:
            _lethal_dice(play, who, wounds, trap, armored=True)
        return net > 0

    def wound(self, play: Play[Sheet], who: Fighter, wounds: int, cause: str) -> None:
        _lethal_dice(play, who, wounds, cause, armored=False)

    def endurance_bonus(self, who: Fighter) -> int:
        return who.sheet.dots("Stamina")

    def swimming_armor(self, who: Fighter) -> str:
        return {"none": "none", "light": "partial"}.get(who.sheet.armor, "full")

    def speed(self, who: Fighter) -> int:
        return who.sheet.speed // who.speed_divisor

    def survival_rating(self, sheet: Sheet) -> int:
        skill = max(sheet.dots(one.ability) + one.bonus_dice for one in (*sheet.weapons, UNARMED))
        return sheet.levels_left + max(sheet.dots("Dexterity") + skill, 0)

    def health_odds(self, world: World[Sheet], who: Fighter) -> CheckOdds:
        return self.check_odds(world, who, _HEALTH_CHECK)

    def health_check(self, play: Play[Sheet], who: Fighter) -> bool:
        return self.check(play, who, _HEALTH_CHECK).passed

    def lose_health(self, play: Play[Sheet], who: Fighter) -> None:
        harm.wound(play, who, 1, "bashing")

    def health_ladder(self, who: Fighter) -> list[Fighter]:
        ladder = [who]
        while ladder[-1].sheet.levels_left > 1:
            ladder.append(replace(who, sheet=copy(ladder[-1].sheet)))
            ladder[-1].sheet.mark("bashing", 1)
        return ladder

    def add_fatigue(self, play: Play[Sheet], who: Fighter) -> None:
        who.sheet.fatigue += 1
        play.log(f"{who.label} now has {who.sheet.fatigue} Fatigue", "bad")


def _lethal_dice(play: Play[Sheet], who: Fighter, dice: int, cause: str, armored: bool) -> None:
    if dice:
        harm.roll_damage(play, None, who, [Modifier(dice, cause)], "lethal", armored)
