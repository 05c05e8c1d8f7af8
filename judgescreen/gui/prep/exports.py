"""What the Prep menu can export and print."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QApplication

from judgescreen.core.engine.procedure import Field, Option
from judgescreen.core.model.combatant import Combatant, Pick
from judgescreen.core.model.encounter import Creature
from judgescreen.core.model.tables import Table
from judgescreen.core.model.words import plural
from judgescreen.errors import Refusal
from judgescreen.exchange import adventure_file, writing
from judgescreen.exchange.record_format import Exportable
from judgescreen.formats import record_format
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.dialogs import FormDialog
from judgescreen.gui.desk.open_encounter import finish_typing, need_encounter, open_adventure
from judgescreen.gui.exchange.exporting import Export, save_as
from judgescreen.gui.exchange.pdf import adventure_pdf, encounter_pdf, insert_pdf
from judgescreen.gui.prep.bestiary import BestiaryPanel
from judgescreen.reference.catalogue import find_table
from judgescreen.sharing import gather
from judgescreen.storage.pictures import picture_path


def _counted(things: Sequence[object], noun: str) -> str:
    if not things:
        raise Refusal(f"There is no {noun} to export.")
    return plural(len(things), noun)


def _lines(desk: Desk, name: str, things: Sequence[Exportable], noun: str) -> Export:
    return Export(name, "txt", record_format(desk.rules).stat_lines(things).encode(), _counted(things, noun))


def _csv(desk: Desk, name: str, things: Sequence[Creature | Combatant], noun: str) -> Export:
    return Export(
        name, "csv", record_format(desk.rules).csv(things).encode("utf-8-sig"), _counted(things, noun)
    )


def stat_lines(desk: Desk) -> Export:
    return _lines(desk, "Bestiary", desk.shell.panel("bestiary", BestiaryPanel).listed, "creature")


def creatures_csv(desk: Desk) -> Export:
    return _csv(desk, "Bestiary", desk.shell.panel("bestiary", BestiaryPanel).listed, "creature")


def party_csv(desk: Desk) -> Export:
    return _csv(desk, "Party", desk.scene.characters, "character")


def encounter_lines(desk: Desk) -> Export:
    encounter = need_encounter(desk)
    return _lines(desk, encounter.name, encounter.groups, "group")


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
    desk.shell.show_dialog(FormDialog(desk, "A table as CSV", advice, [field], "Save…", save))


def log_markdown(desk: Desk) -> Export:
    name, log = desk.world.library.name, desk.workspace.log
    if not log:
        raise Refusal("The log is empty.")
    return Export(f"{name} log", "md", writing.log_markdown(name, log).encode(), "the log")


def encounter_page(desk: Desk) -> Export:
    encounter = need_encounter(desk)
    pdf = encounter_pdf(encounter, desk.rules, desk.workspace.generator.getrandbits(32))
    return Export(encounter.name, "pdf", pdf.data, plural(pdf.pages, "page"))


def adventure_pack(desk: Desk) -> Export:
    finish_typing(desk)
    pack = gather(desk.world, open_adventure(desk))
    data = adventure_file.write(pack, partial(picture_path, desk.path))
    return Export(pack.adventure.name, adventure_file.SUFFIX, data, plural(len(pack.rooms), "room"))


def adventure_pages(desk: Desk) -> Export:
    finish_typing(desk)
    pack = gather(desk.world, open_adventure(desk))
    pdf = adventure_pdf(pack, desk.rules, desk.workspace.generator.getrandbits(32), desk.picture)
    return Export(pack.adventure.name, "pdf", pdf.data, plural(pdf.pages, "page"))


def screen_insert(desk: Desk) -> Export:
    if not (tables := _pinned(desk)):
        raise Refusal("No table is pinned. Pin the ones that you want in the Tables panel first.")
    pdf = insert_pdf(tables)
    return Export("Screen insert", "pdf", pdf.data, plural(pdf.pages, "page"))


ExportName = Literal[
    "stat_lines",
    "creatures_csv",
    "party_csv",
    "encounter_lines",
    "tables_markdown",
    "table_csv",
    "log_markdown",
    "encounter_page",
    "adventure_pack",
    "adventure_pages",
    "screen_insert",
]
_MAKERS: dict[ExportName, Callable[[Desk], Export]] = {
    "stat_lines": stat_lines,
    "creatures_csv": creatures_csv,
    "party_csv": party_csv,
    "encounter_lines": encounter_lines,
    "tables_markdown": tables_markdown,
    "log_markdown": log_markdown,
    "encounter_page": encounter_page,
    "adventure_pack": adventure_pack,
    "adventure_pages": adventure_pages,
    "screen_insert": screen_insert,
}


def export(desk: Desk, name: ExportName) -> None:
    if name == "table_csv":
        ask_table_csv(desk)
    else:
        save_as(desk, _MAKERS[name](desk))


def copy_stat_lines(desk: Desk, things: Sequence[Exportable]) -> None:
    QApplication.clipboard().setText(record_format(desk.rules).stat_lines(things))
    desk.say(f"Copied {plural(len(things), 'stat line')}.")
