"""Saying a power back in plain words, which read again as the same power."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from judgescreen.core.model.tables import Effect
from judgescreen.core.powers.phrases import span_words, titled
from judgescreen.core.powers.wording import Ammunition, say_uses
from judgescreen.core.prep.effect_notation import write_effect
from judgescreen.games.shatterlands.powers.vocabulary import (
    Ability,
    DamageKind,
    Defence,
    Flavour,
    Meaning,
    OwnCheck,
    Pool,
    Power,
    Reference,
    Regeneration,
    Routine,
    SmallPrint,
)
from judgescreen.games.shatterlands.sheet import SAVE_NAMES

_CONDITIONS = {
    "fear": "frightened",
    "disease": "diseased",
    "radiation": "radiation sickness",
    "burning": "catches fire",
}
_SIMPLE = {
    "death": "death",
    "dying": "drops to 0 hp",
    "drop": "drops their weapon",
    "lose_actions": "loses their next action",
    "lost": "lost for the day",
}
_TRIGGERS = {
    "hit": "on a hit",
    "struck": "anyone who hits it in melee",
    "slain": "when slain",
    "action": "as an action",
}
_KINDS = {"crits": "critical hits"}
_SHARES = {"none": "no", "half": "half", "double": "double"}


def _listed(kinds: Sequence[str]) -> str:
    *others, last = [_KINDS.get(kind, kind) for kind in kinds]
    return f"{', '.join(others)} and {last}" if others else last


def say_roll(roll: str, dc: int) -> str:
    return f"DC {dc} {SAVE_NAMES[roll]} save" if roll in SAVE_NAMES else f"DC {dc} {roll.title()} check"


def _damage(effect: Effect) -> str:
    return " ".join(filter(None, (effect.dice, effect.damage_kind, "damage")))


def say_effect(effect: Effect) -> str:
    """One effect, without its save."""
    kind, lasting = effect.kind, f" for {span_words(effect.rounds, effect.unit)}" if effect.rounds else ""
    if kind == "damage":
        return _damage(effect)
    if kind == "ongoing":
        return f"{_damage(effect)} a round{lasting}"
    if kind == "hold":
        escape = effect.escape and f"{say_roll(effect.escape, effect.escape_dc)} to break free"
        return ", ".join(
            filter(None, (effect.condition + lasting, effect.dice and f"{_damage(effect)} a round", escape))
        )
    if kind == "condition":
        return _CONDITIONS.get(effect.condition, effect.condition) + lasting
    if kind == "ability":
        return f"loses {effect.dice} {effect.ability.title()}" + " permanently" * (
            effect.lasts == "permanent"
        )
    if kind in ("penalty", "attack_penalty"):
        return f"−{effect.dice} to {'all rolls' if kind == 'penalty' else 'attacks'}{lasting}"
    if kind == "armor":
        return f"armor loses {effect.dice} AC"
    if kind in ("heal", "fall"):
        return f"heals {effect.dice}" if kind == "heal" else f"falls {effect.dice} ft"
    return _SIMPLE.get(kind) or write_effect(replace(effect, save=""))


def say_effects(effects: Sequence[Effect]) -> str:
    parts = []
    for (roll, dc), group in groupby(effects, key=lambda effect: (effect.save, effect.dc)):
        those = list(group)
        what, made = (
            " and ".join(say_effect(one) for one in those if one.if_saved == way) for way in (False, True)
        )
        if not roll:
            parts.append(what)
        elif made:
            parts.append(f"{say_roll(roll, dc)} or {what}; on a success, {made}")
        elif all(one.half for one in those):
            parts.append(f"{what}, {say_roll(roll, dc)} for half")
        else:
            parts.append(
                f"{say_roll(roll, dc)} or {what}"
                + ", half damage on a success" * any(one.half for one in those)
            )
    return ", and ".join(parts)


def _say_ability(ability: Ability) -> str:
    check = ability.check
    if check and check.bonus is None:
        return f"Program: {ability.name}"
    caught = {
        "one": "one target" * bool(ability.name and ability.effects and ability.extent),
        "some": "to several",
        "all": "to all",
    }
    with_weapon = f"if both {ability.weapon}s hit" if ability.both else f"on a successful {ability.weapon}"
    parts = (
        with_weapon if ability.weapon else _TRIGGERS.get(ability.trigger),
        ability.uses and say_uses(ability.uses),
        "a free action" * ability.free,
        check and f"{check.kind} check {check.bonus:+d}",
        caught[ability.catches],
        *(
            extent
            if extent[0].isdigit() or " " in extent
            else f"in {'an' if extent == 'area' else 'a'} {extent}"
            for extent in ability.extent
        ),
        say_effects(ability.effects),
    )
    said = ", ".join(str(part) for part in parts if part)
    return f"{ability.name}: {said}" if ability.name else said


def _say_defence(defence: Defence) -> str:
    against, unless = defence.against, defence.unless
    if defence.share == "extra":
        return f"takes an extra {defence.dice} damage from {_listed(against)}"
    if defence.share == "none" and not (against and unless) and (against or unless):
        return f"immune to {_listed(against)}" if against else f"harmed only by {_listed(unless)}"
    but = f" except {_listed(unless)}" if unless else ""
    share = f"takes {defence.dice} less" if defence.share == "less" else _SHARES[defence.share]
    return f"{share} damage from {_listed(against) if against else 'everything'}{but}"


def say_power(power: Power) -> str:
    match power:
        case Ability():
            return _say_ability(power)
        case Defence():
            return _say_defence(power)
        case Regeneration(dice, unless, stopped_by):
            but = f", except {_listed(unless)} damage" if unless else " unless burning" * bool(stopped_by)
            return f"regains {dice} hp a round{but.removeprefix(',')}"
        case Pool(name, points):
            return f"{name}: absorbs the first {points} damage"
        case Routine(attacks, on_each=True, extent=extent):
            return f"{attacks[0]}s every target" + (extent and f" in its {extent}")
        case Routine(attacks):
            return "/".join(attacks)
        case SmallPrint(what, figure):
            return {"threat": f"crits on {figure}-20", "charge": f"+{figure} to hit on a charge"}.get(
                what, "never checks morale"
            )
        case Reference(name):
            return f"plus {name}"
        case DamageKind(kind):
            return f"{kind} damage"
        case Flavour(words):
            return words
        case Ammunition():
            return str(power)


def say(meaning: Meaning) -> str:
    first = meaning.powers[0]
    if isinstance(first, Ability) and first.check == OwnCheck("program"):
        return "Programs: " + ", ".join(one.name for one in meaning.powers if isinstance(one, Ability))
    if isinstance(first, Ability) and first.check and len(meaning.powers) > 1:
        names = ", ".join(one.name for one in meaning.powers if isinstance(one, Ability))
        return f"Spells ({first.check.kind} check {first.check.bonus:+d}): {names}"
    said = (
        ("; " if isinstance(first, Defence) else " and ")
        .join(map(say_power, meaning.powers))
        .replace(" and plus ", " and " if isinstance(first, Reference) else " plus ")
    )
    said = ", ".join(filter(None, (said, meaning.circumstance)))
    return titled(f"{meaning.title}: {said}" if meaning.title else said)
