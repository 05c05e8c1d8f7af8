"""How Wasteland combatants spend their turns in a forecast."""

from judgescreen.core.engine.bot import Bot, TargetPicker
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.fight.simple_turns import has_acted
from judgescreen.games.wasteland.attack_form import ATTACK
from judgescreen.games.wasteland.attack_plan import plan_attack, weapons_of
from judgescreen.games.wasteland.sheet import Fighter, Sheet


def _best_weapon(play: Play[Sheet], who: Fighter, target: Fighter) -> str:
    """The most wounds past the armor; if none get past, the surest hit, to wear it down."""

    def worth(pick: str) -> tuple[float, float]:
        plan = plan_attack(FilledForm(play, who, [target], {"weapon": pick}), target)
        chance = plan.chance
        return chance * plan.through, chance

    return max(map(str, range(len(weapons_of(who)))), key=worth)


class WastelandBot(Bot[Sheet]):
    assumes = (
        "Everyone can reach everyone, and makes one Easy attack a turn with their best weapon for that target. "
        "Nobody checks against fear, heals or flees, and wounds knock out but never kill."
    )

    def take_turn(self, play: Play[Sheet], who: Fighter, aim: TargetPicker[Sheet]) -> None:
        if who.has("stunned") or has_acted(play, who) or not (target := aim(who)):
            return
        ATTACK.take(play, FilledForm(play, who, [target], {"weapon": _best_weapon(play, who, target)}))

    def left_out(self, who: Fighter) -> str:
        sheet = who.sheet
        riders = [weapon.rider for weapon in sheet.weapons]
        parts = ("its Fear Rating" if sheet.fear_rating else "", sheet.special, *riders)
        return "; ".join(part.rstrip(".") for part in parts if part)
