"""A whole sheet as the columns of a spreadsheet, for a game with no format of its own.

The roster's columns come first, for people to read and overtype. Then each field of the sheet has a column,
such as `sheet.weapons.1.name`, so that nothing is lost on the way back.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from judgescreen.core.engine.play import Ruleset
from judgescreen.core.model.combatant import Combatant
from judgescreen.errors import Refusal
from judgescreen.exchange.document import Document
from judgescreen.exchange.findings import Findings, RecordReader
from judgescreen.exchange.records import GridLine, R, Record, check_count
from judgescreen.exchange.text import excerpt
from judgescreen.exchange.writing import csv_text

_SHEET = "sheet"
_DEEPEST = 8


def _flattened(path: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, start=1):
            # A name of the Judge's own may hold a full stop.
            yield from _flattened(f"{path}.{str(key).replace('.', '․')}", inner)
    elif value is not None:
        yield path, str(value)


def _nested(cells: Mapping[str, str]) -> Any:
    tree: dict[str, Any] = {}
    for title, cell in cells.items():
        *keys, last = [key.replace("․", ".") for key in title.split(".", _DEEPEST)]
        branch = tree
        for key in keys:
            branch = branch.setdefault(key, {}) if isinstance(branch, dict) else {}
        if isinstance(branch, dict):
            branch[last] = cell
    return _with_lists(tree.get(_SHEET))


def _with_lists(tree: Any) -> Any:
    if not isinstance(tree, dict):
        return tree
    if tree and all(key.isdecimal() and len(key) < 6 for key in tree):
        return [_with_lists(tree[key]) for key in sorted(tree, key=int)]
    return {key: _with_lists(value) for key, value in tree.items()}


def as_csv(rules: Ruleset[Any], people: Sequence[Combatant[Any]], tags: Sequence[Sequence[str]]) -> str:
    """Conditions are not exported, so the roster's figures are those without any."""
    sheets = [dict(_flattened(_SHEET, msgspec.to_builtins(who.sheet))) for who in people]
    fields = sorted({title for sheet in sheets for title in sheet}, key=lambda title: title.split("."))
    rows = [["Name", "Player", *(column.title for column in rules.columns), "Notes", "Kind", "Tags", *fields]]
    for who, own_tags, sheet in zip(people, tags, sheets, strict=True):
        figures = [
            column.read(Combatant(name=who.name, sheet=who.sheet, pc=who.pc)) for column in rules.columns
        ]
        about = [who.notes, "character" if who.pc else "creature", ", ".join(own_tags)]
        rows.append([who.label, who.player, *figures, *about, *(sheet.get(title, "") for title in fields)])
    return csv_text(rows)


def sheet_of(rules: Ruleset[Any], record: Record) -> tuple[Any, list[str]]:
    """The sheet that a row describes, and what was wrong with the cells that it could not use."""
    who, faults = Combatant(name=record.name, sheet=rules.new_sheet(None, record.pc), pc=record.pc), []
    if fields := _nested(record.cells):
        try:
            sheet = msgspec.convert(fields, rules.sheet_type, strict=False)
            rules.check_sheet(sheet)
            who.sheet = sheet
        except (msgspec.ValidationError, Refusal) as error:
            faults.append(f"Its sheet columns were not used: {str(error).replace('$', _SHEET).rstrip('.')}.")
    cells = {title.casefold(): cell for title, cell in record.cells.items()}
    # A roster's figure that differs from the sheet's was typed over it. A sheet's column may have been too, so say so.
    changed = [one for one in rules.columns if cells.get(one.title.casefold()) not in (None, one.read(who))]
    for column in changed:
        cell, was = cells[column.title.casefold()], column.read(who)
        try:
            if column.write is None:
                raise Refusal("It is worked out from the sheet, and cannot be typed.")
            column.write(who, cell)
            faults += [f"{column.title} is {cell}, as its column says, and not {was}."] * bool(fields)
        except Refusal as refusal:
            faults.append(f"{column.title} {excerpt(cell)} was not used. {refusal}")
    return who.sheet, faults


class OwnColumns(RecordReader[R]):
    """Reads the rows that `as_csv` writes, or that have the roster's columns. All else is left to another reader."""

    def __init__(self, rules: Ruleset[Any], other: RecordReader[R]) -> None:
        self.rules, self.other, self.field_titles = rules, other, other.field_titles
        self.titles = {column.title.casefold() for column in rules.columns}

    def _is_own(self, header: Sequence[str]) -> bool:
        titles = {cell.casefold() for cell in header}
        is_stat_block = bool(titles & {"ac", "hd", "hp"})
        return "name" in titles and not is_stat_block and bool(titles & self.titles - {"attack"})

    def is_header(self, cells: Sequence[str]) -> bool:
        return self._is_own(cells) or self.other.is_header(cells)

    def read_rows(self, findings: Findings[R], header: list[str], body: Sequence[GridLine]) -> None:
        if not self._is_own(header):
            self.other.read_rows(findings, header, body)
            return
        check_count(len(findings) + len(body))
        for line, cells in body:
            record = self._record(
                line, {title: cell for title, cell in zip(header, cells, strict=False) if cell}
            )
            findings.add(record)
            for fault in sheet_of(self.rules, record)[1]:
                record.note(fault)
                findings.doubt(line, f"{record.name}: {fault}")

    def _record(self, line: int, cells: dict[str, str]) -> R:
        record, named = self.blank(), {title.casefold(): cell for title, cell in cells.items()}
        record.line, record.cells, record.name = line, cells, named.pop("name", "")
        record.player, record.notes = named.pop("player", ""), named.pop("notes", "")
        kind = (
            named.pop("kind").casefold()
            if named.get("kind", "").casefold() in ("character", "creature")
            else ""
        )
        record.pc = kind == "character" if kind else bool(record.player)
        record.tags = tuple(filter(None, map(str.strip, named.pop("tags", "").split(","))))
        for title, cell in cells.items():
            if title.casefold() in named.keys() - self.titles and not title.startswith(f"{_SHEET}."):
                record.note(f"{title}: {cell}")
        return record

    def blank(self) -> R:
        return self.other.blank()

    def read_blocks(self, findings: Findings[R], document: Document) -> None:
        self.other.read_blocks(findings, document)

    def read_mapping(self, findings: Findings[R], entry: Mapping[Any, Any], line: int) -> bool:
        return self.other.read_mapping(findings, entry, line)

    def is_label(self, cell: str) -> bool:
        return self.other.is_label(cell)

    def field_texts(self, record: R | None = None) -> dict[str, str]:
        return self.other.field_texts(record)

    def correct(self, record: R, key: str, text: str) -> R:
        return self.other.correct(record, key, text)
