"""Breaking a shield, and what comes through when it gives way."""

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.rolls import Modifier
from judgescreen.errors import Refusal
from judgescreen.games.scarterra.harm import roll_damage
from judgescreen.games.scarterra.pools import Pool
from judgescreen.games.scarterra.sheet import DESTROYED, USELESS, Fighter, Sheet, Shield, Weapon

UNCANNY_FORCE = Modifier(2, "botched parry")
THROUGH_THE_SHIELD = Modifier(-2, "through the shield")


def shield_text(shield: Shield) -> str:
    return "Dropped" if shield.dropped else f"{shield.state} {DESTROYED - shield.damage} / {DESTROYED}"


def damage_against_shield(striker: Fighter, weapon: Weapon, *more: Modifier) -> Pool:
    hard = Modifier(striker.sheet.base_damage(weapon, hard=True), f"{weapon.name}, hard")
    return Pool("Damage to the shield", [hard, *more], can_botch=False)


def strike_shield(
    play: Play[Sheet], striker: Fighter, weapon: Weapon, bearer: Fighter, *more: Modifier
) -> None:
    """However a shield is struck, the damage is the same: the hard rating, less its automatic soak."""
    shield = bearer.sheet.shield
    assert shield is not None
    damage = damage_against_shield(striker, weapon, *more)
    dealt = damage.roll(play, striker)
    if play.narrates:
        play.log(f"Damage to {bearer.label}’s shield: {damage.told(dealt)}, less {shield.soak} soak")
    levels = max(dealt.successes - shield.soak, 0)
    gives_way = shield.damage + levels >= DESTROYED
    dent(play, bearer, USELESS - shield.damage if gives_way and weapon.edge == "piercing" else levels)
    if play.narrates:
        _announce(play, striker, bearer, dealt.successes)
    if gives_way:
        _pass_through(play, striker, weapon, bearer)


def _announce(play: Play[Sheet], striker: Fighter, bearer: Fighter, successes: int) -> None:
    """The players see their own damage roll, or the levels left on their own shield; never a foe's figure."""
    shield = bearer.sheet.shield
    assert shield is not None
    if striker.friendly:
        verdict = f"shield {shield.state.lower()}" if shield.state != "OK" else "the shield holds"
        play.announce(striker, "struck the shield of", successes, verdict, "good", bearer)
    elif bearer.friendly:
        verdict = f"shield levels left: {shield.state}"
        play.announce(bearer, "took a blow from", DESTROYED - shield.damage, verdict, "bad", striker)


def dent(play: Play[Sheet], bearer: Fighter, levels: int) -> None:
    shield = bearer.sheet.shield
    if shield is None:
        raise Refusal(f"{bearer.label} has no shield.")
    shield.damage = min(shield.damage + levels, DESTROYED)
    if play.narrates:
        play.log(f"{bearer.label}’s shield: {shield_text(shield)}", "bad" if levels else "plain")


def _pass_through(play: Play[Sheet], striker: Fighter, weapon: Weapon, bearer: Fighter) -> None:
    play.log(f"The shield gives way, and the blow carries through to {bearer.label}", "bad")
    dice = [Modifier(striker.sheet.base_damage(weapon, bearer.sheet.hard_target), weapon.name)]
    if weapon.edge != "bludgeoning":
        dice.append(THROUGH_THE_SHIELD)
    roll_damage(play, striker, bearer, dice, weapon.harm if weapon.edge == "piercing" else "bashing")
