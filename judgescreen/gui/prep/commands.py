"""Preparing: the party, the bestiary, encounters, import and export."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from judgescreen.errors import Refusal
from judgescreen.gui.desk import pictures
from judgescreen.gui.desk.command import Command
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import open_encounter
from judgescreen.gui.exchange import importing
from judgescreen.gui.prep import common
from judgescreen.gui.prep.lists import ListPanel

if TYPE_CHECKING:
    from judgescreen.gui.prep.bestiary import BestiaryPanel
    from judgescreen.gui.prep.encounters import EncountersPanel
    from judgescreen.gui.prep.exports import ExportName
    from judgescreen.gui.prep.party import PartyPanel

MENU, ADVENTURE, EXPORT, FIND = "Prep", "Prep/Adventure", "Prep/Export", "Prep/Search"
PREP = ("prep",)
Run = Callable[[Desk], object]


def _party(desk: Desk) -> "PartyPanel":
    from judgescreen.gui.prep.party import PartyPanel

    return desk.shell.panel("party", PartyPanel)


def _bestiary(desk: Desk) -> "BestiaryPanel":
    from judgescreen.gui.prep.bestiary import BestiaryPanel

    return desk.shell.panel("bestiary", BestiaryPanel)


def _encounters(desk: Desk) -> "EncountersPanel":
    from judgescreen.gui.prep.encounters import EncountersPanel

    return desk.shell.panel("encounters", EncountersPanel)


def _export(name: "ExportName") -> Run:
    def export(desk: Desk) -> None:
        from judgescreen.gui.prep import exports

        exports.export(desk, name)

    return export


def _copy_from(desk: Desk) -> None:
    from judgescreen.gui.exchange.copying import CopyDialog

    desk.shell.show_dialog(CopyDialog(desk))


def _paste(desk: Desk) -> None:
    panel = _list_in_use(desk)
    importing.import_clipboard(desk, on_party=bool(panel and panel.holds_party))


def _list_in_use(desk: Desk) -> ListPanel | None:
    widget = desk.shell.focusWidget()
    while widget is not None and not isinstance(widget, ListPanel):
        widget = widget.parentWidget()
    return widget


def _need_list(desk: Desk) -> ListPanel:
    panel = _list_in_use(desk)
    if panel is None:
        raise Refusal("Click a character, a creature or a room first.")
    return panel


def _copy_stat_lines(desk: Desk) -> None:
    from judgescreen.gui.prep import exports

    exports.copy_stat_lines(desk, _need_list(desk).exportable())


def _run(desk: Desk) -> None:
    panel = _list_in_use(desk)
    if not (panel and panel.resume_selected()):
        common.run_encounter(desk)


def _add_group(desk: Desk) -> None:
    if open_encounter(desk) is None:
        _encounters(desk).make_new()
    desk.shell.go_to("encounter")


def _search(key: str) -> Run:
    return lambda desk: desk.shell.panel(key, ListPanel).start_search()


def _prep(
    key: str, title: str, run: Run, shortcut: str = "", words: str = "", first: bool = False
) -> Command:
    return Command(key, title, MENU, run, [shortcut] if shortcut else [], PREP, words, starts_group=first)


def _adventure(key: str, title: str, run: Run, words: str = "") -> Command:
    return Command(key, title, ADVENTURE, run, layouts=PREP, words=words)


_LIST_EXPORTS: tuple[tuple[str, str, "ExportName"], ...] = (
    ("stat-lines", "the listed creatures as stat lines", "stat_lines"),
    ("creatures", "the listed creatures as CSV", "creatures_csv"),
    ("party", "the party as CSV", "party_csv"),
    ("encounter", "the room as stat lines", "encounter_lines"),
)
COMMANDS = [
    _adventure(
        "new-adventure", "New adventure", lambda desk: _encounters(desk).make_adventure(), "module dungeon"
    ),
    _adventure(
        "share-adventure", "Share the adventure as one file…", _export("adventure_pack"), "export send zip"
    ),
    _adventure("print-adventure", "Print the adventure to PDF…", _export("adventure_pages"), "paper module"),
    _adventure(
        "reset-adventure", "Reset the adventure", lambda desk: _encounters(desk).reset_adventure(), "replay"
    ),
    _adventure("delete-adventure", "Delete the adventure", lambda desk: _encounters(desk).delete_adventure()),
    _prep("new-encounter", "New room or encounter", lambda desk: _encounters(desk).make_new(), "N"),
    _prep("add-group", "Add to the room", _add_group, "A", "monsters foes group trap treasure"),
    _prep(
        "add-creatures",
        "Add the selected creatures to the room",
        lambda desk: _bestiary(desk).add_to_encounter(),
    ),
    _prep(
        "encounter-picture",
        "Picture for the room…",
        pictures.choose_picture,
        "",
        "image handout",
    ),
    _prep(
        "run-encounter",
        "Run the room, or resume the fight",
        _run,
        "Shift+R",
        "start paused",
    ),
    _prep("room-played", "Mark as played", lambda desk: _encounters(desk).mark(True), "", "done room"),
    _prep("room-reset", "Reset the room", lambda desk: _encounters(desk).mark(False), "", "unplayed"),
    _prep("new-character", "New character", lambda desk: _party(desk).make_new(), "C", "pc", first=True),
    Command(
        "roll-mob",
        "Roll up level-0 characters…",
        MENU,
        lambda desk: _party(desk).ask_mob(),
        ["Shift+C"],
        PREP,
        "funnel mob zero",
        enabled=lambda desk: bool(desk.rules.mob_size),
    ),
    _prep("prep-absent", "Absent tonight, or back", lambda desk: _party(desk).toggle_absent(), "T", "away"),
    _prep("prep-hand-to", "Hand to a player…", lambda desk: _party(desk).ask_player(), "H", "owner"),
    _prep(
        "new-creature", "New creature", lambda desk: _bestiary(desk).make_new(), "M", "monster", first=True
    ),
    _prep("prep-tag", "Tag the selected creatures…", lambda desk: _bestiary(desk).ask_tags(), "G"),
    _prep(
        "restore-bestiary",
        "Restore the starter bestiary",
        lambda desk: _bestiary(desk).restore(),
        "",
        "house",
    ),
    _prep("prep-edit", "Edit", lambda desk: _need_list(desk).edit(), "E", "sheet rename", first=True),
    _prep("prep-duplicate", "Duplicate", lambda desk: _need_list(desk).duplicate(), "Ctrl+D"),
    _prep("prep-delete", "Delete", lambda desk: _need_list(desk).delete(), "Del", "discard remove"),
    _prep("copy-stat-lines", "Copy as stat lines", _copy_stat_lines, "Ctrl+C", "clipboard"),
    *(
        Command(f"search-{key}", f"Search the {noun}", FIND, _search(key), [shortcut], PREP)
        for key, noun, shortcut in (
            ("party", "party", "P"),
            ("bestiary", "bestiary", "B"),
            ("encounters", "rooms", "/"),
        )
    ),
    _prep("import-paste", "Import from the clipboard", _paste, "Ctrl+V", "paste", True),
    Command(
        "import-file",
        "Import a file…",
        MENU,
        importing.choose_import,
        ["Ctrl+I"],
        words="module adventure pdf stat lines csv spreadsheet foundry purple sorcerer table",
    ),
    _prep("copy-from", "Copy from another campaign…", _copy_from, "", "transfer move"),
    _prep(
        "print-encounter",
        "Print the room to PDF…",
        _export("encounter_page"),
        "Ctrl+P",
        "paper",
        True,
    ),
    Command(
        "print-insert",
        "Print the pinned tables to PDF…",
        MENU,
        _export("screen_insert"),
        words="screen insert",
    ),
    *(
        Command(f"export-{key}", f"Export {title}…", EXPORT, _export(name), layouts=PREP)
        for key, title, name in _LIST_EXPORTS
    ),
    Command(
        "export-tables",
        "Export own and pinned tables as Markdown…",
        EXPORT,
        _export("tables_markdown"),
    ),
    Command("export-table", "Export a table as CSV…", EXPORT, _export("table_csv")),
    Command("export-log", "Export the log as Markdown…", EXPORT, _export("log_markdown"), words="journal"),
]
