"""Critical hits and fumbles: the roll, the Judge's say over the row, and the row's effects."""

import re
from math import inf

from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.fight.conditions import add_condition
from judgescreen.core.model.combatant import Condition, Duration
from judgescreen.core.model.scene import Reminder
from judgescreen.core.model.tables import Effect, Row, Table
from judgescreen.dice import Dice, d, dice_or_none
from judgescreen.games.shatterlands import abilities, harm, house, rolls, rule_tables
from judgescreen.games.shatterlands.attack.planning import Plan
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS
from judgescreen.games.shatterlands.sheet import ABILITIES, Fighter, Sheet, Weapon

_FUMBLE_TABLES = {"firearm": "fumbles-firearms", "shotgun": "fumbles-firearms", "grenade": "fumbles-grenades"}


def allies_of(world: World[Sheet], who: Fighter) -> list[Fighter]:
    return [
        other
        for other in world.scene.fighters
        if other is not who and other.state == "up" and other.side != "neutral" and not other.opposes(who)
    ]


def critical_hit(play: Play[Sheet], plan: Plan, damage: int) -> None:
    """The weapon's damage and the crit's land as one blow; then comes the rest of the row."""
    attacker, victim = plan.attacker, plan.target
    name, die = rule_tables.crit_table(attacker.sheet, plan.weapon, play.house(house.GUN_CRITS) == "everyone")
    if attacker.pc:
        luck = Modifier(attacker.sheet.modifier("luck"), "Luck")
    else:
        luck = Modifier(-victim.sheet.modifier("luck") if victim.pc else 0, f"{victim.label}’s Luck")
    row = _consult(play, attacker, f"crit-{name.lower()}", f"Crit table {name}", die, luck)
    extra = 0
    if row is not None and not row.effects:
        # A row from the Judge's book is only words, but those often name their dice.
        named = re.search(r"\+\s*([0-9]*d[0-9]+)\s+(?:\w+\s+)?damage", row.text)
        label = "Extra damage from the crit"
        extra = _amount(play, named[1], label, attacker) if named else play.number(label, 0)
    effects = row.effects if row else ()
    for effect in effects:
        if effect.kind == "damage" and not _resisted(play, victim, effect):
            extra += _amount(play, effect.dice, "Extra damage from the crit", attacker)
    if extra and play.narrates:
        play.log(f"The crit adds {extra} damage")
    harm.wound(play, victim, damage + extra + _battle_rage(play, attacker), plan.subdual)
    for effect in effects:
        if effect.kind != "damage" and victim.state != "dead" and not _resisted(play, victim, effect):
            apply_effect(play, victim, victim.sheet.weapon, effect, extra, plan.subdual)


def _battle_rage(play: Play[Sheet], who: Fighter) -> int:
    if not who.has("battle-rage"):
        return 0
    scores = {name: abilities.score_of(who.sheet, name).current for name in ("personality", "intelligence")}
    points = play.number("Battle Rage: points spent, for 1d12 each", 0, by=who, high=max(scores.values()))
    if not points:
        return 0
    able = [name for name, score in scores.items() if score >= points]
    abilities.lose(play, who, play.choose("Battle Rage spends", able, by=who, name=str.title), points)
    roll = play.roll(d(12, points), "Battle Rage damage", by=who)
    play.log(f"Battle Rage adds {roll}")
    return roll.total


def fumble(play: Play[Sheet], plan: Plan) -> None:
    who, key = plan.attacker, _FUMBLE_TABLES.get(plan.weapon.kind, "fumbles")
    name = "Fumble" if key == "fumbles" else f"Fumble ({key.removeprefix('fumbles-')})"
    luck = Modifier(-who.sheet.modifier("luck"), "Luck")
    row = _consult(play, who, key, name, rule_tables.fumble_die(who.sheet), luck)
    if row is not None and row.low is None and row.high is None and play.narrates:
        play.remind(Reminder(title=name, text=f"{who.label}: {row.text}"))
    carried = plan.weapon if any(weapon is plan.weapon for weapon in who.sheet.weapons) else None
    hurt = 0
    for effect in row.effects if row else ():
        if who.state == "dead" or _resisted(play, who, effect):
            continue
        if effect.kind == "damage":
            amount = _amount(play, effect.dice, "Damage from the fumble", who)
            harm.wound(play, who, amount)
            hurt += amount
        elif effect.kind in ("hit_self", "hit_ally"):
            hurt += _stray_blow(play, plan, effect.kind == "hit_self")
        else:
            apply_effect(play, who, carried, effect, hurt)


def _stray_blow(play: Play[Sheet], plan: Plan, at_self: bool) -> int:
    """Returns the damage that the fumbler took."""
    who = plan.attacker
    victims = [who] if at_self else allies_of(play, who)
    if not victims or plan.damage is None:
        play.log("It hurts nobody")
        return 0
    victim = rolls.at_random(play, "Which ally", victims)
    roll = play.roll(plan.damage, f"Damage to {victim.label}", by=who, modifiers=plan.damage_modifiers)
    harm.wound(play, victim, max(roll.total, 1), plan.subdual)
    return max(roll.total, 1) if at_self else 0


def _consult(play: Play[Sheet], who: Fighter, key: str, name: str, die: Dice, luck: Modifier) -> Row | None:
    """The row to apply, or none if the Judge skips it. From their book it is a bare row with no range."""
    roll = play.roll(die, name, by=who, modifiers=[luck])
    if play.narrates:
        play.log(f"{name}, {die.pretty}: {roll}" + (f" ({luck})" if luck.value else ""))
    table = None if key in play.settings.read_from_book else play.table(key)
    if table is None or not table.rows:
        return Row(text=f"read {roll.total} in your book")
    row = _settle_row(play, table, name, roll.total)
    if play.narrates:
        play.log(row.text if row else "The result is skipped")
    return row


def _settle_row(play: Play[Sheet], table: Table, name: str, total: int) -> Row | None:
    """A total in a gap of the Judge's own table starts from the row below it."""
    rows = sorted(table.rows, key=lambda row: -inf if row.low is None else row.low)
    found = table.row_for(total)
    index = rows.index(found) if found else max(sum((row.low or 0) <= total for row in rows) - 1, 0)
    while True:
        steps = {"Apply": 0, "Next lower": -1, "Next higher": 1, "Skip": 0}
        options = [option for option, step in steps.items() if 0 <= index + step < len(rows)]
        choice = play.choose(f"{name}: {rows[index].span}", options, detail=rows[index].text)
        if not steps[choice]:
            return rows[index] if choice == "Apply" else None
        index += steps[choice]


def _resisted(play: Play[Sheet], who: Fighter, effect: Effect) -> bool:
    return bool(effect.save) and rolls.saves(play, who, effect.save, effect.dc)


def _amount(play: Play[Sheet], dice: str, label: str, by: Fighter | None = None) -> int:
    """Dice from a table, which the Judge may have mistyped."""
    parsed = dice_or_none(dice or "1")
    if parsed is None:
        return play.number(f"{label} (the table’s “{dice[:20]}” is not dice)", 0)
    return max(play.roll(parsed, label, by=by).total, 0)


def apply_effect(
    play: Play[Sheet], who: Fighter, weapon: Weapon | None, effect: Effect, hurt: int, subdual: bool = False
) -> None:
    """`hurt` is the damage that an injury takes to heal. A blow meant to subdue does not kill."""
    kind = effect.kind
    if kind in ("dying", "death") and subdual:
        harm.wound(play, who, who.sheet.hp, subdual=True)
    elif kind == "death":
        harm.die(play, who)
    elif kind == "dying":
        harm.drop(play, who)
    elif kind in ("drop", "jam", "break"):
        # A beast cannot drop its teeth, nor a machine its built-in gun.
        fixed = kind == "drop" and who.sheet.nature != "humanoid" and not who.pc
        if weapon is not None and weapon.state != "broken" and not fixed:
            weapon.state = "dropped" if kind == "drop" else "jammed" if kind == "jam" else "broken"
            play.log(f"{who.label}’s {weapon.name} is {weapon.state}", "bad")
    elif kind in ("ability", "speed"):
        _injure(play, who, effect, hurt)
    elif kind in ("condition", "armor", "lose_actions"):
        _afflict(play, who, effect, hurt)


def _injure(play: Play[Sheet], who: Fighter, effect: Effect, hurt: int) -> None:
    what = "speed" if effect.kind == "speed" else effect.ability.lower()
    if what != "speed" and what not in ABILITIES:
        play.log(f"The table names no ability that {who.label} has: “{effect.ability}”")
        return
    points = _amount(play, effect.dice, f"{what.title()} lost")
    if what != "speed":
        points = abilities.lose(play, who, what, points, permanent=effect.lasts == "permanent")
    loss = f"−{points} ft of speed" if what == "speed" else f"−{points} {what.title()}"
    if effect.lasts == "permanent":
        who.sheet.scars.append(f"A lasting injury: {loss}")
        if what == "speed":
            who.sheet.speed = max(who.sheet.speed - points, 0)
            play.log(f"{who.label}: {loss}, for good", "bad")
    elif what == "speed" or effect.lasts == "healed":
        injury = CONDITION_KINDS["injury"].condition()
        injury.effect, injury.numbers = loss, {what: points}
        _add(play, who, injury, effect, hurt)
        if what == "speed":
            play.log(f"{who.label}: {injury.effect}", "bad")


def _afflict(play: Play[Sheet], who: Fighter, effect: Effect, hurt: int) -> None:
    key = {"armor": "corroded", "lose_actions": "recovering"}.get(effect.kind, effect.condition)
    if not key:
        return
    condition_kind = CONDITION_KINDS.get(key)
    condition = (
        condition_kind.condition()
        if condition_kind
        else Condition(key=f"own:{key.casefold()}", name=key.capitalize())
    )
    if effect.kind == "armor":
        condition.name, condition.defence_loss = "Armor damage", _amount(play, effect.dice, "AC lost")
    _add(play, who, condition, effect, hurt)


def _add(play: Play[Sheet], who: Fighter, condition: Condition, effect: Effect, hurt: int) -> None:
    if effect.rounds or effect.kind == "lose_actions":
        rounds = _amount(play, effect.rounds, f"Rounds: {condition.name}")
        condition.duration = Duration("rounds", max(rounds, 1))
    elif effect.lasts == "healed":
        condition.duration = Duration("healed", max(hurt, 1))
    elif effect.lasts == "permanent":
        who.sheet.scars.append(f"A lasting injury: {condition.name.lower()}")
    add_condition(play, who, condition)
