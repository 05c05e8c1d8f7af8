"""Finding the checks that a note calls for, so that "DC 12 Will" can be a button."""

import re
from collections.abc import Iterator
from functools import lru_cache

from judgescreen.core.model.tables import Effect
from judgescreen.games.shatterlands.powers.saying import say_effect
from judgescreen.games.shatterlands.powers.sentences import read_hazard
from judgescreen.games.shatterlands.sheet import ABILITIES

Called = tuple[str, str, dict[str, str | int]]

_KIND = (
    r"(fort(?:itude)?|ref(?:lex)?|will(?:power)?|str(?:ength)?|agi(?:lity)?|sta(?:mina)?"
    r"|per(?:sonality)?|int(?:elligence)?|luck|tech)\b"
)
_DC = r"(sc)?dc ?([0-9]{1,2})\b"
_CALL = re.compile(rf"\b(?:{_DC} {_KIND}|{_KIND}(?: save| check)?,? (?:vs\.? |\()?{_DC})", re.IGNORECASE)


@lru_cache(maxsize=256)
def checks_in(text: str) -> tuple[Called, ...]:
    found: dict[str, Called] = {}
    for match in _CALL.finditer(text):
        scaled, dc = match[1] or match[5], int(match[2] or match[6])
        kind, words = (match[3] or match[4]).lower()[:3], match[0].replace("(", "")
        picks: dict[str, str | int] = {"dc": dc}
        if save := {"for": "fort", "ref": "ref", "wil": "will"}.get(kind):
            found[words] = (words, "save", {**picks, "save": save, **_consequence(text, match, save, dc)})
        elif kind == "tec":
            found[words] = (words, "tech", {**picks, "device": "typed"})
        else:
            ability = next(name for name in ABILITIES if name.startswith(kind))
            found[words] = (
                words,
                "skill",
                {**picks, "ability": ability, "reading": "scaled" if scaled else "plain"},
            )
    return tuple(found.values())


def _stretches(text: str, call: re.Match[str]) -> Iterator[str]:
    """Ever shorter stretches around a call: its sentence, its brackets, and the call with what follows it."""
    before, after = text[max(call.start() - 200, 0) : call.start()], text[call.start() : call.start() + 200]
    after = re.split(r"(?<!vs)\.(?!\w)|[;\n]|,? (?:if|when|unless) ", after)[0]
    after = after if after.count(")") <= after.count("(") else after[: after.index(")")]
    for marks in (r"[.;\n]", r"[.;\n(:]"):
        yield re.split(marks, before)[-1] + after
    yield after
    yield after.partition(",")[0]


def _consequence(text: str, call: re.Match[str], save: str, dc: int) -> dict[str, str | int]:
    """The Save form's picks for what the words say that this save decides, as far as they can be read."""
    for stretch in _stretches(text, call):
        effects = [one for one in read_hazard(stretch).effects if (one.save, one.dc) == (save, dc)]
        if effects:
            # The form has no place for what a success leaves, and must not run half of it.
            return {} if any(one.if_saved for one in effects) else _picks(effects)
    return {}


def _picks(effects: list[Effect]) -> dict[str, str | int]:
    picks: dict[str, str | int] = {}
    if damage := next((one for one in effects if one.kind == "damage"), None):
        effects.remove(damage)
        picks = {
            "damage": f"{damage.dice} {damage.damage_kind}".strip(),
            "saved": "half" if damage.half else "none",
        }
    if condition := next((one for one in effects if one.kind == "condition" and not one.unit), None):
        effects.remove(condition)
        picks |= {"condition": condition.condition, "lasts": condition.rounds}
    return picks | ({"also": " and ".join(map(say_effect, effects))} if effects else {})
