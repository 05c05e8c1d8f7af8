"""How Shatterlands combatants spend their turns in a forecast."""

from judgescreen.core.bots import Aim, Bot, Tactics
from judgescreen.core.combatant import Pick
from judgescreen.core.conditions import cure
from judgescreen.core.forms import Setup
from judgescreen.core.play import Play
from judgescreen.dice import parse
from judgescreen.games.shatterlands import grapple, harm, morale, rolls, stats
from judgescreen.games.shatterlands.attack import resolve
from judgescreen.games.shatterlands.attack_plan import Plan, defence, plan_attack
from judgescreen.games.shatterlands.sheet import Fighter, Sheet
from judgescreen.games.shatterlands.statuses import can_act

TYPICAL_AC = 13
FIRE_DC = 10


def _best_weapon(sheet: Sheet) -> str:
    """The attack form's pick for the weapon that does most damage a swing. A grenade is not thrown every round."""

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


class ShatterlandsBot(Bot[Sheet]):
    uses = ("luck", "rescues", "morale")
    assumes = (
        "Everyone can reach everyone, and spends each action die on their best weapon, with no cover. "
        "A rescue takes a friend's turn and gives 1 hit point."
    )

    def __init__(self, tactics: Tactics) -> None:
        super().__init__(tactics)
        self._picks: dict[tuple[int, str], dict[str, Pick]] = {}
        self._plans: dict[object, tuple[Plan, Setup[Sheet]]] = {}

    def take_turn(self, play: Play[Sheet], who: Fighter, aim: Aim[Sheet]) -> None:
        sheet, first = who.sheet, 0
        last = len(sheet.action_dice) or 1
        if who.conditions:
            if self._held_up(play, who):
                return
            last = 1 if who.has("stunned") else last
            if who.has("prone"):
                # The free move would do for this, were it not needed to reach someone.
                cure(play, who, "prone")
                first = 1
        if (who.pc and self.tactics.rescues and self._rescue(play, who)) or sheet.harmless:
            return
        spent = play.scene.fight.seats[who.id].spent
        for die in range(first, last):
            if spent and f"die{die}" in spent:
                continue
            target = aim(who)
            if target is None or (die and not can_act(who)):
                return
            self._attack(play, who, target, die)

    def _held_up(self, play: Play[Sheet], who: Fighter) -> bool:
        """Whether a condition takes their whole turn."""
        if not can_act(who):
            if (pin := who.condition("pinned")) and pin.source in play.scene.people:
                grapple.ESCAPE.run(play, Setup(play, who, [], {}))
            return True
        if fire := who.condition("burning"):
            if rolls.saves(play, who, "ref", fire.numbers.get("dc", FIRE_DC)):
                cure(play, who, "burning")
            return True
        return False

    def _rescue(self, play: Play[Sheet], who: Fighter) -> bool:
        """Friends leave it until the last round that they can."""
        for other in play.scene.people.values():
            if other.state == "down" and not who.opposes(other):
                clock = other.condition("bleeding-out")
                if clock and clock.duration.count <= 1:
                    harm.heal(play, other, 1)
                    self.rescued.add(other.id)
                    return True
        return False

    def _attack(self, play: Play[Sheet], who: Fighter, target: Fighter, die: int) -> None:
        sheet = who.sheet
        picks = self._picks.get((who.id, who.name))
        if picks is None:
            picks = self._picks[who.id, who.name] = {"weapon": _best_weapon(sheet)}
        pick = str(picks["weapon"])
        weapon = sheet.weapons[int(pick)] if pick.isdecimal() else None
        if weapon and weapon.state != "ready":
            if weapon.state == "broken":
                setup = Setup(play, who, [target], {"weapon": _best_weapon(sheet), "die": str(die)})
                resolve(play, setup, plan_attack(setup, target))
            else:
                weapon.state = "ready"
            return
        # Planning is most of an attack's cost. These are all that a plan depends on, bar the target's AC.
        key = (
            who.id,
            who.name,
            die,
            sheet.abilities and (sheet.modifier("strength"), sheet.modifier("agility")) or None,
            tuple([(one.key, one.penalty) for one in who.conditions]) if who.conditions else None,
            tuple([one.key for one in target.conditions]) if target.conditions else None,
        )
        if key not in self._plans:
            setup = Setup(play, who, [target], {**picks, "die": str(die)})
            self._plans[key] = plan_attack(setup, target), setup
        plan, setup = self._plans[key]
        plan.attacker, plan.target, plan.ac = who, target, defence(play, target)
        plan.weapon = weapon or plan.weapon
        resolve(play, setup, plan)

    def see_to_reminders(self, play: Play[Sheet]) -> None:
        due, play.scene.reminders = play.scene.reminders, []
        for reminder in due if self.tactics.morale else ():
            if reminder.request and reminder.request.procedure == morale.MORALE.key:
                standing = [play.scene.people[who] for who in reminder.request.targets if who in play.scene.people]
                if group := [who for who in standing if morale.checks_morale(who)]:
                    morale.check_morale(play, group)

    def left_out(self, who: Fighter) -> str:
        sheet = who.sheet
        return "; ".join(filter(None, (sheet.special, *(program.name for program in sheet.programs))))
