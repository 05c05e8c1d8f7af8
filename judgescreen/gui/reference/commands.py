"""Looking things up."""

from judgescreen.gui.desk.command import Command
from judgescreen.gui.desk.desk import Desk

MENU = "View/Tables and dice"


def _browse(desk: Desk) -> None:
    from judgescreen.gui.reference.tables import TablesPanel

    desk.shell.panel("tables", TablesPanel).browse()


def _side_by_side(desk: Desk) -> None:
    from judgescreen.gui.reference.board import show_board

    show_board(desk)


def _new_table(desk: Desk) -> None:
    from judgescreen.gui.reference.editor import TableEditor

    desk.shell.show_dialog(TableEditor(desk))


COMMANDS = [
    Command(
        "browse-tables",
        "Browse the rules and tables",
        MENU,
        _browse,
        ["Ctrl+T"],
        words="reference book",
    ),
    Command("pinned-tables", "Pinned tables side by side", MENU, _side_by_side, ["Ctrl+Shift+T"]),
    Command("new-table", "Write a table of my own", MENU, _new_table, words="new custom random editor"),
    Command(
        "roll-dice",
        "Roll dice",
        MENU,
        lambda desk: desk.shell.go_to("dice"),
        ["Ctrl+R"],
        words="odds chance probability",
    ),
]
