"""Traps: spotting, disarming and springing them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from judgescreen.core import conditions
from judgescreen.core.combatant import Combatant, Condition, Duration
from judgescreen.core.hooks import BIOLOGICAL, LOCKPICKING, PERCEPTION, RESISTANCES, Check, Hooks, Outcome
from judgescreen.core.play import Play, Stage
from judgescreen.core.tables import Row
from judgescreen.core.traps import Poison, Trap, TrapState
from judgescreen.dice import signed
from judgescreen.hazards.common import DIFFICULTIES, table
from judgescreen.hazards.falls import fall


@cache
def standard_traps() -> tuple[Trap, ...]:
    """The book's traps, with arrow and spear apart."""
    return tuple(_from_row(row) for row in table("traps").rows)


def _from_row(row: Row) -> Trap:
    name, avoided, wounds, depth, also = row.cells
    how, _, figure = avoided.partition(", ")
    return Trap(
        key=row.key,
        name=name,
        avoided_by=how if how in RESISTANCES else how.lower(),
        step=DIFFICULTIES.index(figure) if how in RESISTANCES else 0,
        attack_bonus=int(figure) if how == "Attack" else 0,
        wounds=int(wounds or 0),
        depth=int(depth.removesuffix(" ft") or 0),
        poison=Poison() if also.startswith("Poison") else None,
        heavy=also == "Heavy Weapon",
    )


def known_traps(stage: Stage) -> tuple[Trap, ...]:
    """What can be placed in an encounter: the Judge's own, then the standard ones."""
    return (*stage.library.traps, *standard_traps())


def describe(trap: Trap, hooks: Hooks[Any]) -> str:
    """In the words of the campaign's game: `Moderate Physical or a 10 ft fall, then 2 wounds`."""
    if trap.avoided_by == "attack":
        first = f"Attack {signed(trap.attack_bonus)}: "
    elif trap.avoided_by in RESISTANCES:
        first = f"{hooks.name_demand(avoiding(trap))} or "
    else:
        first = ""
    return first + consequences(trap, hooks)


def consequences(trap: Trap, hooks: Hooks[Any]) -> str:
    parts = (
        trap.depth and f"a {trap.depth} ft fall",
        trap.wounds and hooks.name_wounds(trap.wounds) + (" (Heavy Weapon)" if trap.heavy else ""),
        trap.poison and "poison",
    )
    return ", then ".join(str(part) for part in parts if part) or "no harm"


def spotting(trap: Trap) -> Check:
    # The roll may reach the players' display, so its label must not say that there is a trap.
    return Check(PERCEPTION, trap.spot)


def disarming(trap: Trap) -> Check:
    return Check(LOCKPICKING, trap.disarm, purpose="to disarm")


def avoiding(trap: Trap) -> Check:
    return Check(trap.avoided_by, trap.step)


def resisting(poison: Poison) -> Check:
    return Check(BIOLOGICAL, poison.step, purpose="against poison")


def spot(play: Play, trap: Trap, searchers: Sequence[Combatant]) -> TrapState:
    finders = [who for who in searchers if play.rules.hooks.check(play, who, spotting(trap)).passed]
    if not finders:
        play.log(f"{trap.name} goes unnoticed", "secret")
        return trap.state
    play.log(f"{trap.name} is spotted by {', '.join(who.label for who in finders)}", "good")
    return "spotted" if trap.state == "armed" else trap.state


def disarm(play: Play, trap: Trap, hands: Sequence[Combatant]) -> TrapState:
    """Each tries in turn, until one succeeds or sets it off with a critical failure."""
    for who in hands:
        outcome = play.rules.hooks.check(play, who, disarming(trap))
        if outcome.passed:
            play.log(f"{who.label} disarms {trap.name}", "good")
            return "disarmed"
        if outcome is Outcome.CRITICAL_FAILURE:
            return spring(play, trap, [who])
    play.log(f"{trap.name} is still armed")
    return trap.state


def spring(play: Play, trap: Trap, victims: Sequence[Combatant]) -> TrapState:
    play.log(f"{trap.name} is sprung" + (" (a Heavy Weapon)" if trap.heavy else ""), "bad")
    if trap.notes:
        play.log(trap.notes, "secret")
    for who in victims:
        _catch(play, trap, who)
    return "sprung"


def _catch(play: Play, trap: Trap, who: Combatant) -> None:
    hooks, attacks = play.rules.hooks, trap.avoided_by == "attack"
    if attacks and not hooks.trap_attack(play, who, trap.attack_bonus, trap.wounds, trap.name):
        return
    can_resist = trap.avoided_by in RESISTANCES and who.state == "up"
    if can_resist and hooks.check(play, who, avoiding(trap)).passed:
        play.log(f"{who.label} escapes {trap.name}", "good")
        return
    if trap.depth:
        fall(play, who, trap.depth)
    if trap.wounds and not attacks and who.state != "dead":
        hooks.wound(play, who, trap.wounds, trap.name)
    if trap.poison and who.state != "dead":
        _poison(play, who, trap.poison)


def _poison(play: Play, who: Combatant, poison: Poison) -> None:
    if play.rules.hooks.check(play, who, resisting(poison)).passed:
        return
    if poison.wounds:
        play.rules.hooks.wound(play, who, poison.wounds, "Poison")
    if poison.penalty and who.state != "dead":
        condition = Condition(
            key="trap-poison",
            name="Poisoned",
            effect=f"{signed(-poison.penalty)} to all actions",
            penalty=poison.penalty,
            duration=Duration("rounds", poison.rounds) if poison.rounds > 0 else Duration(),
        )
        conditions.add_condition(play, who, condition)


def save_trap(play: Play, trap: Trap) -> None:
    """Keep it among the Judge's own, in place of any of the same name."""
    others = [one for one in play.library.traps if one.name.casefold() != trap.name.casefold()]
    own = replace(trap, key=f"own-{play.scene.new_id()}", state="armed")
    play.library = replace(play.library, traps=(*others, own))
    play.log(f"Trap saved: {trap.name}", "secret")


def delete_trap(play: Play, key: str) -> None:
    play.library = replace(play.library, traps=tuple(one for one in play.library.traps if one.key != key))
