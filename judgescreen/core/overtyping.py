"""Figures that the Judge types over a roster cell. Each is a correction, which changes nothing else."""

import re
from collections.abc import Callable

from judgescreen.core.combatant import Combatant, S
from judgescreen.core.ruleset import Column
from judgescreen.errors import Refusal

NOTHING = "–"
"""What a cell shows for something that a sheet lacks."""


def plain(text: str) -> str:
    return text.strip().replace("−", "-").replace("–", "-")


def whole_number(text: str, name: str, low: int = 0, high: int = 99) -> int:
    word = plain(text)
    if not re.fullmatch(r"[-+]?[0-9]{1,4}", word) or not low <= int(word) <= high:
        raise Refusal(f"{name} must be a whole number from {low} to {high}, not “{text.strip()[:20]}”.")
    return int(word)


def editable(
    title: str, read: Callable[[Combatant[S]], str], write: Callable[[Combatant[S], str], None]
) -> Column[S]:
    """A cell may show a figure that is clamped or derived, so typing it back must not touch the sheet."""

    def overtype(who: Combatant[S], text: str) -> None:
        if plain(text) != plain(read(who)):
            write(who, text)

    return Column(title, read, overtype)


def follow_health(who: Combatant, before: int, now: int) -> None:
    """Only crossing zero moves them: whoever is down or dead for another reason stays so."""
    if now and not before and who.state in ("down", "dead"):
        who.state = "up"
    elif not now and who.state == "up":
        who.state = "down"
