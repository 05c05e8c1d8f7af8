"""Campaign files, and undo."""

from PySide6.QtGui import QAction

from judgescreen.gui.desk.command import ALWAYS, Command
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.shell.window import window_of

MENU = "Campaign"


def _undo(desk: Desk) -> None:
    if desk.prompt:
        desk.ask(None)
    else:
        desk.workspace.undo()


def _redo(desk: Desk) -> None:
    desk.prompt = None
    desk.workspace.redo()


COMMANDS = [
    Command(
        "new",
        "New campaign…",
        MENU,
        lambda desk: window_of(desk).show_start_page(),
        ["Ctrl+N"],
        ALWAYS,
        "demo",
    ),
    Command(
        "open", "Open…", MENU, lambda desk: window_of(desk).campaigns.choose(), ["Ctrl+O"], ALWAYS, "load"
    ),
    Command(
        "recent",
        "Recent campaigns and demos…",
        MENU,
        lambda desk: window_of(desk).show_start_page(),
        layouts=ALWAYS,
    ),
    Command(
        "save-copy",
        "Save a copy…",
        MENU,
        lambda desk: window_of(desk).campaigns.choose_copy(),
        ["Ctrl+Shift+S"],
        words="save as",
    ),
    Command("backups", "Backups…", MENU, lambda desk: window_of(desk).show_backups(), words="restore"),
    Command(
        "settings",
        "Table settings and house rules",
        MENU,
        lambda desk: desk.shell.go_to("settings"),
        ["Ctrl+,"],
        words="who rolls real dice options preferences",
        starts_group=True,
        role=QAction.MenuRole.PreferencesRole,
    ),
    Command(
        "quit",
        "Quit",
        MENU,
        lambda desk: window_of(desk).close(),
        ["Ctrl+Q"],
        ALWAYS,
        "exit",
        starts_group=True,
        role=QAction.MenuRole.QuitRole,
    ),
    Command("undo", "Undo", "Edit", _undo, ["Ctrl+Z"], repeats=True),
    Command("redo", "Redo", "Edit", _redo, ["Ctrl+Shift+Z", "Ctrl+Y"], repeats=True),
]
