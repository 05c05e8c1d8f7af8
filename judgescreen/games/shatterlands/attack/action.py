"""The attack as the Turn panel offers it: its chips, its odds box, and the action that it spends."""

from collections.abc import Iterator, Sequence

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight.targets import allies_of
from judgescreen.core.powers import supplies
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import actions, rule_tables, stats
from judgescreen.games.shatterlands.attack import blast, grapple, planning
from judgescreen.games.shatterlands.attack.planning import SITUATIONS, UNARMED, Plan, plan_attack, weapon_of
from judgescreen.games.shatterlands.attack.resolving import strike
from judgescreen.games.shatterlands.attack.routines import routine_name, routines_of
from judgescreen.games.shatterlands.condition_kinds import can_act
from judgescreen.games.shatterlands.powers.sheet_powers import powers_of
from judgescreen.games.shatterlands.rolls import percent
from judgescreen.games.shatterlands.sheet import Fighter, Sheet, Weapon

_USUAL = ("cover", "into-melee", "untrained", "squeezing", "higher")


def _fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    sheet = form.actor.sheet
    yield Field("weapon", "Weapon", options=_weapons(sheet), default=planning.usual_weapon(sheet))
    if len(sheet.action_dice) > 1 and form.text("weapon") not in routines_of(sheet):
        dice = [
            Option(str(i), actions.action_die(form.actor, i).pretty) for i in range(len(sheet.action_dice))
        ]
        unspent = str(actions.next_die(form.world, form.actor) or 0)
        yield Field("die", "Die", options=dice, default=unspent, beside=True, remembered=False)
    if form.text("weapon") == "grapple":
        yield grapple.size_field()
        return
    if form.text("weapon") == "other":
        yield Field("kind", "Kind", options=(Option("melee", "Melee"), Option("missile", "Missile")))
        yield Field("to-hit", "To hit", "number", default=0, high=99, beside=True)
        yield Field("damage", "Damage", "text", default="1d6", beside=True)
    weapon = weapon_of(form)
    if weapon.kind != "melee":
        yield from _shot_fields(form, weapon)
    yield Field("situation", "Situation", "many", _situations(form, weapon))
    if "into-melee" in form.many("situation") and weapon.kind != "grenade":
        allies = [Option(str(who.id), who.label) for who in allies_of(form.world, form.actor)]
        yield Field("allies", "In the melee", "many", allies, [ally.key for ally in allies])
    if "extra" in form.many("situation"):
        yield Field("extra", "To hit", "number", default=0, high=99)
        yield Field("steps", "Die steps", "number", default=0, low=-12, high=12, beside=True)
        yield Field("extra-damage", "Damage", "number", default=0, beside=True)


def _weapons(sheet: Sheet) -> list[Option]:
    options = [
        Option(pick, routine_name(sheet, routine), "Each attack in turn; several targets share them")
        for pick, routine in routines_of(sheet).items()
    ]
    for index, weapon in enumerate(sheet.weapons):
        state = "" if weapon.state == "ready" else f"({weapon.state})"
        ammunition = powers_of(sheet).reading.ammunition(weapon.name)
        left = ammunition.pips(sheet.powers) if ammunition else ""
        label = " ".join(filter(None, (weapon.name, stats.damage_text(sheet, weapon), left, state)))
        options.append(Option(str(index), label, weapon.rider))
    other = Option(
        "other", "Other weapon" if options else "Any weapon", "Type its bonus and damage", bool(options)
    )
    bare = [
        Option("unarmed", "Unarmed", "1d3 + Strength, subdual"),
        Option("grapple", "Grapple", "Win to pin"),
    ]
    return [*options, *bare, other] if options else [other, *bare]


def _row(key: str, name: str, melee: bool = False, tip: str = "", rare: bool = False) -> Option:
    return Option(key, f"{name} {rule_tables.adjustment(key, melee).text}".strip(), tip, rare)


def _bands(sheet: Sheet, weapon: Weapon) -> list[Option]:
    distance = Option("feet", "Distance", "Type the distance in feet")
    if weapon.kind in ("thrown", "grenade"):
        reach = rule_tables.throwing_range(sheet)
        heave = Option("heave", "Heave −2d", f"To {2 * reach} ft, with a DC 12 Strength check")
        return [Option("short", f"To {reach} ft"), _row("long", "Further"), heave, distance]
    normal, maximum = planning.ranges(weapon)
    limits = {"short": normal, "medium": maximum, "long": 2 * maximum}
    bands = [_row(key, key.title(), tip=f"To {feet} ft" if feet else "") for key, feet in limits.items()]
    if weapon.kind == "shotgun":
        bands.insert(0, Option("point-blank", "Point blank", "To 10 ft: buckshot’s damage dice step up"))
    return [*bands, distance] if maximum else bands


def _shot_fields(form: FilledForm[Sheet], weapon: Weapon) -> Iterator[Field]:
    yield Field("range", "Range", options=_bands(form.actor.sheet, weapon), default="short")
    if form.text("range") == "feet":
        yield Field("feet", "Feet", "number", default=30, low=0, high=9999, beside=True)
    if weapon.kind == "firearm" or weapon.automatic:
        modes = [_row(mode, mode.title()) for mode in ("single", "burst", "auto")]
        yield Field("fire", "Fire", options=modes, default=weapon.fire_mode, beside=True, remembered=False)
    if weapon.kind == "shotgun":
        yield from _shell_fields(form, weapon)
    if weapon.kind == "grenade":
        yield from blast.fields(form)


def _shell_fields(form: FilledForm[Sheet], weapon: Weapon) -> Iterator[Field]:
    shells = (
        Option("buckshot", "Buckshot"),
        Option("slug", "Slug", "No spread, step or falloff"),
        Option("exotic", "Exotic", "A shell with damage of its own"),
    )
    yield Field("ammo", "Shell", options=shells, beside=True)
    if form.text("ammo") == "exotic":
        yield Field("shell", "Damage", "text", default=weapon.damage, beside=True)
    out_of_reach = form.text("range") == "feet" and form.number("feet") > 2 * planning.ranges(weapon)[1]
    if form.targets and not out_of_reach and planning.spreads(form, weapon):
        others = [
            w for w in form.world.scene.fighters if not w.out and w is not form.actor and w is not form.target
        ]
        options = [Option("", "Nobody"), *(Option(str(who.id), who.label) for who in others)]
        second = str(form.targets[1].id) if len(form.targets) > 1 else ""
        yield Field("spread", "Spread to", "menu", options, second, beside=True, remembered=False)
        if pick := form.text("spread"):
            other = form.world.scene.who(int(pick))
            theirs = [
                option
                for option in _modifier_rows(form, other, melee=False)
                if option.key in planning.OF_THE_TARGET
            ]
            yield Field("spread-situation", "Second target", "many", theirs, remembered=False)


def _modifier_rows(form: FilledForm[Sheet], target: Fighter | None, melee: bool) -> Iterator[Option]:
    """The rows of the modifier table that could apply, and that no condition has applied already."""
    for key, name in SITUATIONS.items():
        if rule_tables.adjustment(key, melee).text and not planning.already_applies(key, form.actor, target):
            rare = key not in _USUAL or (melee and key == "squeezing")
            option = _row(key, name.capitalize(), melee, rare=rare)
            if "entangled" in key:
                option = option._replace(label=name.capitalize(), tip="As the house rule has it")
            yield option


def _situations(form: FilledForm[Sheet], weapon: Weapon) -> list[Option]:
    melee, target = weapon.kind == "melee", form.targets[0] if form.targets else None
    options = (
        [
            Option(
                "charge",
                f"Charge +{planning.charge_bonus(form.actor.sheet)}",
                "−2 AC until their next turn",
                once=True,
            )
        ]
        if melee
        else []
    )
    options += _modifier_rows(form, target, melee)
    if melee and weapon is not UNARMED:
        options.append(
            Option("subdual", "Subdual", "Damage die a step lower; knocks out", not weapon.subdual)
        )
    if weapon.kind == "shotgun":
        options.append(Option("one-handed", "One-handed −2", rare=True))
    options.append(Option("free", "Free attack", "Spends no action die", rare=True, once=True))
    return [*options, Option("extra", "Other modifier", "Any bonus, die step or damage", rare=True)]


def _check_target(form: FilledForm[Sheet]) -> None:
    if not form.targets or form.targets[0] is form.actor:
        raise Refusal("Pick a target.")


def _warning(form: FilledForm[Sheet], plan: Plan) -> str:
    weapon, mode = plan.weapon, form.text("fire")
    if "free" not in plan.situation and (obstacle := actions.obstacle(form.world, plan.attacker)):
        return obstacle
    if weapon.state != "ready":
        return f"{weapon.name} is {weapon.state}."
    if empty := supplies.out_of_ammunition(
        form.world.rules, plan.attacker, weapon.name, planning.shots_fired(form, weapon)
    ):
        return empty
    if plan.target.state != "up":
        return f"{plan.target.label} is already out of the fight."
    furthest = 2 * rule_tables.throwing_range(plan.attacker.sheet)
    if weapon.kind in ("thrown", "grenade") and form.number("feet") > furthest:
        return f"Even a heave takes {plan.attacker.label}’s throw only {furthest} ft."
    if mode and mode != weapon.fire_mode:
        return (
            "Changing fire mode takes an action." if weapon.automatic else f"{weapon.name} is not automatic."
        )
    return "Hallucinating: they may take an ally for the enemy." if plan.attacker.has("hallucinating") else ""


def _preview(form: FilledForm[Sheet]) -> Preview:
    _check_target(form)
    if form.text("weapon") == "grapple":
        return grapple.preview_grapple(form)
    plan = plan_attack(form, form.target)
    check, odds, aim = plan.check, plan.odds(), f"against AC {plan.ac}"
    if len(check.dice.sides) == 1:
        needed = min(max(plan.ac - check.bonus - check.dice.bonus, 2), plan.threat)
        aim += f", needs {needed}+" if needed <= check.dice.sides[0] else ", out of this die’s reach"
    if plan.band == "heave":
        aim += ", after a DC 12 Strength check"
    other = f"{percent(odds.crit)} crit · {percent(odds.fumble)} fumble"
    spread = planning.plan_spread(form, plan)
    rows = (
        [(spread.target.label, f"{spread.check.formula} against AC {spread.ac}", spread.odds().hit)]
        if spread
        else []
    )
    return Preview(check.formula, aim, check.sources, odds.hit, "to hit", other, _warning(form, plan), rows)


def _reaches(form: FilledForm[Sheet]) -> list[Fighter]:
    if form.text("weapon") in routines_of(form.actor.sheet) or _falls_on_each(form):
        return form.targets
    others = filter(None, (form.text("spread"), *form.many("blast")))
    return [*form.targets[:1], *(form.world.scene.who(int(pick)) for pick in others)]


def _falls_on_each(form: FilledForm[Sheet]) -> bool:
    sheet = form.actor.sheet
    return bool(sheet.special) and form.text("weapon") == str(powers_of(sheet).on_each)


def _run(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    _check_target(form)
    pick = form.text("weapon")
    if not pick.isdecimal() and (routine := routines_of(form.actor.sheet).get(pick)):
        _follow_routine(play, form, routine)
    else:
        _attack(play, form)


def _follow_routine(play: Play[Sheet], form: FilledForm[Sheet], routine: Sequence[int]) -> None:
    """From the next unspent die. It stops when its targets are down, and the dice that are left stay theirs."""
    who, first, picks = form.actor, planning.die_of(form), form.picks
    last_die = max(len(who.sheet.action_dice), 1) - 1
    for step in range(min(first, len(routine) - 1), len(routine)):
        standing = [target for target in form.targets if target.state == "up" and target is not who]
        if step > first and not (standing and can_act(who)):
            return
        if step == first or who.sheet.weapons[routine[step]].state == "ready":
            target = standing[(step - first) % len(standing)] if standing else form.target
            picks = {**picks, "weapon": str(routine[step]), "die": str(min(step, last_die))}
            _attack(play, FilledForm(play, who, [target], picks))
            picks["situation"] = [key for key in form.many("situation") if key != "charge"]


def _attack(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who, pick, die = form.actor, form.text("weapon"), planning.die_of(form)
    if pick == "grapple":
        grapple.grapple(play, form)
    else:
        if pick.isdecimal():
            who.sheet.in_hand = int(pick)
            if "fire" in form.picks and (mode := form.text("fire")):
                weapon_of(form).fire_mode = (
                    "burst" if mode == "burst" else "auto" if mode == "auto" else "single"
                )
        strike(play, form, die)
        for other in form.targets[1:] if who.sheet.special and _falls_on_each(form) else ():
            strike(play, FilledForm(play, who, [other], form.picks))
    if "free" not in form.many("situation"):
        seat = play.scene.fight.seats.get(who.id)
        actions.spend(play, who, None if seat and seat.spent and f"die{die}" in seat.spent else die)


ATTACK = Procedure[Sheet](
    key="attack",
    title="Attack",
    place="attack",
    fields=_fields,
    preview=_preview,
    reaches=_reaches,
    run=_run,
    button="Attack",
    words=("shoot", "hit", "strike", "charge", "grapple", "throw", "punch"),
)
