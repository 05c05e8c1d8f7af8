"""How Shatterlands combatants spend their turns in a forecast."""

from collections.abc import Sequence
from math import ceil

from judgescreen.core.engine.bot import Bot, TargetPicker
from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.fight.targets import opponents
from judgescreen.core.model.combatant import Request
from judgescreen.core.model.tables import Effect
from judgescreen.core.powers import supplies
from judgescreen.core.powers.actions import reload_if_empty
from judgescreen.dice import d, parse
from judgescreen.games.shatterlands import actions, care, harm, morale, stats
from judgescreen.games.shatterlands.attack import grapple
from judgescreen.games.shatterlands.attack.action import ATTACK
from judgescreen.games.shatterlands.attack.routines import routines_of
from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS, can_act, is_helpless
from judgescreen.games.shatterlands.effects import Cause, cause_of, chance_to_escape, kinds_of, shrugs_off
from judgescreen.games.shatterlands.maneuvers import READY_WEAPON, STAND_UP, STOP_DROP_ROLL, WITHDRAW
from judgescreen.games.shatterlands.power_use import USE_POWER, ready_powers, usable_powers
from judgescreen.games.shatterlands.powers import defences
from judgescreen.games.shatterlands.powers.sheet_powers import powers_of, weapon_powers
from judgescreen.games.shatterlands.powers.vocabulary import Ability
from judgescreen.games.shatterlands.programs import known_by
from judgescreen.games.shatterlands.sheet import Fighter, Sheet, Weapon

TYPICAL_AC = 13
HINDRANCE = 1.5
"""What an effect that neither harms nor disables is reckoned to be worth, in hit points."""


def _mean(dice: str) -> float:
    parsed = parse(dice or "0")
    return (parsed.low + parsed.high) / 2


def _swing(sheet: Sheet, weapon: Weapon) -> float:
    """The damage of one attack on a typical target, on average."""
    bonus = sum(modifier.value for modifier in stats.attack_modifiers(sheet, weapon))
    damage = _mean(weapon.damage) + stats.strength_to_damage(sheet, weapon)
    return damage * min(max(21 + bonus - TYPICAL_AC, 1), 19) / 20


def _best_weapon(play: Play[Sheet], who: Fighter, target: Fighter) -> str:
    """The attack form's pick for what does most damage to them. A grenade is not thrown every round."""
    sheet = who.sheet
    if len(sheet.weapons) == 1 and sheet.weapons[0].state != "broken" and not sheet.powers.spent:
        return "0"

    def worth(index: int) -> tuple[bool, float]:
        weapon = sheet.weapons[index]
        felt = defences.likely(target, 2, weapon_powers(sheet, weapon).kinds) if target.sheet.special else 2
        return weapon.kind != "grenade", _swing(sheet, weapon) * felt

    whole = [
        index
        for index, weapon in enumerate(sheet.weapons)
        if weapon.state != "broken" and supplies.usable(play.rules, who, weapon.name)
    ]
    if whole:
        return str(max(whole, key=worth))
    # Someone entered with only a name and hit points gets the form's plain 1d6.
    return "unarmed" if sheet.weapons or sheet.abilities else "other"


def _best_routine(sheet: Sheet) -> str:
    """Empty if they have none, or if one of its weapons has a count of shots or needs seeing to."""
    if not (routines := routines_of(sheet)):
        return ""
    pick = max(
        routines, key=lambda pick: sum(_swing(sheet, sheet.weapons[index]) for index in routines[pick])
    )
    weapons, reading = [sheet.weapons[index] for index in routines[pick]], powers_of(sheet).reading
    return "" if any(one.state != "ready" or reading.ammunition(one.name) for one in weapons) else pick


def _worth_against(who: Fighter, cause: Cause, effect: Effect) -> float:
    """In hit points. Putting someone out of action counts as half of what they have."""
    if shrugs_off(who, cause, effect) or who.has(effect.condition):
        return 0
    saves, kind = chance_to_escape(who, effect), CONDITION_KINDS.get(effect.condition)
    if effect.kind in ("damage", "ongoing"):
        felt = defences.likely(who, 2, kinds_of(cause, effect)) / 2
        return _mean(effect.dice) * felt * (1 - saves / 2 if effect.half else 1 - saves)
    if effect.kind in ("death", "dying"):
        return who.sheet.hp * (1 - saves)
    return (who.sheet.hp / 2 if kind and kind.no_actions else HINDRANCE) * (1 - saves)


def _healing(who: Fighter) -> list[Ability]:
    return [one for one in ready_powers(who) if one.heals]


def _dying_friends(world: World[Sheet], who: Fighter) -> list[Fighter]:
    """Whoever has least time comes first."""
    friends = [one for one in world.scene.people.values() if one.state == "down" and not who.opposes(one)]
    clocks = [(clock.duration.count, one) for one in friends if (clock := one.condition("bleeding-out"))]
    return [one for _, one in sorted(clocks, key=lambda pair: pair[0])]


class ShatterlandsBot(Bot[Sheet]):
    uses = ("luck", "rescues", "morale", "areas")
    mortal = True
    assumes = (
        "Everyone can reach everyone, with no cover, and spends their action dice on their routine or their best "
        "weapon, or on a power that does more. After a victory the rounds go on while anyone bleeds out or "
        "burns, open wounds are bound, and the dead have their Luck check."
    )

    def take_turn(self, play: Play[Sheet], who: Fighter, aim: TargetPicker[Sheet]) -> None:
        if who.conditions and self._held_up(play, who):
            return
        if who.sheet.special:
            self._use_powers(play, who, aim)
        if (who.pc and self.tactics.rescues == "always" and self._rescue(play, who)) or who.sheet.harmless:
            return
        for _ in who.sheet.action_dice or ("d20",):
            if actions.next_die(play, who) is None or not can_act(who) or not (target := aim(who)):
                return
            self._attack(play, who, target, aim)

    def _held_up(self, play: Play[Sheet], who: Fighter) -> bool:
        """See to their conditions, and say whether that took their whole turn."""
        alone, hold = FilledForm(play, who, [], {}), grapple.hold_on(who)
        can_escape = hold and not is_helpless(who) and (hold.escape or hold.source in play.scene.people)
        if hold and can_escape and (hold.damage or not can_act(who)):
            grapple.ESCAPE.take(play, alone)
            return True
        if not can_act(who):
            return True
        if who.has("burning"):
            STOP_DROP_ROLL.take(play, alone)
            return True
        if who.has("prone"):
            STAND_UP.take(play, alone)
        return False

    def _rescue(self, play: Play[Sheet], who: Fighter) -> bool:
        """Friends leave it until the last round that they can."""
        for other in map(play.scene.people.__getitem__, play.scene.party):
            if other.state == "down" and not who.opposes(other):
                clock = other.condition("bleeding-out")
                if (
                    clock
                    and clock.duration.count <= 1
                    and can_act(who)
                    and actions.next_die(play, who) is not None
                ):
                    harm.heal(play, other, 1)
                    self.rescued.add(other.id)
                    return True
        return False

    def _caught(
        self, play: Play[Sheet], who: Fighter, catches: str, aim: TargetPicker[Sheet]
    ) -> list[Fighter]:
        first = aim(who)
        if first is None or catches == "one":
            return [first] if first else []
        others = [one for one in opponents(play, who) if one is not first and one.side != "neutral"]
        count = (
            len(others) if catches == "all" else ceil((len(others) + 1) * self.tactics.area_share / 100) - 1
        )
        return [first, *(others.pop(play.roll(d(len(others)), "Who").total - 1) for _ in range(count))]

    def _use_powers(self, play: Play[Sheet], who: Fighter, aim: TargetPicker[Sheet]) -> None:
        """Each at most once a turn: healing for the dying first, and then whatever beats an attack."""
        for ability in sorted(ready_powers(who), key=lambda one: not one.heals):
            if not can_act(who) or (actions.next_die(play, who) is None and not ability.free):
                continue
            if ability.heals:
                dying = _dying_friends(play, who) if self.tactics.rescues != "never" else []
                victims = dying[: 1 if ability.catches == "one" else None]
                self.rescued.update(one.id for one in victims)
            else:
                victims, cause = self._caught(play, who, ability.catches, aim), cause_of(who, ability)
                worth = sum(
                    _worth_against(one, cause, effect) for one in victims for effect in ability.effects
                )
                swing = (
                    0
                    if ability.free
                    else max((_swing(who.sheet, one) for one in who.sheet.weapons), default=0)
                )
                victims = victims if worth > swing else []
            if victims:
                USE_POWER.take(play, FilledForm(play, who, victims, {"power": ability.key}))

    def _attack(self, play: Play[Sheet], who: Fighter, target: Fighter, aim: TargetPicker[Sheet]) -> None:
        sheet, targets = who.sheet, [target]
        pick = _best_routine(sheet) or _best_weapon(play, who, target)
        weapon = None
        if pick.isdecimal():
            weapon = sheet.weapons[int(pick)]
            if weapon.state != "ready":
                READY_WEAPON.take(play, FilledForm(play, who, [], {}))
                return
            if sheet.powers.spent and reload_if_empty(play, who, weapon.name):
                return
            if sheet.special and powers_of(sheet).on_each == int(pick):
                targets = self._caught(play, who, "some", aim)
        ATTACK.take(play, FilledForm(play, who, targets, {"weapon": pick}))
        if (weapon := weapon or sheet.weapon) and weapon.kind != "melee" and who.last_attack:
            # As the form would have it, so that nobody takes them to be hand to hand.
            who.last_attack.picks["range"] = "short"

    def flee(self, play: Play[Sheet], who: Fighter) -> bool:
        if not can_act(who) or not stats.speed(who):
            return False
        WITHDRAW.perform(play, Request(WITHDRAW.key, who.id, (), {"then": "flees"}))
        return True

    def see_to_reminders(self, play: Play[Sheet]) -> None:
        due, play.scene.reminders = play.scene.reminders, []
        people = play.scene.people
        for request in [reminder.request for reminder in due if reminder.request]:
            if request.procedure == morale.MORALE.key and self.tactics.morale:
                group = [
                    people[who]
                    for who in request.targets
                    if who in people and morale.checks_morale(people[who])
                ]
                if group:
                    morale.check_morale(play, group)

    def in_danger(self, who: Fighter) -> bool:
        return super().in_danger(who) or (who.state != "dead" and who.has("burning"))

    def recover_bodies(self, play: Play[Sheet]) -> None:
        dead = [who for who in play.scene.people.values() if who.state == "dead" and who.friendly]
        if hopeful := [who for who in dead if harm.can_be_recovered(who) and not care.past_hope(play, who)]:
            self.rescued.update(who.id for who in hopeful)
            care.RECOVER_BODY.take(play, FilledForm(play, None, hopeful, {}))

    def tend(self, play: Play[Sheet], resting: bool) -> None:
        """Healers bring round the fallen. At a rest they treat anyone at half or less, but keep their last use."""
        party = [who for who in play.scene.fighters if who.friendly and not who.out]
        for patient in sorted(party, key=lambda who: who.sheet.hp):
            fallen = patient.sheet.hp <= 0
            if self.tactics.rescues != "never" and (
                fallen or (resting and patient.sheet.hp * 2 <= patient.sheet.max_hp)
            ):
                self._treat(play, party, patient, keep=0 if fallen else 1)

    def _treat(self, play: Play[Sheet], party: Sequence[Fighter], patient: Fighter, keep: int) -> None:
        for healer in filter(can_act, party):
            for ability in _healing(healer):
                uses = powers_of(healer.sheet).supply(ability)
                if uses is None or uses.left(healer.sheet.powers) > keep:
                    USE_POWER.take(play, FilledForm(play, healer, [patient], {"power": ability.key}))
                    return

    def make_whole(self, play: Play[Sheet], who: Fighter) -> None:
        """Burned Luck does not heal."""
        luck = who.sheet.score("luck")
        super().make_whole(play, who)
        if luck is not None:
            who.sheet.abilities["luck"].current = luck

    def lacks_a_healer(self, party: Sequence[Fighter]) -> bool:
        bleeds = any(harm.can_be_recovered(who) and who.sheet.level != 0 for who in party)
        return bleeds and not any(_healing(who) for who in party if who.state == "up")

    def is_level_zero(self, who: Fighter) -> bool:
        return who.sheet.level == 0

    def leaves_out_dice(self, world: World[Sheet], who: Fighter) -> bool:
        return super().leaves_out_dice(world, who) or bool(known_by(who.sheet))

    def left_out(self, world: World[Sheet], who: Fighter) -> list[str]:
        counters = [one.name for one in usable_powers(who) if not one.effects]
        unread = super().left_out(world, who)
        bare = [name for name in counters if not any(name in text.lower() for text in unread)]
        return [*unread, *bare, *(known.program.name for known in known_by(who.sheet))]
