"""Damage, healing, bleeding out and death."""

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight.conditions import add_condition, cure, end_condition, inflict
from judgescreen.core.model.clock import TURN, time_of_day
from judgescreen.core.model.combatant import Condition, Duration, Request
from judgescreen.core.model.scene import Reminder
from judgescreen.dice import d, parse
from judgescreen.games.shatterlands import abilities, house, morale
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS
from judgescreen.games.shatterlands.sheet import Fighter, Sheet

CONCENTRATION_DC = 10


def wound(play: Play[Sheet], who: Fighter, amount: int, subdual: bool = False) -> None:
    """There is one pool of hit points, and the blow that empties it decides between dying and out cold."""
    sheet = who.sheet
    if amount <= 0 or (sheet.hp <= 0 and who.state != "up") or who.state == "dead":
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
    if not (who.pc or who.sheet.bleeds_out) or who.sheet.level == 0:
        die(play, who)
    elif not who.has("bleeding-out"):
        inflict(play, who, "bleeding-out", bleed_out_window(play, who))


def bleed_out_window(world: World[Sheet], who: Fighter) -> Duration:
    grace = world.fight.round and world.house(house.BLEED_OUT) == "next-round"
    return Duration("round_ends", max(int(who.sheet.rank), 1) + bool(grace))


def collapse(play: Play[Sheet], who: Fighter) -> None:
    """Whoever goes down lets go of what they held, in their arms or in their mind."""
    if who.state != "dead":
        who.state = "down"
    for key in ("concentrating", "running", "charged") if who.conditions else ():
        cure(play, who, key)
    for other in play.scene.people.values():
        if other.conditions and (pin := other.condition("pinned")) and pin.source == who.id:
            end_condition(play, other, pin)
    morale.after_harm(play, who)


def outlasting_death(who: Fighter) -> list[Condition]:
    return [one for one in who.conditions if one.key in ("injury", "corroded")]


def die(play: Play[Sheet], who: Fighter) -> None:
    sheet = who.sheet
    who.state, who.conditions = "dead", outlasting_death(who)
    sheet.hp, sheet.died_at, sheet.body_checked = 0, play.scene.clock, False
    if play.narrates:
        play.log(f"{who.label} dies" + (f" ({time_of_day(play.scene.clock)})" if who.pc else ""), "bad")
    collapse(play, who)


def heal(play: Play[Sheet], who: Fighter, amount: int, beyond: bool = False) -> None:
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
    play.log(f"{who.label} heals {gained}: {sheet.hp} / {sheet.max_hp}", "good")
    cure(play, who, "bleeding")
    _mend_injuries(play, who, gained)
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
    who.sheet.scars.append(
        f"Nearly bled out: {play.fight.name or 'a fight'}, {time_of_day(play.scene.clock)}"
    )
    abilities.lose(play, who, "stamina", 1, permanent=True)


def _mend_injuries(play: Play[Sheet], who: Fighter, healed: int) -> None:
    for condition in [one for one in who.conditions if "heal" in one.numbers]:
        left = condition.numbers["heal"] - healed
        if left <= 0 or who.sheet.hp >= who.sheet.max_hp:
            end_condition(play, who, condition, expired=True)
        else:
            until_healed(condition, left)


def until_healed(condition: Condition, points: int) -> None:
    """Make a condition last until that many hit points have been healed."""
    condition.numbers = {**condition.numbers, "heal": points}
    condition.effect = f"{condition.effect.partition(' · until ')[0]} · until {points} hp heal"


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
    wound(play, who, roll.total)
    for bone in range(0 if soft or (who.state == "dead" and not who.pc) else roll.faces.count(6)):
        ability = play.choose(
            f"{'Another' if bone else 'A'} broken bone costs a point of",
            ("strength", "agility"),
            by=who,
            name=str.title,
        )
        abilities.lose(play, who, ability, 1, permanent=True)
