"""Those who make checks for a side: who can, with which skills, and at what odds."""

from typing import NamedTuple

from judgescreen.battle.rulings import NOVELTY, WHO_CHECKS, current
from judgescreen.core.battle import Champion, Force
from judgescreen.core.combatant import Combatant
from judgescreen.core.hooks import Check, Odds
from judgescreen.core.play import Modifier, Stage
from judgescreen.errors import Refusal


class SkillOption(NamedTuple):
    skill: str
    mark: int
    """+1 if new, −1 if repeated."""
    chance: float


def find(stage: Stage, champion_id: int) -> tuple[Force, Champion]:
    for force in current(stage).forces:
        for champion in force.champions:
            if champion.id == champion_id:
                return force, champion
    raise Refusal("They are no longer in the battle.")


def character(stage: Stage, champion: Champion) -> Combatant | None:
    """Nobody for a leader, or for a character who has since been deleted."""
    return None if champion.character is None else stage.scene.people.get(champion.character)


def name_of(stage: Stage, champion: Champion) -> str:
    who = character(stage, champion)
    return who.label if who else champion.name


def standing(stage: Stage, champion: Champion) -> bool:
    if champion.character is None:
        return not champion.fell
    who = character(stage, champion)
    return who is not None and who.state == "up" and not who.absent and not champion.fell


def roller(stage: Stage, champion: Champion) -> Combatant:
    """A leader is in no fight, so they roll as a stand-in whom the players' display knows nothing of."""
    if who := character(stage, champion):
        return who
    creature = next((one for one in stage.library.bestiary if one.id == champion.creature), None)
    sheet = creature.sheet if creature else stage.rules.new_sheet(None, False)
    return Combatant(name=champion.name, sheet=sheet, hidden=True)


def teams(stage: Stage, force: Force) -> list[list[Champion]]:
    """Those still standing, grouped so that each group makes one check a round."""
    by_player = stage.house(WHO_CHECKS) == "player"
    groups: dict[str | int, list[Champion]] = {}
    for champion in force.champions:
        if standing(stage, champion):
            who = character(stage, champion)
            key = who.player if by_player and who and who.player else champion.id
            groups.setdefault(key, []).append(champion)
    return list(groups.values())


def acting(stage: Stage, force: Force) -> list[Champion]:
    """Those who have picked a skill this round."""
    return [champion for champion in force.champions if champion.skill and standing(stage, champion)]


def mark(champion: Champion, skill: str) -> int:
    return -1 if skill.casefold() in map(str.casefold, champion.used) else 1


def check_of(stage: Stage, champion: Champion, skill: str) -> Check:
    if stage.house(NOVELTY) == "battle":
        return Check(skill, purpose="in battle")
    value = mark(champion, skill)
    return Check(skill, 0, [Modifier(value, "new skill" if value > 0 else "repeated skill")], "in battle")


def odds_of(stage: Stage, champion: Champion, skill: str) -> Odds:
    return stage.rules.hooks.check_odds(stage, roller(stage, champion), check_of(stage, champion, skill))


def skill_options(stage: Stage, champion: Champion) -> list[SkillOption]:
    """The game's skills, and any others that the Judge has named for them."""
    skills = dict.fromkeys(filter(None, (*stage.rules.hooks.battle_skills, *champion.used, champion.skill)))
    return [SkillOption(one, mark(champion, one), odds_of(stage, champion, one).success) for one in skills]


def suggest_skills(stage: Stage, force: Force) -> None:
    """Start each round with everyone's most useful skill picked, so that one press can fight it."""
    for champion in force.champions:
        champion.skill, champion.passed = "", None
    weight = 1 if stage.house(NOVELTY) == "battle" else 0
    for team in teams(stage, force):
        choices = [(champion, option) for champion in team for option in skill_options(stage, champion)]
        best, option = max(choices, key=lambda pair: (pair[1].chance + weight * pair[1].mark, pair[1].mark))
        best.skill = option.skill


def standing_bonus(stage: Stage, force: Force) -> list[Modifier]:
    """What goes on the battle roll whatever the checks do."""
    modifiers = [Modifier(force.bonus, "Judge")]
    if stage.house(NOVELTY) == "battle":
        marks = sum(mark(champion, champion.skill) for champion in acting(stage, force))
        modifiers.append(Modifier(marks, "new and repeated skills"))
    return modifiers


def successes(stage: Stage, force: Force) -> int:
    if force.typed_successes is not None:
        return force.typed_successes
    return sum(champion.passed is True for champion in acting(stage, force))


def roll_modifiers(stage: Stage, force: Force) -> list[Modifier]:
    """The battle roll's bonus as it stands, with its sources."""
    return [Modifier(successes(stage, force), "successes"), *standing_bonus(stage, force)]
