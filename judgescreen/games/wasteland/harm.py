"""Wounds, usage checks, armor wear and healing."""

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.rolls import Needed
from judgescreen.core.fight.states import change_state
from judgescreen.dice import d
from judgescreen.errors import Refusal
from judgescreen.games.wasteland.house import WHICH_POOL
from judgescreen.games.wasteland.sheet import MAX_WOUNDS, Fighter, Pool, Sheet

WEARS_ON = 2
"""A usage check of this or less steps the die down."""


def holds(play: Play[Sheet], who: Fighter, pool: Pool, name: str) -> bool:
    """A usage check. A d2 or d1 cannot pass, so nobody is asked to roll it."""
    if pool.current <= WEARS_ON:
        return False
    needs = Needed(WEARS_ON + 1, "{} (less steps it down)")
    face = play.roll(d(pool.current), f"{name} die", by=who, wants="faces", against=needs).total
    if play.narrates:
        play.log(f"{who.label}, {name} {pool}: {face}, {'holds' if face > WEARS_ON else 'fails'}")
    return face > WEARS_ON


def step_down(play: Play[Sheet], who: Fighter, pool: Pool, name: str) -> None:
    pool.step(-1)
    if play.narrates:
        play.log(f"{who.label}: {name} is now {pool}", "bad")
    if not who.sheet.health.current and who.state == "up":
        change_state(play, who, "down")
        play.log(f"{who.label} falls unconscious", "bad")


def take_wounds(play: Play[Sheet], who: Fighter, wounds: int, checked: bool = True) -> None:
    """One usage check a wound, each on the die as the last one left it. Unchecked, each is a step lost."""
    if wounds > MAX_WOUNDS:
        raise Refusal(f"One blow deals {MAX_WOUNDS} wounds at most.")
    sheet = who.sheet
    for _ in range(wounds):
        if not sheet.health.current:
            return
        name = _pool_for(play, who)
        pool = sheet.health if name == "Health" else sheet.cybernetic
        if not (checked and holds(play, who, pool, name)):
            step_down(play, who, pool, name)


def _pool_for(play: Play[Sheet], who: Fighter) -> str:
    if not who.sheet.cybernetic.current:
        return "Health"
    if play.house(WHICH_POOL) == "ask":
        return play.choose("Which die takes the wound?", ("Cybernetic", "Health"), by=who)
    return "Cybernetic"


def take_hit(play: Play[Sheet], who: Fighter, wounds: int) -> None:
    """Armor Rating comes off; then one Armor die is rolled, or two if any wound got through."""
    sheet = who.sheet
    through = max(wounds - sheet.protection, 0)
    if play.narrates:
        stopped = f" ({wounds} less Armor Rating {sheet.protection})" if sheet.protection else ""
        play.log(f"Wounds to {who.label}: {through}{stopped}", "bad" if through else "plain")
    for _ in range(2 if through else 1):
        if sheet.armor.current and not holds(play, who, sheet.armor, "Armor"):
            step_down(play, who, sheet.armor, "Armor")
    take_wounds(play, who, through)


def heal(play: Play[Sheet], who: Fighter, steps: int) -> None:
    if who.state == "dead":
        raise Refusal(f"{who.label} is dead. Use “Not dead after all” if that is a mistake.")
    health = who.sheet.health
    was_empty = not health.current
    health.step(steps)
    play.log(f"{who.label}: Health is now {health}", "good")
    if was_empty and health.current and who.state == "down":
        who.state = "up"
        play.log(f"{who.label} comes round", "good")
        play.moment("rescue", who)
