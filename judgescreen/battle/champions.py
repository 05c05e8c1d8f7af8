"""Those who make checks for a side: who can, with which skills, and at what odds."""

from typing import NamedTuple

from judgescreen.battle.rulings import NOVELTY, WHO_CHECKS, current
from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.hazard_adapter import CheckOdds, SkillCheck
from judgescreen.core.engine.play import World
from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.model.battle import Champion, Force
from judgescreen.core.model.combatant import Combatant
from judgescreen.errors import Refusal


class SkillOption(NamedTuple):
    skill: str
    mark: int
    """+1 if new, −1 if repeated."""
    chance: float


def find(world: World, champion_id: int) -> tuple[Force, Champion]:
    for force in current(world).forces:
        for champion in force.champions:
            if champion.id == champion_id:
                return force, champion
    raise Refusal("They are no longer in the battle.")


def character(world: World, champion: Champion) -> Combatant | None:
    """Nobody for a leader, or for a character who has since been deleted."""
    return None if champion.character is None else world.scene.people.get(champion.character)


def name_of(world: World, champion: Champion) -> str:
    who = character(world, champion)
    return who.label if who else champion.name


def standing(world: World, champion: Champion) -> bool:
    if champion.character is None:
        return not champion.fell
    who = character(world, champion)
    return who is not None and who.state == "up" and not who.absent and not champion.fell


def has_troops(force: Force) -> bool:
    """A typed rating above the sum of its people's stands for troops."""
    return bool(force.troops) or force.rating > sum(champion.rating for champion in force.champions)


def wiped_out(world: World, force: Force) -> bool:
    return not has_troops(force) and not any(standing(world, champion) for champion in force.champions)


def roller(world: World, champion: Champion) -> Combatant:
    """A leader is in no fight, so they roll as a stand-in whom the players' display knows nothing of."""
    if who := character(world, champion):
        return who
    creature = next((one for one in world.library.bestiary if one.id == champion.creature), None)
    sheet = creature.sheet if creature else world.rules.new_sheet(None, False)
    return Combatant(name=champion.name, sheet=sheet, hidden=True)


def teams(world: World, force: Force) -> list[list[Champion]]:
    """Those still standing, grouped so that each group makes one check a round."""
    by_player = world.house(WHO_CHECKS) == "player"
    groups: dict[str | int, list[Champion]] = {}
    for champion in force.champions:
        if standing(world, champion):
            who = character(world, champion)
            key = who.player if by_player and who and who.player else champion.id
            groups.setdefault(key, []).append(champion)
    return list(groups.values())


def acting(world: World, force: Force) -> list[Champion]:
    """Those who have picked a skill this round."""
    return [champion for champion in force.champions if champion.skill and standing(world, champion)]


def mark(champion: Champion, skill: str) -> int:
    return -1 if skill.casefold() in map(str.casefold, champion.used) else 1


def check_of(world: World, champion: Champion, skill: str) -> SkillCheck:
    if world.house(NOVELTY) == "battle":
        return SkillCheck(skill, purpose="in battle")
    value = mark(champion, skill)
    return SkillCheck(
        skill, 0, [Modifier(value, "new skill" if value > 0 else "repeated skill")], "in battle"
    )


def odds_of(world: World, champion: Champion, skill: str) -> CheckOdds:
    return adapter_of(world).check_odds(world, roller(world, champion), check_of(world, champion, skill))


def skills_of(world: World, champion: Champion) -> list[str]:
    """The game's skills, and any others that the Judge has named for them."""
    return list(
        dict.fromkeys(filter(None, (*adapter_of(world).battle_skills, *champion.used, champion.skill)))
    )


def skill_options(world: World, champion: Champion) -> list[SkillOption]:
    skills = skills_of(world, champion)
    return [SkillOption(one, mark(champion, one), odds_of(world, champion, one).success) for one in skills]


def usefulness(world: World, chance: float, mark: int) -> tuple[float, int]:
    """What a skill is expected to add to the battle roll. Of equals, a new one is better."""
    return chance + (mark if world.house(NOVELTY) == "battle" else 0), mark


def suggest_skills(world: World, force: Force) -> None:
    """Start each round with everyone's most useful skill picked, so that one press can fight it."""
    for champion in force.champions:
        champion.skill, champion.passed = "", None
    for team in teams(world, force):
        choices = [(champion, option) for champion in team for option in skill_options(world, champion)]
        best, option = max(choices, key=lambda pair: usefulness(world, pair[1].chance, pair[1].mark))
        best.skill = option.skill


def standing_bonus(world: World, force: Force) -> list[Modifier]:
    """What goes on the battle roll whatever the checks do."""
    modifiers = [Modifier(force.bonus, "Judge")]
    if world.house(NOVELTY) == "battle":
        marks = sum(mark(champion, champion.skill) for champion in acting(world, force))
        modifiers.append(Modifier(marks, "new and repeated skills"))
    return modifiers


def successes(world: World, force: Force) -> int:
    if force.typed_successes is not None:
        return force.typed_successes
    return sum(champion.passed is True for champion in acting(world, force))


def roll_modifiers(world: World, force: Force) -> list[Modifier]:
    """The battle roll's bonus as it stands, with its sources."""
    return [Modifier(successes(world, force), "successes"), *standing_bonus(world, force)]
