"""Exports and printed pages. Each is made first, so that a refusal comes before the file dialog."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFileDialog

from judgescreen.core.engine.procedure import Field, Option
from judgescreen.core.model.clock import plural
from judgescreen.core.model.combatant import Combatant, Pick
from judgescreen.core.model.encounter import Creature
from judgescreen.core.model.tables import Table
from judgescreen.errors import Refusal
from judgescreen.exchange import writing
from judgescreen.exchange.sheets import has_stat_lines
from judgescreen.gui.desk import Desk
from judgescreen.gui.panels.bestiary import BestiaryPanel
from judgescreen.gui.prep.asking import FormDialog
from judgescreen.gui.prep.common import need_encounter
from judgescreen.gui.prep.pdf import encounter_pdf, insert_pdf
from judgescreen.reference.catalogue import find_table
from judgescreen.storage.atomic import unused_path, write_atomically

_KINDS = {"txt": "Text", "csv": "CSV", "md": "Markdown", "pdf": "PDF"}


class Export(NamedTuple):
    name: str
    suffix: str
    data: bytes
    holds: str
    """For the message afterwards: `3 creatures`."""


def save_as(desk: Desk, export: Export) -> None:
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", export.name).strip(" .") or "Export"
    dialog_filter = f"{_KINDS[export.suffix]} (*.{export.suffix})"
    suggested = Path.home() / f"{stem}.{export.suffix}"
    chosen, _ = QFileDialog.getSaveFileName(desk.window, "Export", str(suggested), dialog_filter)
    if not chosen:
        return
    path = Path(chosen)
    # The dialog asked about replacing the name as typed, and no other.
    write(desk, export, path if path.suffix else unused_path(path.with_suffix(f".{export.suffix}")))


def write(desk: Desk, export: Export, path: Path) -> None:
    if path.resolve() == desk.path.resolve():
        raise Refusal("That is the campaign's own file. Choose another name.")
    try:
        write_atomically(path, export.data)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror or error}.") from None
    desk.say(f"Saved {export.holds} as {path}")


def _counted(things: Sequence[object], noun: str) -> str:
    if not things:
        raise Refusal(f"There is no {noun} to export.")
    return plural(len(things), noun)


def _lines(name: str, things: Sequence[writing.Exportable], noun: str) -> Export:
    return Export(name, "txt", writing.stat_lines(things).encode(), _counted(things, noun))


def _csv(desk: Desk, name: str, things: Sequence[Creature | Combatant], noun: str) -> Export:
    if has_stat_lines(desk.rules):
        text = writing.records_csv(things)
    else:
        people = (one.as_combatant() if isinstance(one, Creature) else one for one in things)
        text = writing.roster_csv(people, desk.rules)
    return Export(name, "csv", text.encode("utf-8-sig"), _counted(things, noun))


def stat_lines(desk: Desk) -> Export:
    return _lines("Bestiary", desk.window.panel("bestiary", BestiaryPanel).listed, "creature")


def creatures_csv(desk: Desk) -> Export:
    return _csv(desk, "Bestiary", desk.window.panel("bestiary", BestiaryPanel).listed, "creature")


def party_csv(desk: Desk) -> Export:
    return _csv(desk, "Party", desk.scene.characters, "character")


def encounter_lines(desk: Desk) -> Export:
    encounter = need_encounter(desk)
    return _lines(encounter.name, encounter.groups, "group")


def _pinned(desk: Desk) -> list[Table]:
    return [table for key in desk.world.settings.pinned if (table := find_table(desk.world, key))]


def _tables(desk: Desk) -> list[Table]:
    tables = {table.key: table for table in (*desk.world.library.tables, *_pinned(desk))}
    if not tables:
        raise Refusal("You have no tables of your own, and none is pinned. Import one, or pin one in Tables.")
    return list(tables.values())


def tables_markdown(desk: Desk) -> Export:
    tables = _tables(desk)
    return Export("Tables", "md", writing.tables_markdown(tables).encode(), plural(len(tables), "table"))


def ask_table_csv(desk: Desk) -> None:
    tables = {table.key: table for table in _tables(desk)}

    def save(picks: dict[str, Pick]) -> None:
        table = tables[str(picks["table"])]
        save_as(desk, Export(table.name, "csv", writing.table_csv(table).encode("utf-8-sig"), table.name))

    field = Field("table", "Table", "menu", [Option(key, table.name) for key, table in tables.items()])
    advice = "One of your own tables, or a pinned one."
    desk.window.show_dialog(FormDialog(desk, "A table as CSV", advice, [field], "Save…", save))


def log_markdown(desk: Desk) -> Export:
    name, log = desk.world.library.name, desk.workspace.log
    if not log:
        raise Refusal("The log is empty.")
    return Export(f"{name} log", "md", writing.log_markdown(name, log).encode(), "the log")


def encounter_page(desk: Desk) -> Export:
    encounter = need_encounter(desk)
    pdf = encounter_pdf(encounter, desk.rules, desk.workspace.generator.getrandbits(32))
    return Export(encounter.name, "pdf", pdf.data, plural(pdf.pages, "page"))


def screen_insert(desk: Desk) -> Export:
    if not (tables := _pinned(desk)):
        raise Refusal("No table is pinned. Pin the ones that you want in the Tables panel first.")
    pdf = insert_pdf(tables)
    return Export("Screen insert", "pdf", pdf.data, plural(pdf.pages, "page"))
