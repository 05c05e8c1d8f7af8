"""What else someone can do on their turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import Field, FilledForm, Option, Preview, Procedure
from judgescreen.core.fight.conditions import cure, inflict
from judgescreen.core.fight.states import change_state
from judgescreen.core.fight.targets import opponents
from judgescreen.core.fight.turns import takes_turns
from judgescreen.core.model.combatant import Duration
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import actions, harm, rolls, stats
from judgescreen.games.shatterlands.attack.planning import plan_attack
from judgescreen.games.shatterlands.attack.resolving import strike
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS, can_act
from judgescreen.games.shatterlands.rule_tables import ACTIVITIES
from judgescreen.games.shatterlands.sheet import Fighter, Sheet, Weapon
from judgescreen.games.shatterlands.triggers import in_melee_with

BURNING_DC = CONDITION_KINDS["burning"].dc


def _cost(form: FilledForm[Sheet], cost: str = "1 action", what: str = "") -> Preview:
    return Preview(cost, what, warning=actions.obstacle(form.world, form.actor))


def _move(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who = form.actor
    play.log(f"{who.label} moves up to {stats.speed(who)} ft")
    cure(play, who, "cover")
    actions.spend_move(play, who)


def _move_preview(form: FilledForm[Sheet]) -> Preview:
    feet = stats.speed(form.actor)
    return Preview(
        f"{feet} ft",
        "the first move is free; another costs an action die",
        warning="" if feet else "They cannot move.",
    )


def _stand(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    play.log(f"{form.actor.label} stands up")
    cure(play, form.actor, "prone")
    actions.spend(play, form.actor)


def _fouled(who: Fighter) -> list[Weapon]:
    return [weapon for weapon in who.sheet.weapons if weapon.state in ("dropped", "jammed")]


def _ready(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who = form.actor
    if not _fouled(who):
        raise Refusal(f"{who.label} has no dropped or jammed weapon.")
    weapon = play.choose("Which weapon", _fouled(who), name=lambda weapon: weapon.name)
    play.log(f"{who.label} {'picks up' if weapon.state == 'dropped' else 'clears'} their {weapon.name}")
    weapon.state = "ready"
    actions.spend(play, who)


# Stop, drop and roll


def _fire_dc(form: FilledForm[Sheet]) -> int:
    fire = form.actor.condition("burning")
    if fire is None:
        raise Refusal(f"{form.actor.label} is not on fire.")
    return fire.numbers.get("dc", BURNING_DC)


def _smother(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who, dc = form.actor, _fire_dc(form)
    play.log(f"{who.label} stops, drops and rolls")
    if rolls.saves(play, who, "ref", dc):
        cure(play, who, "burning")
    actions.spend_round(play, who)


# Withdrawal


def _withdraw_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    who, now = form.actor, form.world.fight.round
    foes = [foe for foe in opponents(form.world, who) if can_act(foe) and takes_turns(form.world, foe, now)]
    chosen = {target.id for target in form.targets}
    engaged = [str(foe.id) for foe in foes if foe.id in chosen or in_melee_with(foe, who)]
    yield Field("foes", "Engaged", "many", [Option(str(foe.id), foe.label) for foe in foes], engaged)
    yield Field("then", "Then", options=(Option("stays", "Stays in the fight"), Option("flees", "Flees it")))


def _parting_blows(form: FilledForm[Sheet]) -> list[FilledForm[Sheet]]:
    """Each foe strikes with their first action die and a melee weapon: the one in hand, if it is."""
    blows = []
    for foe in [form.world.scene.who(int(pick)) for pick in form.many("foes")]:
        sheet = foe.sheet
        melee = [i for i, one in enumerate(sheet.weapons) if one.kind == "melee" and one.state == "ready"]
        weapon = str(sheet.in_hand if sheet.in_hand in melee else melee[0]) if melee else "unarmed"
        blows.append(
            FilledForm(
                form.world, foe, [form.actor], {"weapon": weapon if sheet.weapons else "other", "die": "0"}
            )
        )
    return blows


def _withdraw_preview(form: FilledForm[Sheet]) -> Preview:
    plans = [plan_attack(blow, form.actor) for blow in _parting_blows(form)]
    rows = [
        (plan.attacker.label, f"{plan.weapon.name} {plan.check.formula}", plan.odds().hit) for plan in plans
    ]
    if not plans:
        return Preview("No free attacks", "mark the foes who are in reach")
    return Preview("A free attack each", f"against AC {plans[0].ac}", rows=rows)


def _withdraw(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who = form.actor
    play.log(f"{who.label} withdraws")
    for blow in _parting_blows(form):
        if who.state == "up" and blow.actor.state == "up":
            strike(play, blow)
    actions.spend_move(play, who)
    if form.text("then") == "flees" and who.state == "up":
        play.log(f"{who.label} flees")
        change_state(play, who, "fled")


# The rest of the action timing table


def _action_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    sheet = form.actor.sheet
    rows = [row for row in ACTIVITIES.values() if row.key not in ("move", "attack", "stand")]
    yield Field("activity", "Action", "menu", [Option(row.key, row.name) for row in rows])
    activity = form.text("activity")
    if activity == "draw" and sheet.weapons:
        weapons = [Option(str(index), weapon.name) for index, weapon in enumerate(sheet.weapons)]
        yield Field("weapon", "In hand", options=weapons, default=str(sheet.in_hand))
    if activity == "fire-mode":
        yield Field(
            "mode",
            "To",
            options=[Option(mode, mode.title()) for mode in ("single", "burst", "auto")],
            beside=True,
        )
    if activity == "medkit":
        yield from _first_aid_fields(form)
    if ACTIVITIES[activity].with_move:
        yield Field(
            "cost",
            "Takes",
            options=(Option("action", "An action"), Option("move", "Part of a move")),
            beside=True,
        )


def _first_aid_fields(form: FilledForm[Sheet]) -> Iterator[Field]:
    """For a kit that is on nobody's sheet. The most hurt comes first."""
    friends = [who for who in form.world.scene.fighters if not who.out and not form.actor.opposes(who)]
    friends.sort(key=lambda who: who.sheet.hp / max(who.sheet.max_hp, 1))
    yield Field("patient", "For", "menu", [Option(str(who.id), who.label) for who in friends])
    yield Field("heals", "Heals", "text", default="1d4", beside=True)


def _takes_an_action(form: FilledForm[Sheet]) -> bool:
    return form.text("cost") != "move" and not ACTIVITIES[form.text("activity")].free


def _action_cost(form: FilledForm[Sheet]) -> str:
    return (
        "1 action" if _takes_an_action(form) else "Part of a move" if form.text("cost") == "move" else "Free"
    )


def _swap_shield(play: Play[Sheet], who: Fighter) -> None:
    if who.has("shieldless"):
        cure(play, who, "shieldless")
    elif who.sheet.shield_bonus:
        inflict(play, who, "shieldless", Duration("fight"))


def _act(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    who, activity, mode = form.actor, form.text("activity"), form.text("mode")
    play.log(f"{who.label}: {ACTIVITIES[activity].name}")
    if weapon := form.text("weapon"):
        who.sheet.in_hand = int(weapon)
        if who.last_attack:
            who.last_attack = replace(who.last_attack, picks={**who.last_attack.picks, "weapon": weapon})
    if mode and who.sheet.weapon:
        who.sheet.weapon.fire_mode = "burst" if mode == "burst" else "auto" if mode == "auto" else "single"
    if patient := form.text("patient"):
        healed = play.roll(parse(form.text("heals")), "First aid", by=who).total
        harm.heal(play, play.scene.who(int(patient)), max(healed, 0))
    if activity == "shield":
        _swap_shield(play, who)
    if activity in ("dive", "furniture"):
        inflict(play, who, "cover", Duration("fight"))
    if _takes_an_action(form):
        actions.spend(play, who)


STOP_DROP_ROLL = Procedure[Sheet](
    key="stop-drop-roll",
    title="Stop, drop and roll",
    place="turn",
    preview=lambda form: rolls.preview_checks(
        [(form.actor, rolls.save(form.actor, "ref"))], _fire_dc(form), "takes the whole round"
    ),
    run=_smother,
    offered=lambda world, who: who is not None and who.has("burning"),
    help="Spend the round, and a Reflex save puts the fire out.",
    words=("put out", "on fire", "extinguish"),
)
STAND_UP = Procedure[Sheet](
    key="stand",
    title="Stand up",
    place="turn",
    preview=_cost,
    run=_stand,
    offered=lambda world, who: who is not None and who.has("prone"),
    button="Stand",
    words=("get up", "prone"),
)
READY_WEAPON = Procedure[Sheet](
    key="ready-weapon",
    title="Ready weapon",
    place="turn",
    preview=lambda form: _cost(form, what="to pick it up or clear it"),
    run=_ready,
    offered=lambda world, who: who is not None and bool(_fouled(who)),
    button="Ready",
    words=("unjam", "clear jam", "pick up weapon"),
)
WITHDRAW = Procedure[Sheet](
    key="withdraw",
    title="Withdraw",
    place="turn",
    fields=_withdraw_fields,
    preview=_withdraw_preview,
    run=_withdraw,
    button="Withdraw",
    help="Leaving a melee gives each engaged foe a free attack.",
    words=("retreat", "disengage", "run away"),
)
MANEUVERS = (
    STOP_DROP_ROLL,
    STAND_UP,
    READY_WEAPON,
    Procedure[Sheet](
        key="move",
        title="Move",
        place="turn",
        preview=_move_preview,
        run=_move,
        button="Move",
        words=("run", "walk"),
    ),
    WITHDRAW,
    Procedure[Sheet](
        key="other-action",
        title="Other action…",
        place="turn",
        fields=_action_fields,
        preview=lambda form: _cost(form, _action_cost(form)),
        run=_act,
        button="Do it",
        help="Spend an action on anything else in the action timing table.",
        words=("reload", "draw weapon", "fire mode", "take cover", "open door", "medkit"),
    ),
)
