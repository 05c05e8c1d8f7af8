"""Markdown and Obsidian pipe tables."""

import re
from collections.abc import Iterator

from judgescreen.exchange import grids
from judgescreen.exchange.document import BULLET, Document, Line
from judgescreen.exchange.findings import Findings
from judgescreen.exchange.markup import words_of
from judgescreen.exchange.records import GridLine
from judgescreen.exchange.tables import TableDraft

_RULE = re.compile(r"[> ]*+\|?(?: *+:?[-–—]++:? *+\|)*+(?: *+:?[-–—]++:? *+)?")
_BLOCK_ID = re.compile(r"(?:^| )\^[\w-]{1,80}$")


def _cells(line: Line) -> list[str]:
    row = _BLOCK_ID.sub("", line.raw).lstrip("> ").strip().removeprefix("|")
    cells = re.split(r"(?<!\\)\|", row)
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [words_of(cell.strip().replace("\\|", "|")) for cell in cells]


def find(findings: Findings, document: Document) -> Iterator[tuple[int, TableDraft]]:
    """Add the rows that are records, and yield the other tables, each with the index of its first line."""
    lines, end = document.lines, 0
    for index, rule in enumerate(lines):
        if index <= end or "|" not in rule.raw or len(rule.raw) < 3 or not _RULE.fullmatch(rule.raw):
            continue
        rule.text, end = "", index + 1
        while end < len(lines) and "|" in lines[end].raw:
            end += 1
        header = _cells(lines[index - 1])
        body = [(line.number, cells) for line in lines[index + 1 : end] if any(cells := _cells(line))]
        if findings.reader.is_header(header):
            findings.reader.read_rows(findings, header, body)
        elif _is_stat_block(findings, header, body):
            _write_as_fields(findings, lines[index - 1], lines[index + 1 : end])
            continue
        else:
            draft = TableDraft(findings, "", lines[index - 1].number)
            grids.read_table(draft, header, body)
            draft.as_prose = [
                (line, BULLET + " | ".join(_cells(line)))
                for line in lines[index - 1 : end]
                if line is not rule
            ]
            yield index - 1, draft
        for line in lines[index - 1 : end]:
            line.take()


def _is_stat_block(findings: Findings, header: list[str], body: list[GridLine]) -> bool:
    """The figures of one creature or character, with their labels along the top or down the side."""
    labels = header if len(body) == 1 and len(header) > 1 else [cells[0] for _, cells in body]
    return len(labels) > 1 and 2 * sum(map(findings.reader.is_label, labels)) > len(labels)


def _write_as_fields(findings: Findings, top: Line, below: list[Line]) -> None:
    """Leave them in the text as `AC: 14; hp: 9`, to be read with whatever stands around them."""
    header = _cells(top)
    top.text = ""
    for line in below if len(below) == 1 or not findings.reader.is_label(header[0]) else [top, *below]:
        cells = _cells(line)
        if len(below) == 1:
            pairs = list(zip(header, cells, strict=False))
        elif len(cells) > 3 and findings.reader.is_label(cells[2]):
            pairs = list(zip(cells[::2], cells[1::2], strict=False))
        else:
            pairs = [(cells[0], " ".join(cells[1:]))]
        line.text = "; ".join(
            f"{label.rstrip(':')}: {' '.join(cell.split())}" for label, cell in pairs if cell
        )
