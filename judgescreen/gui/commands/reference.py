"""Looking things up."""

from typing import TYPE_CHECKING

from judgescreen.gui.commands.command import Command
from judgescreen.gui.desk import Desk

if TYPE_CHECKING:
    from judgescreen.gui.panels.tables import TablesPanel

MENU = "View/Tables and dice"


def _tables(desk: Desk) -> "TablesPanel":
    from judgescreen.gui.panels.tables import TablesPanel  # Only loaded when it is wanted, like the panels.

    return desk.window.panel("tables", TablesPanel)


def _side_by_side(desk: Desk) -> None:
    from judgescreen.gui.panels.tables.board import show_board

    show_board(desk)


def _new_table(desk: Desk) -> None:
    from judgescreen.gui.panels.tables.editor import TableEditor

    desk.window.show_dialog(TableEditor(desk))


COMMANDS = [
    Command(
        "search", "Search and quick entry", "Help", lambda desk: desk.window.top_bar.search.open(), ["Ctrl+K"]
    ),
    Command(
        "browse-tables",
        "Browse the rules and tables",
        MENU,
        lambda desk: _tables(desk).browse(),
        ["Ctrl+T"],
        words="reference book",
    ),
    Command("pinned-tables", "Pinned tables side by side", MENU, _side_by_side, ["Ctrl+Shift+T"]),
    Command("new-table", "Write a table of my own", MENU, _new_table, words="new custom random editor"),
    Command(
        "roll-dice",
        "Roll dice",
        MENU,
        lambda desk: desk.window.reveal("dice").take_cursor(),
        ["Ctrl+R"],
        words="odds chance probability",
    ),
]
