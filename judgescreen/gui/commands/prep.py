"""Preparing: the party, the bestiary, encounters, import and export."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from judgescreen.gui import importing
from judgescreen.gui.commands.command import Command
from judgescreen.gui.desk import Desk

MENU, EXPORT, FIND = "Prep", "Prep/Export", "Prep/Search"
PREP = ("prep",)
Run = Callable[[Desk], object]


class _Later:
    """A module of `gui.prep`, loaded when a function of it is called: a start in Run need not wait for it."""

    def __init__(self, module: str) -> None:
        self._module = f"judgescreen.gui.prep.{module}"

    def __getattr__(self, function: str) -> Callable[..., object]:
        return lambda *given: getattr(import_module(self._module), function)(*given)


if TYPE_CHECKING:
    from judgescreen.gui.prep import actions, exporting, pictures
else:
    actions, exporting, pictures = map(_Later, ("actions", "exporting", "pictures"))


def _export(make: "Callable[[Desk], exporting.Export]") -> Run:
    return lambda desk: exporting.save_as(desk, make(desk))


def _search(key: str) -> Run:
    return lambda desk: actions.search(desk, key)


def _prep(
    key: str, title: str, run: Run, shortcut: str = "", words: str = "", first: bool = False
) -> Command:
    return Command(key, title, MENU, run, [shortcut] if shortcut else [], PREP, words, starts_group=first)


COMMANDS = [
    _prep("new-encounter", "New encounter", actions.new_encounter, "N"),
    _prep("add-group", "Add a group to the encounter", actions.add_group, "A", "monsters foes"),
    _prep(
        "add-creatures",
        "Add the selected creatures to the encounter",
        actions.add_creatures,
    ),
    _prep(
        "encounter-picture",
        "Picture for the encounter…",
        pictures.choose_picture,
        "",
        "image handout map",
    ),
    _prep(
        "run-encounter",
        "Run the encounter, or resume the fight",
        actions.run,
        "Shift+R",
        "start paused",
    ),
    _prep("new-character", "New character", actions.new_character, "C", "pc", first=True),
    Command(
        "roll-mob",
        "Roll up level-0 characters…",
        MENU,
        actions.roll_mob,
        ["Shift+C"],
        PREP,
        "funnel mob zero",
        enabled=lambda desk: bool(desk.rules.mob_size),
    ),
    _prep("prep-absent", "Absent tonight, or back", actions.toggle_absent, "T", "away"),
    _prep("prep-hand-to", "Hand to a player…", actions.hand_to, "H", "owner"),
    _prep("new-creature", "New creature", actions.new_creature, "M", "monster", first=True),
    _prep("prep-tag", "Tag the selected creatures…", actions.tag, "G"),
    _prep("restore-bestiary", "Restore the starter bestiary", actions.restore_bestiary, "", "house"),
    _prep("prep-edit", "Edit", actions.edit, "E", "sheet rename", first=True),
    _prep("prep-duplicate", "Duplicate", actions.duplicate, "Ctrl+D"),
    _prep("prep-delete", "Delete", actions.delete, "Del", "discard remove"),
    _prep("copy-stat-lines", "Copy as stat lines", actions.copy_stat_lines, "Ctrl+C", "clipboard"),
    *(
        Command(f"search-{key}", f"Search the {key}", FIND, _search(key), [shortcut], PREP)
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
    _prep("copy-from", "Copy from another campaign…", actions.copy_from, "", "transfer move"),
    _prep(
        "print-encounter",
        "Print the encounter to PDF…",
        _export(exporting.encounter_page),
        "Ctrl+P",
        "paper",
        True,
    ),
    Command(
        "print-insert",
        "Print the pinned tables to PDF…",
        MENU,
        _export(exporting.screen_insert),
        words="screen insert",
    ),
    *(
        Command(f"export-{key}", f"Export {title}…", EXPORT, _export(make), layouts=PREP)
        for key, title, make in (
            ("stat-lines", "the listed creatures as stat lines", exporting.stat_lines),
            ("creatures", "the listed creatures as CSV", exporting.creatures_csv),
            ("party", "the party as CSV", exporting.party_csv),
            ("encounter", "the encounter as stat lines", exporting.encounter_lines),
        )
    ),
    Command(
        "export-tables",
        "Export own and pinned tables as Markdown…",
        EXPORT,
        _export(exporting.tables_markdown),
    ),
    Command("export-table", "Export a table as CSV…", EXPORT, exporting.ask_table_csv),
    Command(
        "export-log", "Export the log as Markdown…", EXPORT, _export(exporting.log_markdown), words="journal"
    ),
]
