"""The battle's switchable rulings, and its ladder of Strength Dice."""

from judgescreen.core.engine.play import World
from judgescreen.core.model.battle import STRENGTH_DICE, Battle, Phase, StrengthDie
from judgescreen.core.model.library import HouseRule
from judgescreen.errors import Refusal

MAX_RATING = 1_000_000_000
MAX_BONUS = 99

WEAKER_DIE = HouseRule(
    "battle-weaker-die",
    "Battle: the weaker side’s die",
    "The stronger side starts on a d12 and the weaker on a d10 or a d8. The text can be read two ways.",
    {"80": "d8 under 80% of the stronger rating", "20": "d8 only under 20%"},
)
WHO_CHECKS = HouseRule(
    "battle-checks",
    "Battle: who makes a check",
    "Each success adds 1 to the battle roll, so a check for each of 24 characters swamps a d12.",
    {"player": "One character for each player", "character": "Every character"},
)
NOVELTY = HouseRule(
    "battle-novelty",
    "Battle: new and repeated skills",
    "Where the +1 for a new skill and the −1 for a repeated one go.",
    {"check": "On the skill check", "battle": "On the battle roll"},
)
EXTRA_STEPS = HouseRule(
    "battle-extra-steps",
    "Battle: when characters lose Health",
    "How many further steps the players’ Strength Die drops in that round.",
    {"one": "One step at most", "each": "One step for each character"},
)
LAST_HEALTH = HouseRule(
    "battle-last-health",
    "Battle: Health checks at a rout",
    "A lost round calls for Health checks, but a rout ends the combat at once.",
    {"none": "None once a side is routed", "also": "Also in the last round"},
)

_NOT_NOW: dict[Phase, str] = {
    "setup": "The battle has not begun.",
    "skills": "The battle is under way, and waits for this round’s roll.",
    "health": "Settle the Health checks first.",
    "over": "The battle is over.",
}


def current(world: World, *phases: Phase) -> Battle:
    """The scene's battle, which must be in one of the phases if any are named."""
    battle = world.scene.battle
    if battle is None:
        raise Refusal("There is no battle. Set one up first.")
    if phases and battle.phase not in phases:
        raise Refusal(_NOT_NOW[battle.phase])
    return battle


def within(name: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal(f"{name} must be from {low:,} to {high:,}.")
    return value


def starting_dice(ours: int, theirs: int, threshold: int = 80) -> tuple[StrengthDie, StrengthDie]:
    """A weaker side with at least `threshold` per cent of the stronger rating has a d10."""
    if ours == theirs:
        return 12, 12
    weaker: StrengthDie = 10 if 100 * min(ours, theirs) >= threshold * max(ours, theirs) else 8
    return (12, weaker) if ours > theirs else (weaker, 12)


def stepped(die: StrengthDie, steps: int) -> StrengthDie:
    """The Strength Die so many steps up the ladder, or down if negative, stopping at d12 and d2."""
    return STRENGTH_DICE[min(max(STRENGTH_DICE.index(die) - steps, 0), len(STRENGTH_DICE) - 1)]


def health_checks(ours: StrengthDie, theirs: StrengthDie) -> int:
    """How many each character makes after a lost round: one for each step behind, and at least one."""
    return max(STRENGTH_DICE.index(ours) - STRENGTH_DICE.index(theirs), 1)
