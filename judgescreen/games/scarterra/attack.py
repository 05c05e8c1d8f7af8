"""Rolling an attack: the blindside, the attack, the defence, and what then strikes flesh or shield."""

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.model.scene import Reminder, Tone
from judgescreen.core.powers import supplies
from judgescreen.games.scarterra import defence, shields
from judgescreen.games.scarterra.attack_plan import Plan
from judgescreen.games.scarterra.harm import roll_damage
from judgescreen.games.scarterra.pools import Pool, Result
from judgescreen.games.scarterra.sheet import DESTROYED, SHIELD_BASH, Sheet


def resolve(play: Play[Sheet], plan: Plan) -> None:
    attacker, target = plan.attacker, plan.target
    if plan.weapon.rider:
        supplies.spend(play, attacker, supplies.ammunition_of(play.rules, attacker, plan.weapon.name))
    if plan.automatic:
        play.log(f"{_opening(plan)}: an automatic hit")
        _land(play, plan, 0)
        return
    pool = _after_blindside(play, plan)
    attack = pool.roll(play, attacker)
    if play.narrates:
        play.log(f"{_opening(plan)}: {pool.told(attack)}", "bad" if attack.botch else "plain")
    guard = _defend(play, plan, attack)
    net = attack.successes - guard.successes
    if play.narrates:
        _report(play, plan, attack, guard)
    if net > 0:
        _land(play, plan, net - 1)
    elif attack.botch and guard.botch:
        _both_botch(play, plan)
    elif plan.way == defence.SHIELD and guard.botch:
        shields.strike_shield(play, attacker, plan.weapon, target, shields.UNCANNY_FORCE)
    elif plan.way == defence.SHIELD and attack.successes and plan.weapon.shield_breaker:
        shields.strike_shield(play, attacker, plan.weapon, target)
    if attack.botch and plan.weapon is SHIELD_BASH:
        shields.strike_shield(play, target, target.sheet.wielded, attacker)


def _opening(plan: Plan) -> str:
    what = f"{plan.target.label}’s shield" if plan.sunder else plan.target.label
    return f"{plan.attacker.label} attacks {what} ({plan.weapon.name})"


def _after_blindside(play: Play[Sheet], plan: Plan) -> Pool:
    blindside = plan.blindside
    if blindside is None:
        return plan.pool
    if blindside.reflex:
        noticed = blindside.reflex.roll(play, plan.target)
        denied = noticed.successes >= blindside.needed
        told = f"{blindside.reflex.told(noticed)}, needing {blindside.needed}"
        play.log(
            f"{plan.target.label} {'guards' if denied else 'exposes'} their {blindside.bonus.source}: {told}"
        )
        if denied:
            return plan.pool
    return plan.pool.plus(blindside.bonus)


def _defend(play: Play[Sheet], plan: Plan, attack: Result) -> Result:
    """A plain miss needs no defence roll, except that a shield parry can still be botched."""
    if not plan.defence.dice or not (attack.successes or attack.botch or plan.way == defence.SHIELD):
        return Result()
    guard = plan.defence.roll(play, plan.target)
    if play.narrates:
        play.log(f"{plan.target.label}, {plan.defence.name}: {plan.defence.told(guard)}")
    return guard


def _report(play: Play[Sheet], plan: Plan, attack: Result, guard: Result) -> None:
    attacker, target, net = plan.attacker, plan.target, attack.successes - guard.successes
    stopped = "dodged" if plan.way == defence.DODGE else "parried"
    verdict = "hit" if net > 0 else "botch" if attack.botch else stopped if attack.successes else "miss"
    if net > 0:
        play.log(f"{attacker.label} hits by {net}", "good" if attacker.friendly else "bad")
    else:
        play.log(f"The attack is {verdict}" if attack.successes else f"{attacker.label} misses")
    if target.friendly and attack.successes and plan.defence.dice:
        # A foe's attack is usually secret, which leaves the defence as the players' roll to show.
        result: tuple[str, Tone] = ("is hit", "bad") if net > 0 else (stopped, "good")
        play.announce(target, "defended against", guard.successes, *result, attacker)
    tone: Tone = "good" if net > 0 else "bad" if attack.botch else "plain"
    play.announce(attacker, "attacked", attack.successes, verdict, tone, target)
    if attack.botch:
        play.moment("fumble", attacker, title="Botch")


def _land(play: Play[Sheet], plan: Plan, extra_successes: int) -> None:
    weapon = plan.weapon
    if plan.sunder:
        shields.strike_shield(play, plan.attacker, weapon, plan.target)
        return
    dice = [*plan.damage, Modifier(extra_successes, "extra successes")]
    rider = weapon.rider and "; ".join(play.rules.read_powers(plan.attacker.sheet).left_to_judge(weapon.name))
    if roll_damage(play, plan.attacker, plan.target, dice, weapon.harm) and rider:
        play.remind(Reminder(title=f"{weapon.name} wounded {plan.target.label}", text=rider))


def _both_botch(play: Play[Sheet], plan: Plan) -> None:
    """The rules leave it to the Judge, with two suggestions. Fists and fangs neither break nor drop."""
    shield = plan.target.sheet.shield if plan.way == defence.SHIELD else None
    loose = plan.weapon is not SHIELD_BASH and plan.weapon.kind != "natural"
    options = {"nothing": "Nothing but laughter"}
    if shield and loose:
        options |= {
            "broken": "Weapon and shield break",
            "dropped": "The shield drops, the weapon stuck in it",
        }
    elif shield or loose:
        thing = "The shield" if shield else "The attacker’s weapon"
        options |= {"broken": f"{thing} breaks", "dropped": f"{thing} is dropped"}
    fate = play.choose("Both botch: what happens?", list(options), name=options.__getitem__)
    play.log(f"Both botch. {options[fate]}", "plain" if fate == "nothing" else "bad")
    if fate == "nothing":
        return
    if loose:
        plan.weapon.state = "broken" if fate == "broken" else "dropped"
    if shield and fate == "broken":
        shields.dent(play, plan.target, DESTROYED)
    elif shield:
        shield.dropped = True
