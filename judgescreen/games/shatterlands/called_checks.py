"""Finding the checks that a note calls for, so that "DC 12 Will" can be a button."""

import re
from functools import lru_cache

from judgescreen.games.shatterlands.condition_kinds import CONDITION_KINDS
from judgescreen.games.shatterlands.sheet import ABILITIES

Called = tuple[str, str, dict[str, str | int]]

_KIND = (
    r"(fort(?:itude)?|ref(?:lex)?|will(?:power)?|str(?:ength)?|agi(?:lity)?|sta(?:mina)?"
    r"|per(?:sonality)?|int(?:elligence)?|luck|tech)\b"
)
_DC = r"(sc)?dc ?([0-9]{1,2})\b"
_CALL = re.compile(rf"\b(?:{_DC} {_KIND}|{_KIND}(?: save| check)?,? (?:vs\.? |\()?{_DC})", re.IGNORECASE)
_OR_ELSE = re.compile(
    r"\)?(?: save)?,? or (?:be |become |fall |take |is |are )?(?:knocked )?"
    r"(?:([0-9]{0,2}d[1-9][0-9]?(?:[+-][0-9]{1,2})?)\b"
    r"|([a-z]+)(?: (?:for )?([0-9]{0,2}d?[1-9][0-9]?) rounds?)?)"
)


@lru_cache(maxsize=256)
def checks_in(text: str) -> tuple[Called, ...]:
    found: dict[str, Called] = {}
    for match in _CALL.finditer(text):
        scaled, dc = match[1] or match[5], int(match[2] or match[6])
        kind, words = (match[3] or match[4]).lower()[:3], match[0].replace("(", "")
        picks: dict[str, str | int] = {"dc": dc}
        if save := {"for": "fort", "ref": "ref", "wil": "will"}.get(kind):
            found[words] = (words, "save", {**picks, "save": save, **_consequence(text[match.end() :])})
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


def _consequence(rest: str) -> dict[str, str | int]:
    """ "…or dazed 1d4 rounds" and "…or 2d6 damage" fill in what a failed save does."""
    rest = rest.lower()
    match = _OR_ELSE.match(rest)
    if match and match[1]:
        drains = rest[match.end() :].split()[:1]
        is_ability = any(
            name.startswith(word.strip(".,;)")[:3] or "?") for word in drains for name in ABILITIES
        )
        return {} if is_ability else {"damage": match[1], "saved": "none"}
    if match and match[2] in CONDITION_KINDS:
        return {"condition": match[2], "lasts": match[3] or ""}
    return {}
