"""The attack as the Turn panel offers it: its chips and its odds box."""

from collections.abc import Iterator

from msgspec.structs import replace

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.engine.rolls import explain
from judgescreen.core.fight.simple_turns import spend_action
from judgescreen.core.powers import supplies
from judgescreen.dice import signed
from judgescreen.errors import Refusal
from judgescreen.games.scarterra import attack_plan, defence, shields
from judgescreen.games.scarterra.attack import resolve
from judgescreen.games.scarterra.attack_plan import Plan, plan_attack, situation_of, weapon_of
from judgescreen.games.scarterra.condition_kinds import hindrance
from judgescreen.games.scarterra.harm import soak_of
from judgescreen.games.scarterra.house import REACH
from judgescreen.games.scarterra.pools import Pool, dice_text, percent, successes_text
from judgescreen.games.scarterra.rule_tables import AIMS
from judgescreen.games.scarterra.sheet import Fighter, Sheet, Weapon

_SITUATIONS = (
    Option("flank", "Flank", "+1 die, unless the target notices in time"),
    Option("rear", "Rear", "+2 dice, unless the target notices in time"),
    Option("blind", "Blind", "+2 difficulty; no ranged attacks"),
    Option("off-hand", "Off-hand", "+1 difficulty, unless Ambidextrous or with a light weapon"),
    Option("prone", "Target prone", "−1 difficulty hand to hand, +1 at range"),
    Option("struggling", "Target struggling", "+2 dice; a dagger adds 2 damage dice", True),
    Option("immobile", "Target immobile", "Hits, with +2 damage dice; +5 for a dagger through armor", True),
    Option("unaware", "Target unaware", "No defence, and no roll to guard a flank", True),
    Option("size", "Size", "A much bigger or much smaller target", True),
    Option("moving", "Hard move", "Jumping, balancing or sprinting adds difficulty. A walk is free", True),
    Option("split", "Split pool", "Only some of the dice go to this attack", True),
    Option("other", "Other modifier", "Any dice, difficulty or damage", True),
)
_REACHES = (
    Option("longer", "Longer reach", "The target defends at +1 difficulty", True),
    Option("shorter", "Shorter reach", "+1 difficulty", True),
)
_SIZES = (Option("-2", "Vast −2"), Option("-1", "Bigger −1"), Option("0", "Alike"), Option("1", "Smaller +1"))
_AIMS = [
    Option(
        key,
        f"{key.title()} {signed(one.difficulty)}" if one.difficulty else "Anywhere",
        f"{one.name}: {signed(one.difficulty)} difficulty, {signed(one.damage)} damage dice",
        rare=bool(one.difficulty),
    )
    for key, one in AIMS.items()
]


def _weapons(form: FilledForm[Sheet]) -> list[Option]:
    sheet, options = form.actor.sheet, []
    for index, weapon in enumerate(sheet.weapons):
        name = supplies.with_shots(form.world.rules, form.actor, weapon.name)
        soft, hard = (sheet.base_damage(weapon, hard) for hard in (False, True))
        state = "" if weapon.state == "ready" else f" ({weapon.state})"
        tip = f"{soft} dice soft, {hard} hard; {weapon.edge}, {weapon.harm}. {weapon.rider}"
        options.append(Option(str(index), f"{name} {soft}/{hard}{state}", tip.strip()))
    if sheet.raised_shield:
        options.append(
            Option("bash", "Shield bash", "Strength + 1, bashing. A botch puts the shield at risk")
        )
    return [*options, Option("unarmed", "Unarmed", "Strength, bashing")]


def _fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    yield Field("weapon", "Weapon", options=_weapons(form), default=attack_plan.usual_weapon(form))
    weapon = weapon_of(form)
    yield Field("situation", "Situation", "many", _situations(form, weapon))
    yield from _figure_fields(form, weapon)
    if form.targets:
        yield from _target_fields(form, weapon)


def _situations(form: FilledForm[Sheet], weapon: Weapon) -> list[Option]:
    settled = attack_plan.plain_facts(form)
    options = [option for option in _SITUATIONS if option.key not in settled]
    if form.targets and (shield := form.target.sheet.shield) and shield.held:
        tip = "Strike the shield itself: +1 difficulty, unless with a shield breaker"
        options.insert(0, Option("sunder", "Sunder", tip))
    if form.world.house(REACH) == "on" and not weapon.ranged:
        options += _REACHES
    return options


def _figure_fields(form: FilledForm[Sheet], weapon: Weapon) -> Iterator[Field]:
    picked = form.many("situation")
    size = attack_plan.size_difference(form.actor, form.target) if form.targets else 0
    if beside := bool(size or "size" in picked):
        yield Field("size", "Target is", options=_SIZES, default=str(size), remembered=False)
    if "moving" in picked:
        yield Field(
            "movement", "Move adds", "number", default=1, low=0, high=8, hint="Difficulty", beside=beside
        )
    if "split" in picked:
        dice = attack_plan.own_pool(form, weapon).dice
        label, half = f"Dice of {dice}", (dice + 1) // 2
        yield Field(
            "share", label, "number", default=half, low=0, high=dice, beside=beside or "moving" in picked
        )
    if "other" in picked:
        yield Field("dice", "Dice", "number", low=-20, high=20)
        yield Field("difficulty", "Difficulty", "number", low=-8, high=8, beside=True)
        yield Field("damage", "Damage dice", "number", low=-20, high=20, beside=True)


def _target_fields(form: FilledForm[Sheet], weapon: Weapon) -> Iterator[Field]:
    target, situation = form.target, situation_of(form)
    if "immobile" not in situation:
        ways = [
            Option(
                way,
                f"{defence.NAMES[way]} {defence.defence_dice(target, way)}",
                rare=way == defence.OFF_HAND_PARRY,
            )
            for way in defence.ways_to_defend(target, weapon.ranged)
        ]
        ways.append(Option(defence.NONE, "None", rare=True))
        usual = attack_plan.usual_defence(form, weapon, situation)
        yield Field("defence", "Defence", options=ways, default=usual, remembered=False)
    if "sunder" not in situation:
        yield Field("aim", "Aim", options=_AIMS, beside="immobile" not in situation, remembered=False)


def _target(form: FilledForm[Sheet]) -> Fighter:
    if not form.targets or form.target is form.actor:
        raise Refusal("Pick a target.")
    return form.target


def _warning(form: FilledForm[Sheet], plan: Plan) -> str:
    if held := hindrance(plan.attacker):
        return f"{plan.attacker.label} is {held}."
    if plan.weapon.state != "ready":
        return f"{plan.weapon.name} is {plan.weapon.state}."
    if empty := supplies.out_of_ammunition(form.world.rules, plan.attacker, plan.weapon.name):
        return empty
    if plan.target.state != "up":
        return f"{plan.target.label} is already out of the fight."
    if plan.weapon.shield_breaker and plan.way == defence.SHIELD:
        return "Shield breaker: a successful parry still damages the shield."
    return ""


def _damage_row(form: FilledForm[Sheet], plan: Plan) -> tuple[str, str, None]:
    if plan.sunder and (shield := plan.target.sheet.shield):
        dice = shields.damage_against_shield(plan.attacker, plan.weapon).dice
        return (
            "Shield damage",
            f"{dice_text(dice)}, less {shield.soak}; now {shields.shield_text(shield)}",
            None,
        )
    damage, soak = Pool("", plan.damage), soak_of(form.world, plan.target, plan.weapon.harm)
    return f"Damage {damage.dice} {plan.weapon.harm}", f"= {damage.sources}; soak {soak.dice}", None


def _preview(form: FilledForm[Sheet]) -> Preview:
    _target(form)
    plan = plan_attack(form)
    rows: list[tuple[str, str, float | None]] = [_damage_row(form, plan)]
    if plan.automatic:
        return Preview("No roll", "the target is immobile", "", 1.0, "to hit", "", _warning(form, plan), rows)
    outcomes, guard = plan.outcomes(), plan.defence
    pool = outcomes[0][0]
    if hardships := explain(pool.hardships):
        rows.insert(0, (f"Difficulty {pool.difficulty}", f"= {pool.base} · {hardships}", None))
    if hardships := explain(guard.hardships):
        rows.append((guard.name, f"{guard.aim}: {hardships}", None))
    if (shield := plan.target.sheet.shield) and shield.damage and not plan.sunder:
        rows.append(("Their shield", shields.shield_text(shield), None))
    if (blindside := plan.blindside) and blindside.reflex:
        needs = f"by {successes_text(blindside.needed)} on {dice_text(blindside.reflex.dice)}"
        rows.append((f"{blindside.bonus.source.capitalize()} denied", needs, blindside.chance_denied))
    success = sum(share * one.chances.at_least(1) for one, share in outcomes)
    botch = sum(share * one.chances.botch for one, share in outcomes)
    against = "undefended" if plan.way == defence.NONE else f"against {guard.name.lower()} {guard.dice}"
    return Preview(
        dice_text(pool.dice),
        f"{pool.aim}, {against}",
        pool.sources,
        sum(share * one.chances.beating(guard.chances) for one, share in outcomes),
        "to hit",
        f"{percent(success)} if undefended · {percent(botch)} botch",
        _warning(form, plan),
        rows,
    )


def _run(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    attacker, target = form.actor, _target(form)
    known = play.recall(plan_attack, (attack_plan.facts_of(play, attacker, target), form.picks), form)
    # A plan that is recalled was made for others just like them.
    plan = replace(known, attacker=attacker, target=target, weapon=attack_plan.weapon_of(form))
    if form.text("weapon").isdecimal():
        plan.attacker.sheet.in_hand = int(form.text("weapon"))
    resolve(play, plan)
    spend_action(play, plan.attacker)


ATTACK = Procedure[Sheet](
    key="attack",
    title="Attack",
    place="attack",
    fields=_fields,
    preview=_preview,
    reaches=lambda form: form.targets[:1],
    run=_run,
    button="Attack",
    words=("strike", "shoot", "sunder", "shield bash", "flank"),
)
