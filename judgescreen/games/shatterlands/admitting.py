"""What a condition comes to on a particular combatant, however it is added: typed, by a save or by a table."""

from judgescreen.core.engine.play import Play
from judgescreen.core.model.combatant import Condition
from judgescreen.games.shatterlands import harm, house, stats
from judgescreen.games.shatterlands.attack.planning import ENTANGLED, entangled_flat
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS
from judgescreen.games.shatterlands.powers import defences
from judgescreen.games.shatterlands.powers.kinds import AFFLICTION_OF
from judgescreen.games.shatterlands.sheet import Fighter, Sheet


def admit_condition(play: Play[Sheet], who: Fighter, condition: Condition) -> Condition | None:
    if who.state == "dead" and harm.ends_at_death(condition):
        play.log(f"{who.label} is dead, so {condition.name} does nothing")
        return None
    if defences.immune_to(who, affliction := AFFLICTION_OF.get(condition.key, "")):
        play.log(f"{who.label} is immune to {affliction}, so {condition.name} does nothing")
        return None
    if condition.key == "bleeding-out":
        return _open_wound(condition) if who.sheet.hp > 0 else _death_clock(play, who, condition)
    if condition.key == "corroded":
        return _armor_damage(play, who, condition)
    if condition.key == "entangled":
        _entangle(play, who, condition)
    elif condition.key == "shieldless" and who.sheet.shield_bonus:
        condition.defence_loss = who.sheet.shield_bonus
    return condition


def _open_wound(condition: Condition) -> Condition:
    """The status table's "Bleeding Out" is this, for anyone who has hit points to lose."""
    wound = CONDITION_KINDS["bleeding"].condition()
    wound.duration, wound.hidden = condition.duration, condition.hidden
    return wound


def _death_clock(play: Play[Sheet], who: Fighter, condition: Condition) -> Condition:
    condition.clock = "dies"
    if condition.duration.kind == "open":
        condition.duration = harm.bleed_out_window(play, who)
    return condition


def _armor_damage(play: Play[Sheet], who: Fighter, condition: Condition) -> Condition | None:
    left = stats.armor_worth(who.sheet) - stats.armor_damage(who)
    if not left:
        play.log(f"{who.label} has no armor left to damage")
        return None
    condition.defence_loss = min(condition.defence_loss, left)
    return condition


def _entangle(play: Play[Sheet], who: Fighter, condition: Condition) -> None:
    """It keeps the ruling that it began under, so that its words, the roster and the attack always agree."""
    ruling = "flat" if entangled_flat(play, who) else "dice"
    condition.effect = f"Cannot move; {house.ENTANGLED.choices[ruling]}; no Agility bonus to AC"
    if ruling == "flat":
        condition.numbers, condition.defence_loss = {"flat": 1}, -ENTANGLED
