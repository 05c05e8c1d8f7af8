"""The short things that a Judge types for someone: `r2`, `wolves`."""

import re
from collections.abc import Sequence

from judgescreen.core.model.combatant import Combatant, S

MAX_HEALTH = 9999


def match_people(people: Sequence[Combatant[S]], text: str) -> list[Combatant[S]]:
    """Those whom a few letters could mean, best first: `r2` is Raider 2 and `rb` the Raider boss."""
    words = re.findall(r"\d+|[^\W\d]+", text.casefold())
    ranked = [(rank, who) for who in people if words and (rank := _closeness(words, who)) is not None]
    return [who for _, who in sorted(ranked, key=lambda pair: (pair[1].out, pair[0]))]


def _closeness(words: Sequence[str], who: Combatant[S]) -> int | None:
    for label in (who.label, who.public_label):
        parts = re.findall(r"\d+|[^\W\d]+", label.casefold())
        if list(words) == parts:
            return 0
        rest = iter(parts)
        if all(any(p == w if w.isdecimal() else p.startswith(w) for p in rest) for w in words):
            return 1 if parts[0].startswith(words[0]) else 2
        if "".join(part[0] for part in parts).startswith("".join(words)):
            return 3
    return None


def singular(name: str) -> str:
    endings = (
        (r"(zomb|mut|cook|pix|hipp|rook|junk)ies$", r"\1ie"),
        (r"([^aeiou])ies$", r"\1y"),
        (r"(wol|dwar|el|hal)ves$", r"\1f"),
        (r"thieves$", "thief"),
        (r"(ss|sh|ch|x)es$", r"\1"),
        (r"(?<!speci)(?<!abdo)(?<!regi)(?<!\bo)(?<!\ba)(?<!\bra)(?<!\bcar)(?<!u)men$", "man"),
        (r"([^su])s$", r"\1"),
    )
    for pattern, ending in endings:
        if re.search(pattern, name, re.IGNORECASE):
            return re.sub(pattern, ending, name, flags=re.IGNORECASE)
    return name
