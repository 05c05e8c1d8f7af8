"""What happens by itself as turns start, conditions come and go, and fights end."""

from collections.abc import Sequence

from judgescreen.core.engine.play import Play, Upkeep
from judgescreen.core.engine.procedure import Field, FilledForm, Procedure
from judgescreen.core.fight.conditions import cure, end_condition, inflict, let_go, remaining
from judgescreen.core.model.combatant import Condition, Pick, Request
from judgescreen.core.model.scene import Reminder
from judgescreen.dice import parse
from judgescreen.games.shatterlands import abilities, aftermath, care, harm, morale, privation
from judgescreen.games.shatterlands.power_use import USE_POWER, ready_powers
from judgescreen.games.shatterlands.powers import defences
from judgescreen.games.shatterlands.sheet import ABILITIES, Fighter, Sheet


def _ongoing(play: Play[Sheet], form: FilledForm[Sheet]) -> None:
    """The condition may have ended while its reminder waited; the damage that fell due still stands."""
    who, dice = form.target, form.text("dice") or "0"
    if who.state == "dead":
        return
    if form.text("key") == "drowning":
        harm.drown(play, who, dice)
        if who.sheet.hp and not who.has("drowning") and not who.has("breathless"):
            harm.breathe_again(play, who)
        return
    roll = play.roll(parse(dice), f"{form.text('name')} damage", by=who)
    play.log(f"{form.text('name')} on {who.label}: {roll}")
    harm.wound(play, who, roll.total, kinds=defences.kinds_of_ongoing(who, form.text("key")))


ONGOING = Procedure[Sheet](
    key="ongoing-damage",
    title="Ongoing damage",
    place="reminder",
    fields=lambda form: [Field("key", "", "text"), Field("name", "", "text"), Field("dice", "", "text")],
    run=_ongoing,
)


def _confusion(play: Play[Sheet], who: Fighter) -> None:
    table = play.table("confusion")
    if table is not None and table.dice:
        roll = play.roll(parse(table.dice), f"Confusion for {who.label}")
        row = table.row_for(roll.total)
        text = f"{who.label}: {row.text if row else f'{roll.total} on the Confusion table'}"
        play.log(f"Confused, {text}")
        play.remind(Reminder(title="Confused", text=text, last_round=play.fight.round))


def _suffers(who: Fighter, condition: Condition) -> bool:
    """Fire and poison finish off someone who is out cold, but an open wound only runs down to 0."""
    if not condition.damage or who.state == "dead":
        return False
    if who.sheet.hp > 0 or condition.key == "drowning":
        return True
    return condition.key != "bleeding" and not who.has("bleeding-out")


class ShatterlandsUpkeep(Upkeep[Sheet]):
    def fight_starts(self, play: Play[Sheet]) -> None:
        morale.minions_meet_danger(play)

    def turn_starts(self, play: Play[Sheet], who: Fighter) -> None:
        if not who.conditions:
            return
        for one in who.conditions[:]:
            if _suffers(who, one):
                ONGOING.falls_due(play, who, one.name, key=one.key, name=one.name, dice=one.damage)
        if who.state == "up" and who.has("confused"):
            _confusion(play, who)

    def round_ends(self, play: Play[Sheet]) -> None:
        # A minion may have joined since the fight began.
        morale.minions_meet_danger(play)

    def condition_added(self, play: Play[Sheet], who: Fighter, condition: Condition) -> None:
        if condition.key in ("bleeding-out", "unconscious"):
            harm.collapse(play, who)
        elif condition.key in ("helpless", "paralyzed", "asleep"):
            let_go(play, who)
            morale.after_harm(play, who)
        elif condition.key == "drowning":
            who.conditions = [one for one in who.conditions if one.key != "breathless"]

    def condition_ends(self, play: Play[Sheet], who: Fighter, condition: Condition, expired: bool) -> None:
        sheet, key = who.sheet, condition.key
        if key == "bleeding-out" and expired:
            harm.die(play, who)
        elif key == "bleeding-out" and sheet.hp <= 0:
            inflict(play, who, "unconscious")
        elif key == "unconscious" and who.state == "down" and not who.has("bleeding-out"):
            harm.revive(who)
        elif key == "drowning":
            harm.breathe_again(play, who)
        elif key == "breathless":
            lost, sheet.breath_lost = sheet.breath_lost, 0
            abilities.regain(play, who, "stamina", lost)
        elif key == "dehydration":
            sheet.days_thirsty = 0
        elif key == "starvation":
            sheet.days_hungry = 0
        elif key == "injury":
            for ability in ABILITIES:
                if ability in condition.numbers:
                    abilities.regain(play, who, ability, condition.numbers[ability])

    def state_changed(self, play: Play[Sheet], who: Fighter) -> None:
        harm.follow_state(play, who)

    def may_leave(self, play: Play[Sheet], people: Sequence[Fighter]) -> bool:
        fates = []
        for who in people:
            for condition in who.conditions if who.state != "dead" else ():
                if options := _ways_out(who, condition):
                    lasting = "" if condition.clock else remaining(play, who, condition)
                    label = f"{who.label} is still {condition.name.lower()}" + (lasting and f" ({lasting})")
                    if (fate := play.choose(label, options)) == "Play on":
                        return False
                    fates.append((who, condition, fate))
        for who, condition, fate in fates:
            _settle(play, who, condition, fate)
        return True

    def fight_ends(self, play: Play[Sheet]) -> None:
        for who in play.scene.fighters:
            if who.friendly and who.state != "dead":
                _tidy_up(play, who)
        aftermath.count_armor(play)
        care.remind_of_bodies(play)

    def time_runs(self, play: Play[Sheet], who: Fighter, left: int) -> bool:
        """Damage with a set end runs its course. The Judge is asked about anyone whom it drops."""
        harms = [one for one in who.conditions if one.duration.timed and _suffers(who, one)]
        for one in harms:
            picks: dict[str, Pick] = {"key": one.key, "name": one.name, "dice": one.damage}
            ONGOING.perform(play, Request(ONGOING.key, who.id, (who.id,), picks))
        if harms and (clock := who.condition("bleeding-out")) and who.state != "dead":
            fate = play.choose(f"{who.label} is bleeding out", ("Healed and treated", "Nobody helps"))
            if fate != "Nobody helps":
                _settle(play, who, clock, "Healed in time")
                for one in harms:
                    end_condition(play, who, one)
        return bool(harms)

    def day_ends(self, play: Play[Sheet]) -> None:
        for who in play.scene.people.values():
            if who.pc or who.id in play.fight.seats:
                for program in who.sheet.programs:
                    program.lost = False
                if not who.absent and who.state != "dead":
                    privation.end_the_day(play, who)

    def time_passed(self, play: Play[Sheet]) -> None:
        care.forget_cold_bodies(play)


def _ways_out(who: Fighter, condition: Condition) -> Sequence[str]:
    """What the Judge may say of a condition that would go on hurting them after their last turn."""
    if condition.key == "bleeding-out":
        return "Healed in time", "Play on", "Dead"
    if who.friendly and condition.key == "drowning":
        return "Breathes again", "Play on", "Dead"
    if who.friendly and condition.damage and condition.duration.timed:
        return "Runs its course", "Play on", "Treated"
    return ()


def _settle(play: Play[Sheet], who: Fighter, condition: Condition, fate: str) -> None:
    if who.state == "dead":
        return
    if fate == "Dead":
        harm.die(play, who)
    elif fate == "Healed in time":
        _heal_in_time(play, who)
    elif fate in ("Breathes again", "Treated"):
        end_condition(play, who, condition)


def _heal_in_time(play: Play[Sheet], who: Fighter) -> None:
    """With a friend's kit, which spends one of its uses, or else by whatever amount the Judge gives."""
    friends = [one for one in play.scene.fighters if one.state == "up" and not one.opposes(who)]
    kits = {
        f"{friend.label}’s {power.name}": FilledForm(play, friend, [who], {"power": power.key})
        for friend in friends
        for power in ready_powers(friend)
        if power.heals
    }
    if kits and (kit := kits.get(play.choose(f"What heals {who.label}?", [*kits, "Something else"]))):
        USE_POWER.take(play, kit)
    else:
        harm.heal(play, who, play.number(f"Hit points healed for {who.label}", 1, low=1))


def _tidy_up(play: Play[Sheet], who: Fighter) -> None:
    """The rounded-up turn covers getting up and seeing to weapons, but not a fire or an open wound."""
    for weapon in who.sheet.weapons:
        if weapon.state != "broken":
            weapon.state = "ready"
    for key in ("pinned", "held", "prone", "cover", "running"):
        cure(play, who, key)
    for one in who.conditions:
        if one.damage and one.duration.kind == "open":
            request = Request(
                ONGOING.key, who.id, (who.id,), {"key": one.key, "name": one.name, "dice": one.damage}
            )
            text = f"{who.label} still suffers it"
            play.remind(Reminder(title=one.name, text=text, button="Roll a round", request=request))
