"""The three layouts: which panels each has, and where."""

from collections.abc import Sequence
from typing import NamedTuple

LAYOUT_VERSION = 2
"""Raise it when a dock is added or renamed, and remembered layouts give way to the defaults."""


class Stack(NamedTuple):
    """Panels tabbed together, and their share of the column's height."""

    panels: Sequence[str]
    share: int


class Layout(NamedTuple):
    title: str
    columns: Sequence[tuple[int, Sequence[Stack]]]
    """Each with its share of the width."""
    home: str
    """Where Esc puts the cursor."""
    asks_in: str
    """Where questions appear."""


LIVE_VIEW = Stack(["players"], 18)
"""It is there only while the players' display is on."""

LAYOUTS = {
    "run": Layout(
        "Run",
        [
            (26, [Stack(["initiative"], 100)]),
            (
                49,
                [
                    Stack(["turn", "sheet", "settings", "forecast"], 66),
                    Stack(["roster", "log", "dice", "checks", "hazards", "notes", "recap"], 34),
                ],
            ),
            (25, [Stack(["conditions"], 55), Stack(["tables", "map"], 45), LIVE_VIEW]),
        ],
        home="initiative",
        asks_in="turn",
    ),
    "prep": Layout(
        "Prep",
        [
            (25, [Stack(["encounters", "party", "bestiary", "tables"], 100)]),
            (47, [Stack(["encounter", "sheet", "settings", "recap"], 100)]),
            (28, [Stack(["map"], 34), Stack(["forecast"], 66)]),
        ],
        home="encounters",
        asks_in="",
    ),
    "battle": Layout(
        "Battle",
        [
            (70, [Stack(["battle"], 100)]),
            (30, [Stack(["battle_chart"], 48), Stack(["log", "tables"], 52), LIVE_VIEW]),
        ],
        home="battle",
        asks_in="battle",
    ),
}


ROOMY_RUN = LAYOUTS["run"]._replace(
    columns=[
        (26, [Stack(["initiative"], 69), Stack(["log"], 31)]),
        (
            48,
            [
                Stack(["turn", "sheet", "settings", "forecast"], 64),
                Stack(["roster", "dice", "checks", "hazards", "notes", "recap"], 36),
            ],
        ),
        (26, [Stack(["conditions"], 48), Stack(["tables", "map"], 52), LIVE_VIEW]),
    ]
)
"""A large window has room to keep the log in view."""


IN_PLAY = "in play"
"""In place of a layout's key: Battle if the players are watching one, or else Run."""


ON_DEMAND = {"run": ("sheet", "settings", "forecast", "recap"), "prep": ("settings", "recap"), "battle": ()}
"""Closed until they are asked for."""
