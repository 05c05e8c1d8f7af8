"""Wasteland characters in their own hazards and mass battles."""

from msgspec.structs import replace

from judgescreen.core.engine.hazard_adapter import (
    DISCIPLINE,
    CheckOdds,
    HazardAdapter,
    Outcome,
    SkillCheck,
    outcome_chances,
    pass_or_fail,
)
from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.rolls import Modifier, Needed, explain
from judgescreen.core.model.words import plural
from judgescreen.dice import Dice, chance_at_least, d, distribution
from judgescreen.games.wasteland import checks
from judgescreen.games.wasteland.attack_plan import defense
from judgescreen.games.wasteland.harm import WEARS_ON, holds, step_down, take_hit, take_wounds
from judgescreen.games.wasteland.rule_tables import DIFFICULTIES, TRAINING
from judgescreen.games.wasteland.sheet import LADDER, SKILLS, Fighter, Pool, Sheet

CREATURE_GRIT = 4
_AGAINST_FEAR = SkillCheck(DISCIPLINE, purpose="against fear")
_TRAP_DICE = checks.check_dice(TRAINING["untrained"].die, CREATURE_GRIT)


def _fear_dice(rating: int, source: Fighter | None) -> Dice:
    training = list(TRAINING.values())[rating]
    return checks.check_dice(training.die, source.sheet.grit if source else CREATURE_GRIT) + training.bonus


class WastelandAdapter(HazardAdapter[Sheet]):
    battle_skills = SKILLS
    health_check_name = "Roll the Health die: 1–2 steps it down"

    def name_check(self, check: SkillCheck) -> str:
        return f"{DIFFICULTIES[check.step].source} {check.skill}"

    def check_odds(self, world: World[Sheet], who: Fighter, check: SkillCheck) -> CheckOdds:
        return checks.odds_of(who, check)

    def check(self, play: Play[Sheet], who: Fighter, check: SkillCheck) -> Outcome:
        return checks.make_check(play, who, check)

    def fear_rating(self, who: Fighter) -> int | None:
        sheet = who.sheet
        if sheet.fear_rating:
            return TRAINING[sheet.fear_rating].level
        trained = sheet.humanoid and "Intimidation" in sheet.training
        return sheet.trained("Intimidation").level if trained else None

    def frightens(self, who: Fighter) -> bool:
        return bool(who.sheet.fear_rating)

    def fear_odds(self, world: World[Sheet], who: Fighter, rating: int, source: Fighter | None) -> CheckOdds:
        dice, modifiers = checks.roll_of(who, _AGAINST_FEAR)
        own, theirs = checks.with_bonus(dice, modifiers), _fear_dice(rating, source)
        margins = distribution(own + theirs.times(-1))
        chances = outcome_chances((checks.outcome_of(margin), p) for margin, p in margins.items())
        return CheckOdds(own.spaced, f"against {theirs.spaced}", explain(modifiers), chances)

    def fear_check(self, play: Play[Sheet], who: Fighter, rating: int, source: Fighter | None) -> Outcome:
        fear = play.roll(_fear_dice(rating, source), f"Fear, against {who.label}", by=source).total
        dice, modifiers = checks.roll_of(who, _AGAINST_FEAR)
        roll = play.roll(dice, _AGAINST_FEAR.label, by=who, modifiers=modifiers, against=Needed(fear))
        outcome = checks.outcome_of(roll.total - fear)
        play.log(f"{who.label}, Discipline: {roll} against {fear}, {outcome.words}")
        play.announce(who, _AGAINST_FEAR.label, roll.total, outcome.words, outcome.tone)
        return outcome

    def name_wounds(self, wounds: int) -> str:
        return plural(wounds, "wound")

    def trap_odds(self, world: World[Sheet], who: Fighter, bonus: int) -> CheckOdds:
        dice, needed = _TRAP_DICE + bonus, defense(who)
        chances = pass_or_fail(chance_at_least(dice, needed))
        return CheckOdds(dice.spaced, f"against Defense {needed}", "", chances)

    def trap_attack(self, play: Play[Sheet], who: Fighter, bonus: int, wounds: int, trap: str) -> bool:
        needed = defense(who)
        roll = play.roll(
            _TRAP_DICE, trap, modifiers=[Modifier(bonus, "trap")], against=Needed(needed, "Defense {}")
        )
        hit = roll.total >= needed
        play.log(f"{trap} attacks {who.label}: {roll} against Defense {needed}, {'hit' if hit else 'miss'}")
        if hit:
            take_hit(play, who, wounds)
        return hit

    def wound(self, play: Play[Sheet], who: Fighter, wounds: int, cause: str) -> None:
        play.log(f"{cause}: {self.name_wounds(wounds)} to {who.label}", "bad")
        take_wounds(play, who, wounds)

    def endurance_bonus(self, who: Fighter) -> int:
        return who.sheet.trained("Endurance").bonus

    def swimming_armor(self, who: Fighter) -> str:
        return who.sheet.armor_cover

    def speed(self, who: Fighter) -> int:
        return who.sheet.speed // who.speed_divisor

    def survival_rating(self, sheet: Sheet) -> int:
        return sheet.survival_rating

    def health_odds(self, world: World[Sheet], who: Fighter) -> CheckOdds:
        health = who.sheet.health
        chance = chance_at_least(d(max(health.current, 1)), WEARS_ON + 1)
        return CheckOdds(str(health), f"needs {WEARS_ON + 1}", "", pass_or_fail(chance))

    def health_check(self, play: Play[Sheet], who: Fighter) -> bool:
        return holds(play, who, who.sheet.health, "Health")

    def lose_health(self, play: Play[Sheet], who: Fighter) -> None:
        step_down(play, who, who.sheet.health, "Health")

    def health_ladder(self, who: Fighter) -> list[Fighter]:
        health = who.sheet.health
        lower = [Pool(faces, health.maximum) for faces in reversed(LADDER) if 0 < faces < health.current]
        return [who, *(replace(who, sheet=replace(who.sheet, health=pool)) for pool in lower)]

    def add_fatigue(self, play: Play[Sheet], who: Fighter) -> None:
        who.sheet.fatigue += 1
        play.log(f"{who.label}: Fatigue is now {who.sheet.fatigue}", "bad")
