"""What else someone can do on their turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from judgescreen.core.attacks import opponents
from judgescreen.core.combatant import Duration
from judgescreen.core.conditions import cure, inflict
from judgescreen.core.forms import Field, Option, Preview, Procedure, Setup
from judgescreen.core.play import Play
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import actions, rolls, stats
from judgescreen.games.shatterlands.attack import strike
from judgescreen.games.shatterlands.attack_plan import plan_attack
from judgescreen.games.shatterlands.charts import chart
from judgescreen.games.shatterlands.sheet import Fighter, Sheet, Weapon
from judgescreen.games.shatterlands.statuses import STATUSES, can_act

BURNING_DC = STATUSES["burning"].dc


def _cost(setup: Setup[Sheet], cost: str = "1 action", what: str = "") -> Preview:
    return Preview(cost, what, warning=actions.obstacle(setup.stage, setup.actor))


def _move(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    who = setup.actor
    play.log(f"{who.label} moves up to {stats.speed(who)} ft")
    cure(play, who, "cover")
    actions.spend_move(play, who)


def _move_preview(setup: Setup[Sheet]) -> Preview:
    feet = stats.speed(setup.actor)
    return Preview(
        f"{feet} ft",
        "the first move is free; another costs an action die",
        warning="" if feet else "They cannot move.",
    )


def _stand(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    play.log(f"{setup.actor.label} stands up")
    cure(play, setup.actor, "prone")
    actions.spend(play, setup.actor)


def _fouled(who: Fighter) -> list[Weapon]:
    return [weapon for weapon in who.sheet.weapons if weapon.state in ("dropped", "jammed")]


def _ready(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    who = setup.actor
    if not _fouled(who):
        raise Refusal(f"{who.label} has no dropped or jammed weapon.")
    weapon = play.choose("Which weapon", _fouled(who), name=lambda weapon: weapon.name)
    play.log(f"{who.label} {'picks up' if weapon.state == 'dropped' else 'clears'} their {weapon.name}")
    weapon.state = "ready"
    actions.spend(play, who)


# Stop, drop and roll


def _fire_dc(setup: Setup[Sheet]) -> int:
    fire = setup.actor.condition("burning")
    if fire is None:
        raise Refusal(f"{setup.actor.label} is not on fire.")
    return fire.numbers.get("dc", BURNING_DC)


def _smother(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    who, dc = setup.actor, _fire_dc(setup)
    play.log(f"{who.label} stops, drops and rolls")
    if rolls.saves(play, who, "ref", dc):
        cure(play, who, "burning")
    actions.spend_round(play, who)


# Withdrawal


def _withdraw_fields(setup: Setup[Sheet]) -> Iterator[Field]:
    who = setup.actor
    foes = [foe for foe in opponents(setup.stage, who) if can_act(foe)]
    chosen = {target.id for target in setup.targets}
    engaged = [str(foe.id) for foe in foes if foe.id in chosen or _in_melee_with(foe, who)]
    yield Field("foes", "Engaged", "many", [Option(str(foe.id), foe.label) for foe in foes], engaged)
    yield Field("then", "Then", options=(Option("stays", "Stays in the fight"), Option("flees", "Flees it")))


def _in_melee_with(foe: Fighter, who: Fighter) -> bool:
    last = foe.last_attack
    return last is not None and who.id in last.targets and "range" not in last.picks


def _parting_blows(setup: Setup[Sheet]) -> list[Setup[Sheet]]:
    """Each foe strikes with their first action die and a melee weapon: the one in hand, if it is."""
    blows = []
    for foe in [setup.stage.scene.who(int(pick)) for pick in setup.many("foes")]:
        sheet = foe.sheet
        melee = [i for i, one in enumerate(sheet.weapons) if one.kind == "melee" and one.state == "ready"]
        weapon = str(sheet.in_hand if sheet.in_hand in melee else melee[0]) if melee else "unarmed"
        blows.append(
            Setup(
                setup.stage, foe, [setup.actor], {"weapon": weapon if sheet.weapons else "other", "die": "0"}
            )
        )
    return blows


def _withdraw_preview(setup: Setup[Sheet]) -> Preview:
    plans = [plan_attack(blow, setup.actor) for blow in _parting_blows(setup)]
    rows = [
        (plan.attacker.label, f"{plan.weapon.name} {plan.check.formula}", plan.odds().hit) for plan in plans
    ]
    if not plans:
        return Preview("No free attacks", "mark the foes who are in reach")
    return Preview("A free attack each", f"against AC {plans[0].ac}", rows=rows)


def _withdraw(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    who = setup.actor
    play.log(f"{who.label} withdraws")
    for blow in _parting_blows(setup):
        if who.state == "up" and blow.actor.state == "up":
            strike(play, blow)
    actions.spend_move(play, who)
    if setup.text("then") == "flees" and who.state == "up":
        who.state = "fled"
        play.log(f"{who.label} flees")


# The rest of the action timing table


def _action_fields(setup: Setup[Sheet]) -> Iterator[Field]:
    table, sheet = chart("turns", "action-timing"), setup.actor.sheet
    rows = [row for row in table.rows if row.key not in ("move", "attack", "stand")]
    yield Field("activity", "Action", "menu", [Option(row.key, row.cells[0]) for row in rows])
    activity = setup.text("activity")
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
    if table.row(activity).cells[1].endswith("*"):
        yield Field(
            "cost",
            "Takes",
            options=(Option("action", "An action"), Option("move", "Part of a move")),
            beside=True,
        )


def _action_cost(setup: Setup[Sheet]) -> str:
    time = chart("turns", "action-timing").row(setup.text("activity")).cells[1]
    return "Part of a move" if setup.text("cost") == "move" else time.rstrip("*")


def _swap_shield(play: Play[Sheet], who: Fighter) -> None:
    if who.has("shieldless"):
        cure(play, who, "shieldless")
    elif who.sheet.shield_bonus:
        inflict(play, who, "shieldless", Duration("fight")).defence_loss = who.sheet.shield_bonus


def _act(play: Play[Sheet], setup: Setup[Sheet]) -> None:
    who, activity, mode = setup.actor, setup.text("activity"), setup.text("mode")
    play.log(f"{who.label}: {chart('turns', 'action-timing').row(activity).cells[0]}")
    if weapon := setup.text("weapon"):
        who.sheet.in_hand = int(weapon)
        if who.last_attack:
            who.last_attack = replace(who.last_attack, picks={**who.last_attack.picks, "weapon": weapon})
    if mode and who.sheet.weapon:
        who.sheet.weapon.fire_mode = "burst" if mode == "burst" else "auto" if mode == "auto" else "single"
    if activity == "shield":
        _swap_shield(play, who)
    if activity in ("dive", "furniture"):
        inflict(play, who, "cover", Duration("fight"))
    if _action_cost(setup) == "1 action":
        actions.spend(play, who)


MANEUVERS = (
    Procedure[Sheet](
        key="stop-drop-roll",
        title="Stop, drop and roll",
        place="turn",
        preview=lambda setup: rolls.preview_checks(
            [(setup.actor, rolls.save(setup.actor, "ref"))], _fire_dc(setup), "takes the whole round"
        ),
        run=_smother,
        offered=lambda stage, who: who is not None and who.has("burning"),
        help="Spend the round, and a Reflex save puts the fire out.",
        words=("put out", "on fire", "extinguish"),
    ),
    Procedure[Sheet](
        key="stand",
        title="Stand up",
        place="turn",
        preview=_cost,
        run=_stand,
        offered=lambda stage, who: who is not None and who.has("prone"),
        button="Stand",
        words=("get up", "prone"),
    ),
    Procedure[Sheet](
        key="ready-weapon",
        title="Ready weapon",
        place="turn",
        preview=lambda setup: _cost(setup, what="to pick it up or clear it"),
        run=_ready,
        offered=lambda stage, who: who is not None and bool(_fouled(who)),
        button="Ready",
        words=("unjam", "clear jam", "pick up weapon"),
    ),
    Procedure[Sheet](
        key="move",
        title="Move",
        place="turn",
        preview=_move_preview,
        run=_move,
        button="Move",
        words=("run", "walk"),
    ),
    Procedure[Sheet](
        key="withdraw",
        title="Withdraw",
        place="turn",
        fields=_withdraw_fields,
        preview=_withdraw_preview,
        run=_withdraw,
        button="Withdraw",
        help="Leaving a melee gives each engaged foe a free attack.",
        words=("retreat", "disengage", "run away"),
    ),
    Procedure[Sheet](
        key="other-action",
        title="Reload, draw…",
        place="turn",
        fields=_action_fields,
        preview=lambda setup: _cost(setup, _action_cost(setup)),
        run=_act,
        button="Do it",
        help="Spend an action on anything else in the action timing table.",
        words=("reload", "draw weapon", "fire mode", "take cover", "open door", "medkit"),
    ),
)
