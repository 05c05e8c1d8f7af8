"""Rolling an attack, and dealing its wounds."""

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.rolls import Needed, Roll
from judgescreen.core.model.scene import Reminder
from judgescreen.core.powers import supplies
from judgescreen.games.wasteland.attack_plan import Plan
from judgescreen.games.wasteland.harm import take_hit
from judgescreen.games.wasteland.sheet import Sheet


def resolve(play: Play[Sheet], plan: Plan) -> None:
    powers = play.rules.read_powers(plan.attacker.sheet) if plan.weapon.rider else None
    if powers:
        supplies.spend(play, plan.attacker, powers.ammunition(plan.weapon.name))
    roll = play.roll(
        plan.dice,
        "Attack",
        by=plan.attacker,
        modifiers=plan.modifiers,
        against=Needed(plan.defense, "Defense {}"),
        verdicts=("hit", "miss"),
    )
    hit = roll.verdict == "hit" if roll.verdict else roll.total >= plan.defense
    if play.narrates:
        _report(play, plan, roll, hit)
    if hit:
        take_hit(play, plan.target, plan.weapon.wounds)
        if powers and play.narrates and (rider := "; ".join(powers.left_to_judge(plan.weapon.name))):
            play.remind(Reminder(title=f"{plan.weapon.name} hit {plan.target.label}", text=rider))


def _report(play: Play[Sheet], plan: Plan, roll: Roll, hit: bool) -> None:
    verdict = "hit" if hit else "miss"
    told = verdict if roll.verdict else f"{roll} against Defense {plan.defense}, {verdict}"
    play.log(f"{plan.attacker.label} attacks {plan.target.label} ({plan.weapon.name}): {told}")
    if not roll.verdict:
        play.announce(plan.attacker, "attacked", roll.total, verdict, "good" if hit else "plain", plan.target)
