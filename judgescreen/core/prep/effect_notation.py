"""A table row's effects as the Judge types them, in braces after its text."""

import re
from typing import Any, get_args

from msgspec.structs import replace

from judgescreen.core.engine.play import World
from judgescreen.core.model.tables import Effect, EffectKind, Row
from judgescreen.dice import dice_or_none

_KINDS = {
    kind.replace("_", " "): kind
    for kind in get_args(EffectKind)
    if kind not in ("condition", "ongoing", "hold", "fall", "penalty", "attack_penalty")
}
_WITH_DICE = ("damage", "heal", "ability", "speed", "armor")


def write_effect(effect: Effect) -> str:
    """`damage 1d6`, `prone, ref 10`, `ability agility 1d3, healed`."""
    what = effect.condition if effect.kind == "condition" else effect.kind.replace("_", " ")
    parts = (
        " ".join(filter(None, (what, effect.ability, effect.dice))),
        "1 round" if effect.rounds == "1" else effect.rounds and f"{effect.rounds} rounds",
        "" if effect.lasts == "open" else effect.lasts,
        f"{effect.save} {effect.dc}" if effect.save else "",
    )
    return ", ".join(filter(None, parts))


def read_effect(world: World, text: str) -> Effect | None:
    head, *details = (" ".join(part.split()) for part in text.casefold().split(","))
    fields = _read_head(world, head)
    if fields is None:
        return None
    for detail in details:
        if detail in ("healed", "permanent"):
            fields["lasts"] = detail
        elif save := re.fullmatch(r"(fort|ref|will)[a-z]* (?:dc )?(\d{1,3})", detail):
            fields.update(save=save[1], dc=int(save[2]))
        elif (rounds := re.fullmatch(r"(.+) rounds?", detail)) and dice_or_none(rounds[1]):
            fields["rounds"] = rounds[1]
        else:
            return None
    return Effect(**fields)


def _read_head(world: World, head: str) -> dict[str, Any] | None:
    if head in _KINDS and head != "ability":
        return {"kind": _KINDS[head]}
    kind, _, dice = head.partition(" ")
    if kind in _WITH_DICE:
        ability, _, dice = dice.partition(" ") if kind == "ability" else ("", "", dice)
        return {"kind": kind, "ability": ability, "dice": dice} if dice_or_none(dice) else None
    for known in world.rules.conditions.values():
        if head in (known.key, known.name.casefold()):
            return {"kind": "condition", "condition": known.key}
    return None


def read_braces(world: World, row: Row) -> tuple[Row, str]:
    """The row with the effects in its closing braces taken out of its text; or else as it was, and why."""
    found = re.search(r"\{([^{}]+)\}$", row.text)
    if not found:
        return row, ""
    effects = []
    for part in filter(None, map(str.strip, found[1].split(";"))):
        if (effect := read_effect(world, part)) is None:
            return row, f"“{part[:40]}” is no effect, so the braces are only text."
        effects.append(effect)
    return replace(row, text=row.text[: found.start()].strip(), effects=tuple(effects)), ""


def braces(row: Row) -> str:
    """What follows the row's text."""
    return f" {{{'; '.join(map(write_effect, row.effects))}}}" if row.effects else ""


def row_with_effects(row: Row) -> str:
    return " ".join(row.text.split()) + braces(row)
