"""Critical hits and fumbles: the roll, the Judge's say over the row, and the row's effects."""

import re

from judgescreen.core.engine.play import Play
from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.model.scene import Reminder
from judgescreen.core.model.tables import Row
from judgescreen.dice import Dice, d
from judgescreen.games.shatterlands import abilities, harm, house, rule_tables
from judgescreen.games.shatterlands.attack.planning import Plan
from judgescreen.games.shatterlands.charts import settle_row
from judgescreen.games.shatterlands.effects import Cause, amount_of, apply_effects
from judgescreen.games.shatterlands.sheet import Fighter, Sheet

_FUMBLE_TABLES = {"firearm": "fumbles-firearms", "shotgun": "fumbles-firearms", "grenade": "fumbles-grenades"}


def critical_hit(play: Play[Sheet], plan: Plan, damage: int, natural: int | None) -> None:
    """The weapon's damage and the crit's land as one blow; then comes the rest of the row."""
    attacker, victim = plan.attacker, plan.target
    name, die = rule_tables.crit_table(attacker.sheet, plan.weapon, play.house(house.GUN_CRITS) == "everyone")
    if attacker.pc:
        luck = Modifier(attacker.sheet.modifier("luck"), "Luck")
    else:
        luck = Modifier(-victim.sheet.modifier("luck") if victim.pc else 0, f"{victim.label}’s Luck")
    row = _consult(
        play,
        attacker,
        f"crit-{name.lower()}",
        f"Crit table {name}",
        die,
        luck,
        f"{attacker.label}’s crit on {victim.label}",
    )
    extra = 0
    if row is not None and not row.effects:
        # A row from the Judge's book is only words, but those often name their dice.
        named = re.search(r"\+\s*([0-9]*d[0-9]+)\s+(?:\w+\s+)?damage", row.text)
        label = "Extra damage from the crit"
        extra = amount_of(play, named[1], label, attacker) if named else play.number(label, 0)
    effects = row.effects if row else ()
    in_the_blow = [effect for effect in effects if effect.kind == "damage" and not effect.save]
    extra += sum(
        amount_of(play, effect.dice, "Extra damage from the crit", attacker) for effect in in_the_blow
    )
    if extra and play.narrates:
        play.log(f"The crit adds {extra} damage")
    damage += extra + _battle_rage(play, attacker)
    play.moment("crit", attacker, _words(row), target=victim, die=natural, damage=damage)
    harm.wound(play, victim, damage, plan.subdual, plan.kinds)
    cause = Cause("", attacker, plan.kinds, extra, plan.subdual)
    apply_effects(play, cause, [effect for effect in effects if effect not in in_the_blow], [victim])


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
    row = _consult(play, who, key, name, rule_tables.fumble_die(who.sheet), luck, f"{who.label}’s fumble")
    play.moment("fumble", who, _words(row), die=1)
    if row is not None and _is_in_the_book(row) and play.narrates:
        play.remind(Reminder(title=name, text=f"{who.label}: {row.text}"))
    blow = None if plan.damage is None else plan.damage + sum(one.value for one in plan.damage_modifiers)
    cause = Cause("", who, plan.kinds, subdual=plan.subdual, fumbled=(plan.weapon, blow))
    apply_effects(play, cause, row.effects if row else (), [who])


def _is_in_the_book(row: Row) -> bool:
    return row.low is None and row.high is None


def _words(row: Row | None) -> str:
    return "" if row is None or _is_in_the_book(row) else row.text


def _consult(
    play: Play[Sheet], who: Fighter, key: str, name: str, die: Dice, luck: Modifier, title: str
) -> Row | None:
    """The row to apply, or none if the Judge skips it. From their book it is a bare row with no range."""
    roll = play.roll(die, name, by=who, modifiers=[luck])
    if play.narrates:
        play.log(f"{name}, {die.pretty}: {roll}" + (f" ({luck})" if luck.value else ""))
    table = None if key in play.settings.read_from_book else play.table(key)
    if table is None or not table.rows:
        return Row(text=f"read {roll.total} in your book")
    row = settle_row(play, table, name, roll.total, title)
    if play.narrates:
        play.log(row.text if row else "The result is skipped")
    return row
