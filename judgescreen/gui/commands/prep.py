"""Preparing: the party, the bestiary, encounters, import and export.

They name what they do and load it on first use, so that a start in Run does not wait for Prep.
"""

from collections.abc import Callable
from importlib import import_module

from judgescreen.gui import importing
from judgescreen.gui.commands.command import Command
from judgescreen.gui.desk import Desk

MENU, EXPORT, FIND = "Prep", "Prep/Export", "Prep/Search"
PREP = ("prep",)
Run = Callable[[Desk], object]


def _of_panel(key: str, method: str) -> Run:
    return lambda desk: getattr(desk.window.reveal(key), method)()


def _of_module(function: str, module: str = "actions") -> Run:
    return lambda desk: getattr(import_module(f"judgescreen.gui.prep.{module}"), function)(desk)


def _export(function: str) -> Run:
    def export(desk: Desk) -> None:
        from judgescreen.gui.prep import exporting

        exporting.save_as(desk, getattr(exporting, function)(desk))

    return export


def _prep(
    key: str, title: str, run: Run, shortcut: str = "", words: str = "", first: bool = False
) -> Command:
    return Command(key, title, MENU, run, [shortcut] if shortcut else [], PREP, words, starts_group=first)


COMMANDS = [
    _prep("new-encounter", "New encounter", _of_panel("encounters", "make_new"), "N"),
    _prep("add-group", "Add a group to the encounter", _of_module("add_group"), "A", "monsters foes"),
    _prep(
        "add-creatures",
        "Add the selected creatures to the encounter",
        _of_panel("bestiary", "add_to_encounter"),
    ),
    _prep(
        "encounter-picture",
        "Picture for the encounter…",
        _of_module("choose_picture", "pictures"),
        "",
        "image handout map",
    ),
    _prep(
        "run-encounter",
        "Run the encounter, or resume the fight",
        _of_module("run"),
        "Shift+R",
        "start paused",
    ),
    _prep("new-character", "New character", _of_panel("party", "make_new"), "C", "pc", first=True),
    Command(
        "roll-mob",
        "Roll up level-0 characters…",
        MENU,
        _of_panel("party", "ask_mob"),
        ["Shift+C"],
        PREP,
        "funnel mob zero",
        enabled=lambda desk: bool(desk.rules.mob_size),
    ),
    _prep("prep-absent", "Absent tonight, or back", _of_panel("party", "toggle_absent"), "T", "away"),
    _prep("prep-hand-to", "Hand to a player…", _of_panel("party", "ask_player"), "H", "owner"),
    _prep("new-creature", "New creature", _of_panel("bestiary", "make_new"), "M", "monster", first=True),
    _prep("prep-tag", "Tag the selected creatures…", _of_panel("bestiary", "ask_tags"), "G"),
    _prep("restore-bestiary", "Restore the starter bestiary", _of_panel("bestiary", "restore"), "", "house"),
    _prep("prep-edit", "Edit", _of_module("edit"), "E", "sheet rename", first=True),
    _prep("prep-duplicate", "Duplicate", _of_module("duplicate"), "Ctrl+D"),
    _prep("prep-delete", "Delete", _of_module("delete"), "Del", "discard remove"),
    _prep("copy-stat-lines", "Copy as stat lines", _of_module("copy_stat_lines"), "Ctrl+C", "clipboard"),
    *(
        Command(f"search-{key}", f"Search the {key}", FIND, _of_panel(key, "start_search"), [shortcut], PREP)
        for key, shortcut in (("party", "P"), ("bestiary", "B"), ("encounters", "/"))
    ),
    _prep("import-paste", "Import from the clipboard", importing.import_clipboard, "Ctrl+V", "paste", True),
    Command(
        "import-file",
        "Import a file…",
        MENU,
        importing.choose_import,
        ["Ctrl+I"],
        words="stat lines csv spreadsheet foundry purple sorcerer table",
    ),
    _prep("copy-from", "Copy from another campaign…", _of_module("copy_from"), "", "transfer move"),
    _prep(
        "print-encounter", "Print the encounter to PDF…", _export("encounter_page"), "Ctrl+P", "paper", True
    ),
    Command(
        "print-insert",
        "Print the pinned tables to PDF…",
        MENU,
        _export("screen_insert"),
        words="screen insert",
    ),
    *(
        Command(f"export-{key}", f"Export {title}…", EXPORT, _export(function), layouts=PREP)
        for key, title, function in (
            ("stat-lines", "the listed creatures as stat lines", "stat_lines"),
            ("creatures", "the listed creatures as CSV", "creatures_csv"),
            ("party", "the party as CSV", "party_csv"),
            ("encounter", "the encounter as stat lines", "encounter_lines"),
        )
    ),
    Command("export-tables", "Export own and pinned tables as Markdown…", EXPORT, _export("tables_markdown")),
    Command("export-table", "Export a table as CSV…", EXPORT, _of_module("ask_table_csv", "exporting")),
    Command("export-log", "Export the log as Markdown…", EXPORT, _export("log_markdown"), words="journal"),
]
