"""Going down, dying, fleeing and getting up: the one way to change someone's state in play."""

from judgescreen.core.engine.play import Play
from judgescreen.core.fight.conditions import break_free, let_go
from judgescreen.core.model.combatant import Combatant, S, State


def change_state(play: Play[S], who: Combatant[S], state: State) -> None:
    who.state = state
    if state == "dead":
        who.conditions = [condition for condition in who.conditions if not condition.clock]
    if state != "up":
        let_go(play, who)
    if state in ("dead", "fled"):
        break_free(play, who)
    for upkeep in play.upkeep:
        upkeep.state_changed(play, who)
