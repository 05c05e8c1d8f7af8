"""Going down, dying, fleeing and getting up: the one way to change someone's state in play."""

from judgescreen.core.engine.play import Play
from judgescreen.core.fight.conditions import break_free, let_go
from judgescreen.core.model.combatant import Combatant, S, State


def change_state(play: Play[S], who: Combatant[S], state: State) -> None:
    if play.narrates and state != who.state:
        _tell_the_players(play, who, state)
    who.state = state
    if state == "dead" and who.conditions:
        who.conditions = [condition for condition in who.conditions if not condition.clock]
    if state != "up":
        let_go(play, who)
    if state in ("dead", "fled") and who.conditions:
        break_free(play, who)
    for upkeep in play.upkeep:
        upkeep.state_changed(play, who)


def _tell_the_players(play: Play[S], who: Combatant[S], state: State) -> None:
    if who.state == "up":
        who.felled_by = _cause(play, who)
    if seat := play.fight.seats.get(who.id):
        seat.went_out = play.fight.round
    if state != "up":
        play.moment("death" if state == "dead" else "fall" if state == "down" else "rout", who)


def _cause(play: Play[S], victim: Combatant[S]) -> str:
    """Damage that the Judge simply types is put down to whoever is acting, if that is an enemy."""
    cause, actor = play.cause, play.scene.actor
    if isinstance(cause, str):
        return cause
    if culprit := cause or (actor if actor and actor.opposes(victim) else None):
        known = culprit is not victim and not culprit.hidden and culprit.seen_as
        return culprit.public_name if known else ""
    return next((one.name for one in victim.conditions if one.damage and not one.hidden), "")
