"""Powers that go off by themselves: on a hit, on being hit, at a death, and as a turn starts."""

from collections.abc import Sequence

from judgescreen.core.engine.play import Play
from judgescreen.core.model.combatant import Request
from judgescreen.core.model.powers import Clause
from judgescreen.core.model.scene import Reminder
from judgescreen.core.powers import supplies
from judgescreen.core.powers.phrases import titled
from judgescreen.core.prep.sheets import Subject, change_sheet
from judgescreen.dice import parse
from judgescreen.games.shatterlands import harm
from judgescreen.games.shatterlands.called_checks import checks_in
from judgescreen.games.shatterlands.effects import apply_effects, cause_of
from judgescreen.games.shatterlands.powers.defences import PAST_REGENERATING
from judgescreen.games.shatterlands.powers.saying import say_effects, say_power
from judgescreen.games.shatterlands.powers.sheet_powers import powers_of, weapon_powers
from judgescreen.games.shatterlands.powers.vocabulary import Ability
from judgescreen.games.shatterlands.sheet import Fighter, Sheet, Weapon

_ASKED = ", asked"
EXAMPLE = "DC 12 Fort or 1d4 damage and dazed 2 rounds"


def _set_off(
    play: Play[Sheet], owner: Fighter, ability: Ability, victims: Sequence[Fighter], name: str = ""
) -> None:
    supply = powers_of(owner.sheet).supply(ability)
    if victims and (supply is None or supply.left(owner.sheet.powers)):
        supplies.spend(play, owner, supply)
        apply_effects(play, cause_of(owner, ability, name), ability.effects, victims)


def after_hit(play: Play[Sheet], attacker: Fighter, weapon: Weapon, victim: Fighter) -> None:
    if victim.state != "dead":
        _riders(play, attacker, weapon, victim)
    for ability in powers_of(victim.sheet).when_struck if weapon.kind == "melee" else ():
        play.log(f"{attacker.label} has struck {victim.label}: {say_effects(ability.effects)}")
        _set_off(play, victim, ability, [attacker])


def _riders(play: Play[Sheet], attacker: Fighter, weapon: Weapon, victim: Fighter) -> None:
    for name in weapon_powers(attacker.sheet, weapon).unnumbered if play.narrates else ():
        _ask_for_numbers(play, attacker, name)
    powers = weapon_powers(attacker.sheet, weapon)
    for ability in powers.on_hit:
        if not ability.both or _is_second_hit(play, attacker, ability, victim):
            _set_off(play, attacker, ability, [victim], weapon.name)
    for text in (*powers.unnumbered, *powers.left_to_judge) if play.narrates else ():
        words, key, picks = next(iter(checks_in(text)), ("", "", {}))
        request = Request(key, None, (victim.id,), dict(picks)) if key else None
        play.remind(
            Reminder(title=weapon.name, text=f"{victim.label}: {text}", button=words, request=request)
        )


def _is_second_hit(play: Play[Sheet], attacker: Fighter, ability: Ability, victim: Fighter) -> bool:
    """Hits are noted among the actions spent, and so are forgotten when those come back."""
    spent, hit = play.fight.seats[attacker.id].spent, f"{ability.key} {ability.weapon} hit {victim.id}"
    spent.append(hit)
    return spent.count(hit) == 2


def _ask_for_numbers(play: Play[Sheet], who: Fighter, name: str) -> None:
    """Once for all of their kind. The answer goes onto their sheets, and into the bestiary."""
    if who.sheet.powers.spent.get(name + _ASKED):
        return
    hint = f"The sheet gives no numbers. Type them, as in “{EXAMPLE}”, or press Enter to rule on it yourself."
    words, before = play.words(f"What does {who.name}’s {name} do?", hint).strip(" ()"), who.sheet.special
    others = [one.text for one in _specials(who.sheet) if one.key != name]
    special = "; ".join([f"{name} ({words})", *others]) if words else before
    for other in play.scene.people.values():
        if (other.name, other.sheet.special) == (who.name, before):
            other.sheet.special = special
            other.sheet.powers.spent[name + _ASKED] = 1
    for creature in play.library.bestiary if words else ():
        if (creature.name, creature.sheet.special) == (who.name, before):
            change_sheet(
                play, Subject("creature", creature.id), lambda sheet: setattr(sheet, "special", special)
            )


def _specials(sheet: Sheet) -> list[Clause]:
    return [
        one for passage in powers_of(sheet).reading.passages if not passage.weapon for one in passage.clauses
    ]


def in_melee_with(foe: Fighter, who: Fighter) -> bool:
    last = foe.last_attack
    return last is not None and who.id in last.targets and "range" not in last.picks


def when_slain(play: Play[Sheet], who: Fighter) -> None:
    """There is no map, so the Judge says who is caught. Those who were fighting it hand to hand start ticked."""
    for ability in powers_of(who.sheet).when_slain:
        others = [one for one in play.scene.fighters if not one.out]
        near = [one for one in others if in_melee_with(one, who) or in_melee_with(who, one)]
        if not (ability.extent or ability.catches != "all"):
            near = others
        play.log(f"{who.label}: {titled(say_power(ability))}", "bad")
        _set_off(play, who, ability, play.choose_many("Who is caught?", others, near, lambda one: one.label))


def regenerate(play: Play[Sheet], who: Fighter) -> None:
    sheet, regeneration = who.sheet, powers_of(who.sheet).regeneration
    if regeneration is None or who.out or who.has(regeneration.stopped_by):
        return
    spent, missing = sheet.powers.spent, max(sheet.max_hp - sheet.hp, 0)
    if PAST_REGENERATING in spent:
        # Other healing may have mended some of it.
        spent[PAST_REGENERATING] = min(spent[PAST_REGENERATING], missing)
    if room := missing - spent.get(PAST_REGENERATING, 0):
        rolled = play.roll(parse(regeneration.dice), f"{who.label} regenerates").total
        harm.heal(play, who, min(rolled, room), verb="regains")
