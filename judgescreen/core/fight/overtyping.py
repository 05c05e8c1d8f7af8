"""Figures that the Judge types over a roster cell. Each is a correction, which changes nothing else."""

from collections.abc import Callable

from judgescreen.core.engine.sheet_facts import Column
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.numbers import plain

NOTHING = "–"
"""What a cell shows for something that a sheet lacks."""


def editable(
    title: str, read: Callable[[Combatant[S]], str], write: Callable[[Combatant[S], str], None]
) -> Column[S]:
    """A cell may show a figure that is clamped or derived, so typing it back must not touch the sheet."""

    def overtype(who: Combatant[S], text: str) -> None:
        if plain(text) != plain(read(who)):
            write(who, text)

    return Column(title, read, overtype)
