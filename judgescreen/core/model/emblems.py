"""The icon that stands for someone who has no portrait."""

import re
import tomllib
from functools import cache, lru_cache

from judgescreen.core.model.combatant import Combatant, S, without_brackets
from judgescreen.resources import shipped

_FOR_FRIENDS = (
    "shield-halved",
    "feather-pointed",
    "compass",
    "star",
    "moon",
    "sun",
    "leaf",
    "anchor",
    "key",
    "dice",
)
_FOR_STRANGERS = "diamond"


@cache
def emblems() -> dict[str, list[str]]:
    """Every icon that is offered, with the words that suggest it."""
    listed = tomllib.loads(shipped("assets", "emblems.toml").read_text(encoding="utf-8"))
    return {icon: words.split() for icon, words in listed.items()}


@cache
def _icons_by_word() -> dict[str, str]:
    return {word: icon for icon, words in emblems().items() for word in words}


@lru_cache(maxsize=1024)
def guess_emblem(name: str, calling: str, friendly: bool) -> str:
    """The last word counts most: a wolf spider is a spider. Friends with plain names get different ones."""
    icons = _icons_by_word()
    words = re.findall(r"[^\W\d_]+", f"{without_brackets(name)} {calling}".casefold())
    for word in reversed(words):
        for form in (word, word.removesuffix("s"), word.removesuffix("es")):
            if form in icons:
                return icons[form]
    for word in reversed(words):
        if ending := next((word[at:] for at in range(3, len(word) - 3) if word[at:] in icons), ""):
            return icons[ending]
    return _FOR_FRIENDS[sum(map(ord, "".join(words))) % len(_FOR_FRIENDS)] if friendly else _FOR_STRANGERS


def emblem_of(who: Combatant[S], calling: str) -> str:
    if who.face.emblem in emblems():
        return who.face.emblem
    return guess_emblem(who.name, calling if who.pc else "", who.friendly)
