"""Rolling an attack, and carrying it through to its last consequence."""

from typing import Literal

from msgspec.structs import replace

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.engine.rolls import Modifier, Needed, Roll
from judgescreen.core.fight.conditions import inflict
from judgescreen.core.fight.targets import allies_of
from judgescreen.core.model.combatant import Duration
from judgescreen.core.powers import supplies
from judgescreen.dice import d, parse
from judgescreen.games.shatterlands import actions, harm, rolls, triggers
from judgescreen.games.shatterlands.attack import blast, crits
from judgescreen.games.shatterlands.attack.planning import (
    HEAVE_DC,
    Plan,
    plan_attack,
    plan_for_another,
    plan_spread,
    shots_fired,
)
from judgescreen.games.shatterlands.powers import defences
from judgescreen.games.shatterlands.sheet import Fighter, Sheet

MISSED_MISSILES = "Missiles that missed"
VERDICTS = ("hit", "miss", "crit", "fumble")
_TONES: dict[str, Literal["plain", "good", "bad"]] = {
    "hit": "good",
    "crit": "good",
    "miss": "plain",
    "fumble": "bad",
}


def strike(play: Play[Sheet], form: FilledForm[Sheet], die: int | None = None) -> str:
    """One attack by the form's actor on its target. Returns the verdict; spends no action."""
    return resolve(play, form, plan_attack(form, form.targets[0], die))


def resolve(play: Play[Sheet], form: FilledForm[Sheet], plan: Plan) -> str:
    attacker, weapon = plan.attacker, plan.weapon
    if play.narrates:
        deed = "charges" if "charge" in plan.situation else "attacks"
        play.log(
            f"{attacker.label} {deed} {plan.target.label}"
            + ("" if weapon.name == "Attack" else f": {weapon.name}")
        )
    if weapon.rider:
        supplies.spend(
            play,
            attacker,
            supplies.ammunition_of(play.rules, attacker, weapon.name),
            shots_fired(form, weapon),
        )
    if "charge" in plan.situation:
        actions.spend_move(play, attacker)
        inflict(play, attacker, "charged", Duration("turn_start"))
    if plan.band == "heave" and not _heave(play, attacker):
        if weapon.kind == "grenade":
            _explode(play, form, plan, Roll(0), "miss")
        return "miss"
    # Planned first, so that nothing which the first target suffers can change it.
    spread = plan_spread(form, plan) if weapon.kind == "shotgun" else None
    roll = _roll_to_hit(play, plan, VERDICTS)
    verdict = verdict_of(plan, roll)
    if play.narrates:
        _report(play, plan, roll, verdict)
    if verdict == "fumble":
        crits.fumble(play, plan)
    elif weapon.kind == "grenade":
        _explode(play, form, plan, roll, verdict)
        return verdict
    elif verdict != "miss":
        _hit(play, plan, plan.target, roll, crit=verdict == "crit")
    spread_hit = spread is not None and verdict != "fumble" and _spread(play, plan, spread, roll, verdict)
    if verdict == "miss" and not spread_hit:
        _miss(play, form, plan)
    return verdict


def verdict_of(plan: Plan, roll: Roll) -> str:
    """A total that is called without its die can only hit or miss: the Judge has keys for the other two."""
    if roll.verdict:
        return roll.verdict
    if roll.faces:
        if roll.faces[0] == 1:
            return "fumble"
        if roll.faces[0] >= plan.threat:
            return "crit"
    return "hit" if roll.total >= plan.ac else "miss"


def _roll_to_hit(play: Play[Sheet], plan: Plan, verdicts: tuple[str, ...]) -> Roll:
    check = plan.check
    return play.roll(
        check.dice,
        check.name,
        by=plan.attacker,
        modifiers=check.modifiers,
        wants="natural",
        against=Needed(plan.ac, "AC {}"),
        verdicts=verdicts,
        luck=True,
    )


def _report(play: Play[Sheet], plan: Plan, roll: Roll, verdict: str) -> None:
    words, tone = "critical hit" if verdict == "crit" else verdict, _TONES[verdict]
    rolled = f"rolled a {words}" if roll.verdict else f"rolled {roll}: {words}"
    play.log(f"{plan.attacker.label} {rolled}", tone)
    if not roll.verdict:
        play.announce(plan.attacker, "attacked", roll.total, words, tone, plan.target)


def _heave(play: Play[Sheet], thrower: Fighter) -> bool:
    if rolls.attempt(play, thrower, rolls.skill(thrower, "strength"), HEAVE_DC).total >= HEAVE_DC:
        return True
    play.log(f"The throw lands {play.roll(d(6), 'Short by, in fives of feet').total * 5} ft short", "bad")
    return False


def _hit(play: Play[Sheet], plan: Plan, victim: Fighter, roll: Roll, crit: bool = False) -> None:
    _land(play, plan, victim, _roll_damage(play, plan, victim, roll), crit, roll)


def _explode(play: Play[Sheet], form: FilledForm[Sheet], plan: Plan, roll: Roll, verdict: str) -> None:
    """One damage roll and a save each. A crit falls on the target alone."""
    victims = blast.caught(play, form, plan.target, hit=verdict != "miss")
    damage = _roll_damage(play, plan, plan.target, roll) if victims else 0
    for victim, taken in zip(
        victims, blast.after_saves(play, form, victims, damage, plan.kinds), strict=True
    ):
        struck = verdict != "miss" and victim is plan.target
        # A hit always deals at least 1, whatever the save.
        dealt = max(taken, min(damage, 1)) if struck else taken
        _land(play, plan, victim, dealt, struck and verdict == "crit", roll)


def _land(play: Play[Sheet], plan: Plan, victim: Fighter, damage: int, crit: bool, attack: Roll) -> None:
    if crit and defences.immune_to(victim, "crits"):
        play.log(f"{victim.label} is immune to critical hits, so it is a plain hit")
        crit = False
    if crit:
        crits.critical_hit(play, plan, damage, attack.natural)
    elif plan.damage is not None:
        harm.wound(play, victim, damage, plan.subdual, plan.kinds if victim.sheet.special else None)
    if plan.weapon.rider or plan.attacker.sheet.special or victim.sheet.special:
        triggers.after_hit(play, plan.attacker, plan.weapon, victim)


def _roll_damage(play: Play[Sheet], plan: Plan, victim: Fighter, attack: Roll) -> int:
    dice, modifiers, weapon = plan.damage, plan.damage_modifiers, plan.weapon
    if dice is None:
        return 0
    if weapon.bonus_die_damage and weapon.bonus_die:
        bonus_die = parse(weapon.bonus_die)
        if attack.faces:
            modifiers = [*modifiers, Modifier(bonus_die.total(attack.faces[1:]), "bonus die")]
        else:
            dice += bonus_die
    label = "Damage" if victim is plan.target else f"Damage to {victim.label}"
    roll = play.roll(dice, label, by=plan.attacker, modifiers=modifiers, luck=True)
    if play.narrates and (plan.halved or str(roll) != str(roll.total)):
        play.log(f"{label}: {roll}" + (", halved at this range" if plan.halved else ""))
    return max(roll.total // 2 if plan.halved else roll.total, 1)


def _spread(play: Play[Sheet], plan: Plan, spread: Plan, roll: Roll, verdict: str) -> bool:
    """The same die against a second target, with damage of its own."""
    second, harder = spread.target, (spread.ac - spread.check.bonus) - (plan.ac - plan.check.bonus)
    if verdict == "crit":
        hits = True
    elif not roll.verdict:
        hits = roll.total >= plan.ac + harder
    elif harder <= 0 if verdict == "hit" else harder >= 0:
        hits = verdict == "hit"
    else:
        # A bare "hit" or "miss" does not say whether the total was good enough for the second target.
        label = f"The spread needs a total of {plan.ac + harder} for {second.label}"
        hits = play.choose(label, ("Hit", "Miss"), default=int(verdict != "hit")) == "Hit"
    play.log(f"The spread {'hits' if hits else 'misses'} {second.label}, AC {spread.ac}")
    if hits:
        _hit(play, plan, second, roll)
    return hits


def _miss(play: Play[Sheet], form: FilledForm[Sheet], plan: Plan) -> None:
    attacker, kind = plan.attacker, plan.weapon.kind
    if kind == "melee":
        holder = _ally_holding(play, plan) if plan.target.conditions else None
        if holder and rolls.percent_chance(play, f"The blow hits {holder.label} instead", 50):
            _hit(play, plan, holder, Roll(0))
        return
    if "into-melee" in plan.situation and _friendly_fire(play, form, plan):
        return
    if kind in ("missile", "thrown") and attacker.friendly:
        play.fight.tallies[MISSED_MISSILES] = play.fight.tallies.get(MISSED_MISSILES, 0) + 1


def _ally_holding(play: Play[Sheet], plan: Plan) -> Fighter | None:
    holders = {one.source for one in plan.target.conditions if one.key == "pinned"}
    return next((who for who in allies_of(play, plan.attacker) if who.id in holders), None)


def _friendly_fire(play: Play[Sheet], form: FilledForm[Sheet], plan: Plan) -> bool:
    """On the new roll a 1 only misses and a 20 only hits, and it cannot stray again."""
    marked = form.many("allies")
    allies = [
        who for who in allies_of(play, plan.attacker) if str(who.id) in marked and who is not plan.target
    ]
    if not allies or not rolls.percent_chance(play, "The shot strays towards an ally", 50):
        return False
    ally = rolls.at_random(play, "Which ally", allies)
    stray = plan_for_another(form, ally)
    stray.check = replace(stray.check, name=f"Stray shot at {ally.label}")
    roll = _roll_to_hit(play, stray, VERDICTS[:2])
    hits = verdict_of(stray, roll) in ("hit", "crit")
    play.log(
        f"The stray shot {'hits' if hits else 'misses'} {ally.label}: {roll} against AC {stray.ac}", "bad"
    )
    if hits:
        _hit(play, stray, ally, roll)
    return hits
