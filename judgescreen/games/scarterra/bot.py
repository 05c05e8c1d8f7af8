"""How Scarterra combatants spend their turns in a forecast."""

from functools import lru_cache

from judgescreen.core.engine.bot import Bot, TargetPicker
from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.fight.simple_turns import has_acted
from judgescreen.core.powers import supplies
from judgescreen.core.powers.actions import reload_if_empty
from judgescreen.games.scarterra.attack_form import ATTACK
from judgescreen.games.scarterra.attack_plan import Plan, facts_of, plain_facts, plan_attack
from judgescreen.games.scarterra.condition_kinds import hindrance
from judgescreen.games.scarterra.harm import soak_of
from judgescreen.games.scarterra.maneuvers import STAND_UP
from judgescreen.games.scarterra.pools import USUAL_DIFFICULTY, Pool, chances
from judgescreen.games.scarterra.sheet import Fighter, Sheet


@lru_cache(maxsize=4096)
def _past_soak(damage: int, soak: int) -> float:
    """The levels that so many dice of damage take on average."""
    return sum(
        chance * other * (dealt - soaked)
        for dealt, chance in enumerate(chances(damage, USUAL_DIFFICULTY).successes)
        for soaked, other in enumerate(chances(soak, USUAL_DIFFICULTY).successes[:dealt])
    )


def _worth(play: Play[Sheet], plan: Plan) -> float:
    """The chance to hit, times the levels that a bare hit takes."""
    levels = _past_soak(Pool("", plan.damage).dice, soak_of(play, plan.target, plan.weapon.harm).dice)
    return levels if plan.automatic else levels * plan.pool.chances.beating(plan.defence.chances)


def _best_weapon(play: Play[Sheet], who: Fighter, target: Fighter) -> str:
    """Bare hands are for those with nothing else that they can use."""

    def worth(pick: str) -> float:
        return _worth(play, plan_attack(FilledForm(play, who, [target], {"weapon": pick})))

    blind = "blind" in plain_facts(FilledForm(play, who, [target], {}))
    picks = [
        str(index)
        for index, weapon in enumerate(who.sheet.weapons)
        if weapon.state == "ready"
        and not (blind and weapon.ranged)
        and supplies.usable(play.rules, who, weapon.name)
    ]
    return max(picks, key=worth) if len(picks) > 1 else picks[0] if picks else "unarmed"


class ScarterraBot(Bot[Sheet]):
    assumes = (
        "Everyone can reach everyone, makes one plain attack a turn with their best weapon for that target, "
        "and defends with their largest pool. Nobody flanks, aims, sunders or heals, "
        "and wounds incapacitate but never kill."
    )

    def take_turn(self, play: Play[Sheet], who: Fighter, aim: TargetPicker[Sheet]) -> None:
        if who.conditions:
            if hindrance(who):
                return
            if who.has("prone"):
                STAND_UP.take(play, FilledForm(play, who, [], {}))
        if has_acted(play, who) or not (target := aim(who)):
            return
        pick = play.recall(_best_weapon, facts_of(play, who, target), play, who, target)
        may_be_empty = pick.isdecimal() and who.sheet.powers.spent
        if not (may_be_empty and reload_if_empty(play, who, who.sheet.weapons[int(pick)].name)):
            ATTACK.take(play, FilledForm(play, who, [target], {"weapon": pick}))

    def left_out(self, world: World[Sheet], who: Fighter) -> list[str]:
        frightens = who.sheet.fear_rating is not None
        return ["checks against its Fear Rating"] * frightens + super().left_out(world, who)
