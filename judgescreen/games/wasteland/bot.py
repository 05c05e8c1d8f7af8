"""How Wasteland combatants spend their turns in a forecast."""

from msgspec.structs import replace

from judgescreen.core.engine.bot import Bot, TargetPicker
from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.fight.simple_turns import has_acted
from judgescreen.core.powers import supplies
from judgescreen.core.powers.actions import reload_if_empty
from judgescreen.games.wasteland.attack_form import ATTACK
from judgescreen.games.wasteland.attack_plan import defense, plan_attack, weapons_of
from judgescreen.games.wasteland.checks import checks_in
from judgescreen.games.wasteland.sheet import Fighter, Pool, Sheet

_UNREAD = Pool()
"""In place of the attacker's own dice, which have no bearing on their choice of weapon."""


def _best_weapon(play: Play[Sheet], who: Fighter, target: Fighter) -> str:
    """The most wounds past the armor; if none get past, the surest hit, to wear it down."""

    def worth(pick: str) -> tuple[float, float]:
        plan = plan_attack(FilledForm(play, who, [target], {"weapon": pick}), target)
        chance = plan.chance
        return chance * plan.through, chance

    weapons = enumerate(weapons_of(who))
    return max(
        (str(index) for index, one in weapons if supplies.usable(play.rules, who, one.name)), key=worth
    )


class WastelandBot(Bot[Sheet]):
    assumes = (
        "Everyone can reach everyone, and makes one Easy attack a turn with their best weapon for that target. "
        "Nobody checks against fear or heals, and wounds knock out but never kill."
    )

    def take_turn(self, play: Play[Sheet], who: Fighter, aim: TargetPicker[Sheet]) -> None:
        if who.has("stunned") or has_acted(play, who) or not (target := aim(who)):
            return
        unworn = replace(who.sheet, health=_UNREAD, cybernetic=_UNREAD, armor=_UNREAD)
        reads = (unworn, who.conditions, defense(target), target.sheet.protection)
        pick = play.recall(_best_weapon, reads, play, who, target)
        if not (who.sheet.powers.spent and reload_if_empty(play, who, weapons_of(who)[int(pick)].name)):
            ATTACK.take(play, FilledForm(play, who, [target], {"weapon": pick}))

    def leaves_out_dice(self, world: World[Sheet], who: Fighter) -> bool:
        return super().leaves_out_dice(world, who) or any(map(checks_in, self.left_out(world, who)))

    def left_out(self, world: World[Sheet], who: Fighter) -> list[str]:
        frightens = bool(who.sheet.fear_rating)
        return ["checks against its Fear Rating"] * frightens + super().left_out(world, who)
