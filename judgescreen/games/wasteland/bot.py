"""How Wasteland combatants spend their turns in a forecast."""

from judgescreen.core.engine.bot import Bot, Plans, Tactics, TargetPicker
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.fight.simple_turns import has_acted
from judgescreen.games.wasteland.attack import resolve
from judgescreen.games.wasteland.attack_plan import Plan, plan_attack, weapons_of
from judgescreen.games.wasteland.sheet import Fighter, Sheet


def _best_plan(play: Play[Sheet], who: Fighter, target: Fighter) -> Plan:
    """The most wounds past the armor; if none get past, the surest hit, to wear it down."""
    picks = map(str, range(len(weapons_of(who))))
    plans = [plan_attack(FilledForm(play, who, [target], {"weapon": pick}), target) for pick in picks]
    return max(plans, key=lambda plan: (plan.chance * plan.through, plan.chance))


def _plan_depends_on(who: Fighter) -> object:
    """An id may be another creature's in the next fight, when numbers are rolled or reinforcements come."""
    sheet = who.sheet
    conditions = (
        tuple([(one.penalty, one.defence_loss) for one in who.conditions]) if who.conditions else None
    )
    return who.id, who.name, sheet.defense, sheet.armor_rating, sheet.armor.current, conditions


class WastelandBot(Bot[Sheet]):
    assumes = (
        "Everyone can reach everyone, and makes one Easy attack a turn with their best weapon for that target. "
        "Nobody checks against fear, heals or flees, and wounds knock out but never kill."
    )

    def __init__(self, tactics: Tactics) -> None:
        super().__init__(tactics)
        self._plans: Plans[Plan] = Plans()

    def take_turn(self, play: Play[Sheet], who: Fighter, aim: TargetPicker[Sheet]) -> None:
        if who.has("stunned") or has_acted(play, who) or not (target := aim(who)):
            return
        key = (_plan_depends_on(who), _plan_depends_on(target))
        plan = self._plans.get(key) or self._plans.keep(key, _best_plan(play, who, target))
        plan.attacker, plan.target = who, target
        resolve(play, plan)

    def left_out(self, who: Fighter) -> str:
        sheet = who.sheet
        riders = [weapon.rider for weapon in sheet.weapons]
        parts = ("its Fear Rating" if sheet.fear_rating else "", sheet.special, *riders)
        return "; ".join(part.rstrip(".") for part in parts if part)
