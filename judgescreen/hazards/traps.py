"""Traps: spotting, disarming and springing them."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from judgescreen.core.engine.game import adapter_of
from judgescreen.core.engine.hazard_adapter import (
    BIOLOGICAL,
    LOCKPICKING,
    PERCEPTION,
    PHYSICAL,
    RESISTANCES,
    HazardAdapter,
    Outcome,
    SkillCheck,
)
from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight import conditions
from judgescreen.core.model.combatant import Combatant, Condition, Duration
from judgescreen.core.model.traps import Poison, Trap, TrapState
from judgescreen.dice import signed
from judgescreen.hazards.common import hazard_table
from judgescreen.hazards.falls import fall


@cache
def standard_traps() -> tuple[Trap, ...]:
    """The book's traps, with arrow and spear apart."""
    return tuple(hazard_table("traps", Trap).values())


def known_traps(world: World) -> tuple[Trap, ...]:
    """What can be placed in an encounter: the Judge's own, then the standard ones."""
    return (*world.library.traps, *standard_traps())


def is_written(trap: Trap, adapter: HazardAdapter[Any]) -> bool:
    """Whether a sentence stands in place of its figures."""
    return bool(trap.text or adapter.read_trap(trap))


def describe(trap: Trap, adapter: HazardAdapter[Any]) -> str:
    """In the words of the campaign's game: `Moderate Physical or a 10 ft fall, then 2 wounds`."""
    if written := adapter.read_trap(trap):
        return written.text
    if trap.text:
        return trap.text
    if trap.avoided_by == "attack":
        first = f"Attack {signed(trap.attack_bonus)}: "
    elif trap.avoided_by in RESISTANCES:
        first = f"{adapter.name_demand(avoiding(trap))} or "
    else:
        first = ""
    return first + consequences(trap, adapter)


def consequences(trap: Trap, adapter: HazardAdapter[Any]) -> str:
    parts = (
        trap.depth and f"a {trap.depth} ft fall",
        trap.wounds and adapter.name_wounds(trap.wounds) + (" (Heavy Weapon)" if trap.heavy else ""),
        trap.poison and "poison",
    )
    return ", then ".join(str(part) for part in parts if part) or "no harm"


def catches_everyone(trap: Trap) -> bool:
    """Whether its sentence says so. At the table the Judge selects who is caught."""
    return bool(re.search(r"\b(all(?! (rolls|actions|checks|saves))|everyone|everybody)\b", trap.text, re.I))


def spotting(trap: Trap, adapter: HazardAdapter[Any]) -> SkillCheck:
    # The roll may reach the players' display, so its label must not say that there is a trap.
    written = adapter.read_trap(trap)
    return SkillCheck(PERCEPTION, trap.spot, dc=written.find_dc if written else 0)


def disarming(trap: Trap, adapter: HazardAdapter[Any]) -> SkillCheck:
    written = adapter.read_trap(trap)
    return SkillCheck(LOCKPICKING, trap.disarm, purpose="to disarm", dc=written.disarm_dc if written else 0)


def avoiding(trap: Trap) -> SkillCheck:
    return SkillCheck(trap.avoided_by, trap.step)


def can_avoid(world: World, trap: Trap, who: Combatant) -> bool:
    """The helpless cannot leap aside, and the unconscious resist nothing but poison."""
    if trap.avoided_by == PHYSICAL and world.rules.helpless(who):
        return False
    return trap.avoided_by in RESISTANCES and who.state != "down"


def resisting(poison: Poison) -> SkillCheck:
    return SkillCheck(BIOLOGICAL, poison.step, purpose="against poison")


def spot(play: Play, trap: Trap, searchers: Sequence[Combatant]) -> TrapState:
    shown = play.scene.last_roll, list(play.moments)
    finders = [
        who for who in searchers if adapter_of(play).check(play, who, spotting(trap, adapter_of(play))).passed
    ]
    if not finders:
        # A failure on the players' display would tell them that there was something to find.
        play.scene.last_roll, play.moments = shown
        play.log(f"{trap.name} goes unnoticed", "secret")
        return trap.state
    play.log(f"{trap.name} is spotted by {', '.join(who.label for who in finders)}", "good")
    return "spotted" if trap.state == "armed" else trap.state


def disarm(play: Play, trap: Trap, hands: Sequence[Combatant]) -> TrapState:
    """Each tries in turn, until one succeeds or sets it off with a critical failure."""
    for who in hands:
        outcome = adapter_of(play).check(play, who, disarming(trap, adapter_of(play)))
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
    if is_written(trap, adapter_of(play)):
        adapter_of(play).spring_trap(play, trap, victims)
    else:
        for who in victims:
            _catch(play, trap, who)
    return "sprung"


def _catch(play: Play, trap: Trap, who: Combatant) -> None:
    adapter, attacks = adapter_of(play), trap.avoided_by == "attack"
    if attacks and not adapter.trap_attack(play, who, trap.attack_bonus, trap.wounds, trap.name):
        return
    if can_avoid(play, trap, who) and adapter.check(play, who, avoiding(trap)).passed:
        play.log(f"{who.label} escapes {trap.name}", "good")
        return
    if trap.depth:
        fall(play, who, trap.depth)
    if trap.wounds and not attacks and who.state != "dead":
        adapter.wound(play, who, trap.wounds, trap.name)
    if trap.poison and who.state != "dead":
        _poison(play, who, trap.poison)


def _poison(play: Play, who: Combatant, poison: Poison) -> None:
    if adapter_of(play).check(play, who, resisting(poison)).passed:
        return
    if poison.wounds:
        adapter_of(play).wound(play, who, poison.wounds, "Poison")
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
