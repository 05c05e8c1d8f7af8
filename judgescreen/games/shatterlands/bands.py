"""Who stands or runs together. A stat line does not say, so it is read from the names."""

import re
from collections import Counter
from functools import lru_cache

from judgescreen.core.engine.play import World
from judgescreen.games.shatterlands.sheet import Fighter, Sheet

_Kind = tuple[str, str]
"""A name and a nature."""
_LEADER = re.compile(
    r"\b(alpha|baron|boss|captain|champion|chief|chieftain|colonel|commander|king|leader|lieutenant|lord|master"
    r"|matriarch|mother|officer|priest|prophet|queen|sergeant|warlord)\b",
    re.I,
)
_FILLERS = frozenset(("a", "an", "and", "of", "the", "with", "giant", "mutant"))


def band_of(world: World[Sheet], member: Fighter) -> list[Fighter]:
    """The member's band, of those on their side in this fight. Characters and minions are in none."""
    side, seats = member.side, world.fight.seats
    people = world.scene.people.values()
    mates = [w for w in people if w.side == side and not w.pc and not w.sheet.master and w.id in seats]
    bands = _bands(tuple([(who.name, who.sheet.nature) for who in mates]))
    band = bands.get((member.name, member.sheet.nature), ())
    return [who for who in mates if (who.name, who.sheet.nature) in band] or [member]


def _words(kind: _Kind) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d]+", kind[0].casefold())} - _FILLERS


@lru_cache(maxsize=64)
def _bands(kinds: tuple[_Kind, ...]) -> dict[_Kind, set[_Kind]]:
    """Names that share a word are one band, and a lone leader joins the largest of the same nature.

    Those who are left alone band together with the others of their nature, as a rival party would.
    """
    counts = Counter(kinds)
    words = {kind: _words(kind) for kind in counts}

    def size(band: set[_Kind]) -> int:
        return sum(counts[kind] for kind in band)

    bands: list[set[_Kind]] = []
    for kind in sorted(counts):
        kin = [band for band in bands if any(words[kind] & words[other] for other in band)]
        bands = [band for band in bands if band not in kin] + [{kind}.union(*kin)]
    gangs = [band for band in bands if size(band) > 1]
    strays: dict[str, set[_Kind]] = {}
    for (loner,) in [band for band in bands if size(band) == 1]:
        followers = [
            gang for gang in gangs if _LEADER.search(loner[0]) and any(kind[1] == loner[1] for kind in gang)
        ]
        (max(followers, key=size) if followers else strays.setdefault(loner[1], set())).add(loner)
    return {kind: band for band in (*gangs, *strays.values()) for kind in band}
