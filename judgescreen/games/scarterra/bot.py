"""How Scarterra combatants spend their turns in a forecast."""

from judgescreen.core.engine.bot import Bot, Plans, Tactics, TargetPicker
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.fight.conditions import cure
from judgescreen.core.fight.simple_turns import has_acted
from judgescreen.games.scarterra import defence
from judgescreen.games.scarterra.attack import resolve
from judgescreen.games.scarterra.attack_plan import Plan, plain_facts, plan_attack
from judgescreen.games.scarterra.condition_kinds import hindrance
from judgescreen.games.scarterra.harm import soak_of
from judgescreen.games.scarterra.pools import Pool
from judgescreen.games.scarterra.sheet import Fighter, Sheet

_Planned = tuple[Plan, int | None]
"""With the index of the weapon, if it is one on the sheet."""


def _worth(play: Play[Sheet], plan: Plan) -> float:
    """The chance to hit, times the levels that a bare hit takes on average."""
    damage, soak = Pool("", plan.damage).chances, soak_of(play, plan.target, plan.weapon.harm).chances
    levels = sum(
        chance * other * (dealt - soaked)
        for dealt, chance in enumerate(damage.successes)
        for soaked, other in enumerate(soak.successes[:dealt])
    )
    return levels if plan.automatic else levels * plan.pool.chances.beating(plan.defence.chances)


def _best_plan(play: Play[Sheet], who: Fighter, target: Fighter) -> _Planned:
    """Bare hands are for those with nothing else that they can use."""

    def plan_with(pick: str) -> Plan:
        return plan_attack(FilledForm(play, who, [target], {"weapon": pick}))

    blind = "blind" in plain_facts(FilledForm(play, who, [target], {}))
    plans = [
        (plan_with(str(index)), index)
        for index, weapon in enumerate(who.sheet.weapons)
        if weapon.state == "ready" and not (blind and weapon.ranged)
    ]
    if len(plans) > 1:
        return max(plans, key=lambda planned: _worth(play, planned[0]))
    return plans[0] if plans else (plan_with("unarmed"), None)


def _plan_depends_on(who: Fighter) -> object:
    """An id may be another creature's in the next fight, when numbers are rolled or reinforcements come.

    No weapon or shield is dropped in a forecast: a double botch comes to nothing.
    """
    sheet = who.sheet
    return (
        who.id,
        who.name,
        sheet.wound_penalty,
        sheet.in_hand,
        sheet.shield and sheet.shield.state,
        tuple([(one.key, one.penalty, one.defence_loss) for one in who.conditions])
        if who.conditions
        else None,
    )


class ScarterraBot(Bot[Sheet]):
    assumes = (
        "Everyone can reach everyone, makes one plain attack a turn with their best weapon for that target, "
        "and defends with their largest pool. Nobody flanks, aims, sunders, heals or flees, "
        "and wounds incapacitate but never kill."
    )

    def __init__(self, tactics: Tactics) -> None:
        super().__init__(tactics)
        self._plans: Plans[_Planned] = Plans()

    def take_turn(self, play: Play[Sheet], who: Fighter, aim: TargetPicker[Sheet]) -> None:
        if who.conditions:
            if hindrance(who):
                return
            cure(play, who, "prone")
        if has_acted(play, who) or not (target := aim(who)):
            return
        key = (_plan_depends_on(who), _plan_depends_on(target), defence.unaware(play, target))
        plan, index = self._plans.get(key) or self._plans.keep(key, _best_plan(play, who, target))
        plan.attacker, plan.target = who, target
        if index is not None:
            who.sheet.in_hand, plan.weapon = index, who.sheet.weapons[index]
        resolve(play, plan)

    def left_out(self, who: Fighter) -> str:
        sheet = who.sheet
        riders = [weapon.rider for weapon in sheet.weapons]
        parts = ("" if sheet.fear_rating is None else "its Fear Rating", sheet.special, *riders)
        return "; ".join(part.rstrip(".") for part in parts if part)
