"""How Shatterlands combatants spend their turns in a forecast."""

from judgescreen.core.engine.bot import Bot, Plans, Tactics, TargetPicker
from judgescreen.core.engine.play import Play
from judgescreen.core.engine.procedure import FilledForm
from judgescreen.core.fight.conditions import cure
from judgescreen.dice import parse
from judgescreen.games.shatterlands import harm, morale, rolls, stats
from judgescreen.games.shatterlands.attack import grapple
from judgescreen.games.shatterlands.attack.planning import Plan, plan_attack
from judgescreen.games.shatterlands.attack.resolving import resolve
from judgescreen.games.shatterlands.called_checks import checks_in
from judgescreen.games.shatterlands.condition_kinds import can_act
from judgescreen.games.shatterlands.maneuvers import BURNING_DC
from judgescreen.games.shatterlands.saves import SAVE
from judgescreen.games.shatterlands.sheet import FEARLESS, Fighter, Sheet

TYPICAL_AC = 13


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


_Planned = tuple[Plan, FilledForm[Sheet], int | None]
"""With the index of the weapon, if it is one on the sheet."""


def _planned(play: Play[Sheet], who: Fighter, target: Fighter, die: int) -> _Planned:
    pick = _best_weapon(who.sheet)
    form = FilledForm(play, who, [target], {"weapon": pick, "die": str(die)})
    return plan_attack(form, target), form, int(pick) if pick.isdecimal() else None


def _plan_depends_on(who: Fighter) -> object:
    """An id may be another creature's in the next fight, when numbers are rolled or reinforcements come."""
    sheet = who.sheet
    scores, creature = sheet.abilities, (who.name, sheet.hit_dice, sheet.typed_ac, len(sheet.weapons))
    if not scores and not who.conditions:
        return creature
    strength, agility = scores.get("strength"), scores.get("agility")
    return (
        creature,
        strength and (strength.current, strength.maximum),
        agility and (agility.current, agility.maximum),
        tuple([(one.key, one.penalty, one.defence_loss) for one in who.conditions])
        if who.conditions
        else None,
    )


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

    def __init__(self, tactics: Tactics) -> None:
        super().__init__(tactics)
        self._plans: Plans[_Planned] = Plans()

    def take_turn(self, play: Play[Sheet], who: Fighter, aim: TargetPicker[Sheet]) -> None:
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
                grapple.ESCAPE.run(play, FilledForm(play, who, [], {}))
            return True
        if fire := who.condition("burning"):
            if rolls.saves(play, who, "ref", fire.numbers.get("dc", BURNING_DC)):
                cure(play, who, "burning")
            return True
        return False

    def _rescue(self, play: Play[Sheet], who: Fighter) -> bool:
        """Friends leave it until the last round that they can."""
        for other in map(play.scene.people.__getitem__, play.scene.party):
            if other.state == "down" and not who.opposes(other):
                clock = other.condition("bleeding-out")
                if clock and clock.duration.count <= 1:
                    harm.heal(play, other, 1)
                    self.rescued.add(other.id)
                    return True
        return False

    def _attack(self, play: Play[Sheet], who: Fighter, target: Fighter, die: int) -> None:
        key = (who.id, die, _plan_depends_on(who), target.id, _plan_depends_on(target))
        kept = self._plans.get(key)
        if kept is None:
            kept = _planned(play, who, target, die)
            if all(weapon.state != "broken" for weapon in who.sheet.weapons):
                self._plans.keep(key, kept)
        plan, form, index = kept
        if index is not None:
            weapon = plan.weapon = who.sheet.weapons[index]
            if weapon.state == "broken":
                plan, form, index = _planned(play, who, target, die)
            if plan.weapon.state != "ready":
                plan.weapon.state = "ready"
                return
        plan.attacker, plan.target = who, target
        resolve(play, form, plan)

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
