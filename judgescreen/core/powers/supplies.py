"""Spending uses and ammunition, and getting them back. With nothing left the app warns, and does not forbid."""

from collections.abc import Sequence
from typing import Literal

from judgescreen.core.engine.play import Play, Ruleset, Upkeep
from judgescreen.core.fight.conditions import add_condition
from judgescreen.core.model.combatant import Combatant, Condition, Duration, S
from judgescreen.core.model.numbers import read_number
from judgescreen.core.model.powers import PowerState, Supply
from judgescreen.dice import parse
from judgescreen.errors import Refusal

LOST = ", lost"
"""Follows the key of a power that is lost until a night's rest."""
_RECHARGING = "recharging:"


def what_is_left(rules: Ruleset[S], sheet: S) -> str:
    """`Shotgun ○○ + 6 · Medkit ●●○`."""
    state = rules.power_state(sheet)
    return " · ".join(supply.label(state) for supply in rules.read_powers(sheet).supplies)


def shortage(rules: Ruleset[S], who: Combatant[S], supply: Supply | None, wanted: int = 1) -> str:
    """A warning, if there are not so many left."""
    left = wanted if supply is None else supply.left(rules.power_state(who.sheet))
    if supply is None or left >= wanted:
        return ""
    if supply.kind == "uses":
        return f"{supply.name} has no use left."
    return f"{supply.name} has only {left} left." if left else f"{supply.name} is empty."


def spend(play: Play[S], who: Combatant[S], supply: Supply | None, count: int = 1) -> None:
    if supply is None:
        return
    state, uses = play.rules.power_state(who.sheet), supply.uses
    if play.narrates and (warning := shortage(play.rules, who, supply, count)):
        play.log(f"{who.label}: {warning}", "bad")
    state.spent[supply.key] = min(state.spent.get(supply.key, 0) + count, uses.number)
    if uses.back == "wait" and not who.has(_RECHARGING + supply.key):
        wait = max(play.roll(parse(uses.wait), f"Until {supply.name} is ready again").total, 1)
        duration = (
            Duration("time", play.scene.clock + wait * uses.unit)
            if uses.unit
            else Duration("round_ends", wait)
        )
        waiting = Condition(
            key=_RECHARGING + supply.key,
            name=f"{supply.name} recharges",
            duration=duration,
            hidden=not who.pc,
        )
        add_condition(play, who, waiting)


def ammunition_of(rules: Ruleset[S], who: Combatant[S], weapon: str) -> Supply | None:
    return rules.read_powers(who.sheet).ammunition(weapon)


def with_shots(rules: Ruleset[S], who: Combatant[S], weapon: str) -> str:
    """`Pistol ●●○`, or the bare name of a weapon whose ammunition is not counted."""
    supply = ammunition_of(rules, who, weapon)
    return supply.label(rules.power_state(who.sheet)) if supply else weapon


def out_of_ammunition(rules: Ruleset[S], who: Combatant[S], weapon: str, wanted: int = 1) -> str:
    return shortage(rules, who, ammunition_of(rules, who, weapon), wanted)


def usable(rules: Ruleset[S], who: Combatant[S], weapon: str) -> bool:
    """Whether the weapon has a shot in it, or could be reloaded."""
    state = rules.power_state(who.sheet)
    return not state.spent or can_fire(state, ammunition_of(rules, who, weapon))


def restore(play: Play[S], who: Combatant[S], back: Literal["day", "fight"]) -> None:
    """Give back the uses that return after a night's rest, or after a fight."""
    spent = play.rules.power_state(who.sheet).spent
    for supply in play.rules.read_powers(who.sheet).supplies if spent else ():
        if supply.uses.back in (back, "fight") and spent.pop(supply.key, 0) and who.friendly:
            play.log(f"{who.label} has {supply.name} back", "good")
    if back == "day":
        for key in [key for key in spent if key.endswith(LOST)]:
            del spent[key]


def correct(rules: Ruleset[S], sheet: S, key: str, text: str) -> None:
    """The Judge's say-so: `3`, or `3 + 12` for a magazine and its spares."""
    supply = next((one for one in rules.read_powers(sheet).supplies if one.key == key), None)
    if supply is None:
        raise Refusal("That is no longer on the sheet.")
    spent, (left, plus, spare) = rules.power_state(sheet).spent, text.partition("+")
    spent[key] = supply.uses.number - read_number(
        f"What is left of {supply.name}", left, 0, supply.uses.number
    )
    if plus and supply.spare is None:
        raise Refusal(
            f"The spares of {supply.name} are not counted. Write “6 shots, 24 spare” on the sheet to count them."
        )
    if plus and supply.spare is not None:
        # More may be found than the sheet began with.
        spent[supply.spare_key] = supply.spare - read_number("The spares", spare, 0, 9999)


def switch(state: PowerState, key: str) -> None:
    state.off = [one for one in state.off if one != key] if key in state.off else [*state.off, key]


def reload(play: Play[S], who: Combatant[S], magazine: Supply) -> int:
    """Returns the shots put in."""
    state = play.rules.power_state(who.sheet)
    room, spare = magazine.uses.number - magazine.left(state), magazine.spare_left(state)
    loaded = room if spare is None else min(room, spare)
    if loaded:
        state.spent[magazine.key] = room - loaded
        if spare is not None:
            state.spent[magazine.spare_key] = state.spent.get(magazine.spare_key, 0) + loaded
        play.log(f"{who.label} reloads: {magazine.label(state)}")
    return loaded


def can_fire(state: PowerState, ammunition: Supply | None) -> bool:
    """Whether the weapon has a shot in it, or could be reloaded."""
    if ammunition is None or ammunition.left(state):
        return True
    return ammunition.kind == "magazine" and ammunition.spare_left(state) != 0


def salvage_missiles(play: Play[S], people: Sequence[Combatant[S]], found: int) -> None:
    """Hand arrows and the like back to those who have spent some, one each in turn."""
    quivers = [
        (play.rules.power_state(who.sheet).spent, supply.key)
        for who in people
        for supply in play.rules.read_powers(who.sheet).supplies
        if supply.kind == "missiles"
    ]
    while found and (wanting := [(spent, key) for spent, key in quivers if spent.get(key)][:found]):
        for spent, key in wanting:
            spent[key] -= 1
        found -= len(wanting)


class SuppliesUpkeep(Upkeep[S]):
    def condition_ends(self, play: Play[S], who: Combatant[S], condition: Condition, expired: bool) -> None:
        if condition.key.startswith(_RECHARGING):
            play.rules.power_state(who.sheet).spent.pop(condition.key.removeprefix(_RECHARGING), None)

    def fight_ends(self, play: Play[S]) -> None:
        """The time after a fight covers reloading."""
        for who in play.scene.fighters:
            if play.rules.power_state(who.sheet).spent and who.state != "dead":
                restore(play, who, "fight")
                for supply in play.rules.read_powers(who.sheet).supplies if who.friendly else ():
                    if supply.kind == "magazine":
                        reload(play, who, supply)
