"""One thing that a Judge can do. The list of them feeds menus, buttons, shortcuts, search and the key reference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judgescreen.gui.desk import Desk

RUN = ("run",)
AT_THE_TABLE = ("run", "battle")
ANY_LAYOUT = ("run", "prep", "battle")
ALWAYS = (*ANY_LAYOUT, "")
"""Also on the start page."""


@dataclass(frozen=True)
class Command:
    key: str
    title: str
    menu: str
    """`Fight`, or `View/Theme` for a submenu. Empty for one that only has keys."""
    run: Callable[[Desk], object]
    """A `Refusal` from it becomes a message."""
    keys: Sequence[str] = ()
    layouts: Sequence[str] = ANY_LAYOUT
    """Where its keys work. Two commands may share a key if they share no layout."""
    words: str = ""
    """What else a Judge might search for."""
    checked: Callable[[Desk], bool] | None = None
    enabled: Callable[[Desk], bool] | None = None
    starts_group: bool = False
