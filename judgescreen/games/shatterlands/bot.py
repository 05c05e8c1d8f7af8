"""How Shatterlands combatants spend their turns in a forecast."""

from judgescreen.core.engine.bot import Bot, TargetPicker
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.dice import parse
from judgescreen.games.shatterlands import actions, harm, morale, stats
from judgescreen.games.shatterlands.attack import grapple
from judgescreen.games.shatterlands.attack.action import ATTACK
from judgescreen.games.shatterlands.called_checks import checks_in
from judgescreen.games.shatterlands.condition_kinds import can_act
from judgescreen.games.shatterlands.maneuvers import READY_WEAPON, STAND_UP, STOP_DROP_ROLL
from judgescreen.games.shatterlands.saves import SAVE
from judgescreen.games.shatterlands.sheet import FEARLESS, Fighter, Sheet

TYPICAL_AC = 13


def _best_weapon(sheet: Sheet) -> str:
    """The attack form's pick for the weapon that does most damage a swing. A grenade is not thrown every round."""

    if len(sheet.weapons) == 1 and sheet.weapons[0].state != "broken":
        return "0"

    def worth(index: int) -> tuple[bool, float]:
        weapon = sheet.weapons[index]
        dice = parse(weapon.damage or "0")
        bonus = sum(modifier.value for modifier in stats.attack_modifiers(sheet, weapon))
        damage = (dice.low + dice.high) / 2 + stats.strength_to_damage(sheet, weapon)
        return weapon.kind != "grenade", damage * min(max(21 + bonus - TYPICAL_AC, 1), 19)

    whole = [index for index, weapon in enumerate(sheet.weapons) if weapon.state != "broken"]
    if whole:
        return str(max(whole, key=worth))
    # Someone entered with only a name and hit points gets the form's plain 1d6.
    return "unarmed" if sheet.weapons or sheet.abilities else "other"


def _is_rolled(rider: str) -> bool:
    """Whether it names a save, and a cost of failing that the rules can apply."""
    return any(
        key == SAVE.key and picks.keys() & {"damage", "condition"} for _, key, picks in checks_in(rider)[:1]
    )


class ShatterlandsBot(Bot[Sheet]):
    uses = ("luck", "rescues", "morale")
    mortal = True
    assumes = (
        "Everyone can reach everyone, and spends each action die on their best weapon, with no cover. "
        "A rescue takes a friend's turn and gives 1 hit point."
    )

    def take_turn(self, play: Play[Sheet], who: Fighter, aim: TargetPicker[Sheet]) -> None:
        if who.conditions and self._held_up(play, who):
            return
        if (who.pc and self.tactics.rescues and self._rescue(play, who)) or who.sheet.harmless:
            return
        for _ in range(len(who.sheet.action_dice) or 1):
            if actions.next_die(play, who) is None or not can_act(who) or not (target := aim(who)):
                return
            self._attack(play, who, target)

    def _held_up(self, play: Play[Sheet], who: Fighter) -> bool:
        """See to their conditions, and say whether that took their whole turn."""
        alone = FilledForm(play, who, [], {})
        if not can_act(who):
            if (pin := who.condition("pinned")) and pin.source in play.scene.people:
                grapple.ESCAPE.take(play, alone)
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
                if clock and clock.duration.count <= 1 and can_act(who):
                    harm.heal(play, other, 1)
                    self.rescued.add(other.id)
                    return True
        return False

    def _attack(self, play: Play[Sheet], who: Fighter, target: Fighter) -> None:
        pick = _best_weapon(who.sheet)
        if pick.isdecimal() and who.sheet.weapons[int(pick)].state != "ready":
            READY_WEAPON.take(play, FilledForm(play, who, [], {}))
        else:
            ATTACK.take(play, FilledForm(play, who, [target], {"weapon": pick}))

    def see_to_reminders(self, play: Play[Sheet]) -> None:
        due, play.scene.reminders = play.scene.reminders, []
        people = play.scene.people
        for request in [reminder.request for reminder in due if reminder.request]:
            targets = [people[who] for who in request.targets if who in people]
            if request.procedure == SAVE.key and any(who.state != "dead" for who in targets):
                SAVE.perform(play, request)
            elif request.procedure == morale.MORALE.key and self.tactics.morale:
                group = [who for who in targets if morale.checks_morale(who)]
                if group:
                    morale.check_morale(play, group)

    def left_out(self, who: Fighter) -> str:
        sheet = who.sheet
        riders = [weapon.rider for weapon in sheet.weapons if not _is_rolled(weapon.rider)]
        special = FEARLESS.sub("", sheet.special).lstrip(", ") if sheet.fearless else sheet.special
        return "; ".join(filter(None, (special, *riders, *(program.name for program in sheet.programs))))
