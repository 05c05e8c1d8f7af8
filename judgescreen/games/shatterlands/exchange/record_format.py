"""Shatterlands files, as import and export see them."""

from collections.abc import Mapping, Sequence
from typing import Any

from judgescreen.core.model.encounter import Creature
from judgescreen.exchange.document import Document
from judgescreen.exchange.findings import Findings, RecordReader
from judgescreen.exchange.record_format import Exportable, RecordFormat
from judgescreen.exchange.records import GridLine, Guess
from judgescreen.games.shatterlands.exchange import (
    guesses,
    mappings,
    sheets,
    spreadsheet,
    stat_lines,
    updating,
    writing,
)
from judgescreen.games.shatterlands.exchange.fields import FIELDS
from judgescreen.games.shatterlands.exchange.labels import key_of
from judgescreen.games.shatterlands.exchange.stat_block import StatBlock
from judgescreen.games.shatterlands.sheet import Fighter, Sheet


class StatBlockReader(RecordReader[StatBlock]):
    field_titles = {key: title for key, (title, *_) in FIELDS.items()}  # noqa: RUF012

    def blank(self) -> StatBlock:
        return StatBlock()

    def read_blocks(self, findings: Findings[StatBlock], document: Document) -> None:
        stat_lines.read(findings, document)

    def read_mapping(self, findings: Findings[StatBlock], entry: Mapping[Any, Any], line: int) -> bool:
        return mappings.read(findings, entry, line)

    def is_label(self, cell: str) -> bool:
        return bool(key_of(cell)) and not any(map(str.isdigit, cell))

    def is_header(self, cells: Sequence[str]) -> bool:
        return spreadsheet.is_header(cells)

    def read_rows(self, findings: Findings[StatBlock], header: list[str], body: Sequence[GridLine]) -> None:
        spreadsheet.read_records(findings, header, body)

    def field_texts(self, record: StatBlock | None = None) -> dict[str, str]:
        return writing.field_texts(record or StatBlock())

    def correct(self, record: StatBlock, key: str, text: str) -> StatBlock:
        return updating.correct(record, key, text)


class ShatterlandsFormat(RecordFormat[Sheet, StatBlock]):
    reader = StatBlockReader()

    def sheet(self, record: StatBlock) -> Sheet:
        return sheets.to_sheet(record)

    def guesses(self, record: StatBlock) -> list[Guess]:
        return list(guesses.listed(record))

    def is_same_character(self, record: StatBlock, sheet: Sheet) -> bool:
        return updating.has_same_scores(record, sheet)

    def is_later_version(self, record: StatBlock, sheet: Sheet) -> bool:
        return (record.level or 0) > (sheet.level or 0)

    def update_sheet(self, sheet: Sheet, record: StatBlock) -> None:
        updating.update_sheet(sheet, record)

    def stat_lines(self, things: Sequence[Exportable[Sheet] | StatBlock]) -> str:
        return "\n".join(f"{writing.stat_line(thing)}\n" for thing in things)

    def csv(self, things: Sequence[Creature[Sheet] | Fighter | StatBlock]) -> str:
        return writing.records_csv(things)

    def attacks_in_full(self, who: Fighter) -> str:
        return writing.attacks_in_full(who)


FORMAT = ShatterlandsFormat()
