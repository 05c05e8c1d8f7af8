"""Damage, healing, bleeding out and death."""

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight.conditions import add_condition, cure, inflict, tick_healing
from judgescreen.core.fight.states import change_state
from judgescreen.core.model.clock import TURN, time_of_day
from judgescreen.core.model.combatant import Condition, Duration, Request
from judgescreen.core.model.scene import Reminder
from judgescreen.dice import d, parse
from judgescreen.games.shatterlands import abilities, house, morale
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS
from judgescreen.games.shatterlands.powers import defences
from judgescreen.games.shatterlands.powers.defences import Kinds
from judgescreen.games.shatterlands.sheet import Fighter, Sheet

CONCENTRATION_DC = 10


def wound(
    play: Play[Sheet], who: Fighter, amount: int, subdual: bool = False, kinds: Kinds | None = None
) -> None:
    """There is one pool of hit points, and the blow that empties it decides between dying and out cold.

    Lethal damage to someone who is out cold is such a blow too. Damage that has `kinds` meets their defences.
    """
    sheet = who.sheet
    if sheet.special and amount > 0 and who.state != "dead":
        amount = defences.taken(play, who, amount, kinds)
    spent = sheet.hp <= 0 and who.state != "up" and (subdual or who.has("bleeding-out"))
    if amount <= 0 or spent or who.state == "dead":
        if play.narrates:
            play.log(f"{who.label} takes no damage" if amount <= 0 else f"{who.label} is already down")
        return
    sheet.hp = max(sheet.hp - amount, 0)
    if play.narrates:
        play.log(
            f"{who.label} takes {amount}{' subdual' if subdual else ''} damage: {sheet.hp} / {sheet.max_hp}"
        )
    if sheet.hp:
        if who.conditions:
            cure(play, who, "asleep")
            disturb(play, who, CONCENTRATION_DC + amount, f"took {amount} damage")
        morale.after_harm(play, who)
    elif subdual:
        inflict(play, who, "unconscious")
    else:
        drop(play, who)


def disturb(play: Play[Sheet], who: Fighter, dc: int, why: str) -> None:
    """Offer a concentration check, if they are maintaining something."""
    if who.has("concentrating") or who.has("running"):
        request = Request("concentration", who.id, (who.id,), {"dc": dc})
        text = f"{who.label} {why}"
        play.remind(Reminder(title="Concentration", text=text, button=f"Roll, DC {dc}", request=request))


def drop(play: Play[Sheet], who: Fighter) -> None:
    """To 0 hit points: level 0 and monsters die, and the others start to bleed out."""
    who.sheet.hp = 0
    if not can_be_recovered(who) or who.sheet.level == 0:
        die(play, who)
    elif not who.has("bleeding-out"):
        who.conditions = [one for one in who.conditions if one.key != "unconscious"]
        inflict(play, who, "bleeding-out", bleed_out_window(play, who))


def bleed_out_window(world: World[Sheet], who: Fighter) -> Duration:
    grace = world.fight.round and world.house(house.BLEED_OUT) == "next-round"
    return Duration("round_ends", max(int(who.sheet.rank), 1) + bool(grace))


def collapse(play: Play[Sheet], who: Fighter) -> None:
    """Whoever goes down lets go of what they held, in their arms or in their mind."""
    for key in ("concentrating", "running", "charged") if who.conditions else ():
        cure(play, who, key)
    if who.state != "dead":
        change_state(play, who, "down")
    morale.after_harm(play, who)


def can_be_recovered(who: Fighter) -> bool:
    return who.pc or who.sheet.bleeds_out


def die(play: Play[Sheet], who: Fighter) -> None:
    who.sheet.hp = 0
    if not can_be_recovered(who):
        who.conditions = [one for one in who.conditions if one.key in ("injury", "corroded")]
    if play.narrates:
        play.log(f"{who.label} dies" + (f" ({time_of_day(play.scene.clock)})" if who.pc else ""), "bad")
    change_state(play, who, "dead")
    morale.after_harm(play, who)
    play.rules.died(play, who)


def follow_state(play: Play[Sheet], who: Fighter) -> None:
    """Start the hour for recovering a body, whether a blow or the Judge has made it one."""
    sheet = who.sheet
    if who.state != "dead":
        sheet.died_at = None
    elif sheet.died_at is None:
        sheet.died_at, sheet.body_checked = play.scene.clock, False
        who.conditions = [one for one in who.conditions if not ends_at_death(one)]


def ends_at_death(condition: Condition) -> bool:
    return condition.key in CONDITION_KINDS and CONDITION_KINDS[condition.key].ends_at_death


def heal(play: Play[Sheet], who: Fighter, amount: int, beyond: bool = False, verb: str = "heals") -> None:
    """`beyond` is extraordinary healing, which may pass the maximum."""
    sheet = who.sheet
    if who.state == "dead":
        play.log(f"{who.label} is dead, and past healing")
        return
    if amount <= 0:
        return
    dying, was_out = who.has("bleeding-out"), sheet.hp <= 0
    if who.has("infected"):
        amount, half = divmod(amount + sheet.half_healed, 2)
        amount, sheet.half_healed = (1, False) if dying and not amount else (amount, bool(half))
    gained = amount if beyond else max(min(amount, sheet.max_hp - sheet.hp), 0)
    sheet.hp += gained
    play.log(f"{who.label} {verb} {gained}: {sheet.hp} / {sheet.max_hp}", "good")
    cure(play, who, "bleeding")
    tick_healing(play, who, gained)
    if was_out and gained:
        cure(play, who, "bleeding-out")
        wake(play, who)
    if dying:
        _pay_for_rescue(play, who)


def wake(play: Play[Sheet], who: Fighter) -> None:
    """Put them back on their feet, unless they have no Stamina to stand with."""
    if who.sheet.score("stamina") != 0:
        cure(play, who, "unconscious")
        who.state = "up"
    elif not who.has("unconscious"):
        inflict(play, who, "unconscious")


def _pay_for_rescue(play: Play[Sheet], who: Fighter) -> None:
    play.log(f"{who.label} is saved, with a scar to show for it", "good")
    play.moment("rescue", who, "Pulled back from the brink, with a scar to show for it.")
    who.sheet.scars.append(
        f"Nearly bled out: {play.fight.name or 'a fight'}, {time_of_day(play.scene.clock)}"
    )
    abilities.lose(play, who, "stamina", 1, permanent=True)


def revive(who: Fighter) -> None:
    sheet = who.sheet
    sheet.hp, sheet.died_at, sheet.body_checked, who.state = max(sheet.hp, 1), None, False, "up"
    who.conditions = [one for one in who.conditions if one.key not in ("bleeding-out", "unconscious")]
    if sheet.score("stamina") == 0:
        stamina = sheet.abilities["stamina"]
        stamina.current, stamina.maximum = 1, max(stamina.maximum, 1)


def follow_hit_points(who: Fighter, before: int) -> None:
    """After a correction. 0 drops nobody, since only a blow decides between dying and out cold.

    Whoever has no Stamina to stand with stays down, but stops bleeding out.
    """
    if not who.sheet.hp or before or who.state not in ("down", "dead"):
        return
    if who.sheet.score("stamina") != 0:
        revive(who)
    else:
        who.conditions = [one for one in who.conditions if one.key != "bleeding-out"]


def drown(play: Play[Sheet], who: Fighter, dice: str = "1d6") -> None:
    """One round without air."""
    roll = play.roll(parse(dice), "Stamina lost to drowning", by=who)
    who.sheet.breath_lost += abilities.lose(play, who, "stamina", roll.total)
    if who.sheet.score("stamina") == 0:
        die(play, who)


def breathe_again(play: Play[Sheet], who: Fighter) -> None:
    if who.sheet.breath_lost:
        turns = play.roll(d(6), f"Turns until {who.label}’s Stamina returns").total
        condition = CONDITION_KINDS["breathless"].condition()
        condition.duration = Duration("time", play.scene.clock + turns * TURN)
        add_condition(play, who, condition)


def fall(play: Play[Sheet], who: Fighter, feet: int, soft: bool = False) -> None:
    """1d6 per whole 10 feet; each 6 breaks a bone, unless the landing is soft."""
    if feet < 10:
        play.log(f"{who.label} falls {feet} ft, unhurt")
        return
    roll = play.roll(d(6, feet // 10), f"Falling damage for {who.label}", wants="faces")
    play.log(f"{who.label} falls {feet} ft: {roll}")
    wound(play, who, roll.total, kinds=frozenset({"fall"}))
    for bone in range(0 if soft or (who.state == "dead" and not who.pc) else roll.faces.count(6)):
        ability = play.choose(
            f"{'Another' if bone else 'A'} broken bone costs a point of",
            ("strength", "agility"),
            by=who,
            name=str.title,
        )
        abilities.lose(play, who, ability, 1, permanent=True)
