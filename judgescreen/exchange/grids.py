"""Rows of cells, from any spreadsheet or a pipe table: creatures, characters or a table, by the header."""

import csv
import io
import re
from collections.abc import Sequence

from judgescreen.exchange.document import Document
from judgescreen.exchange.findings import Findings
from judgescreen.exchange.ranges import DATE_ADVICE, is_date, read_span
from judgescreen.exchange.records import MAX_BYTES, GridLine
from judgescreen.exchange.tables import TableDraft, dice_in, finish_all
from judgescreen.exchange.text import excerpt, squeeze

_ROLL = re.compile(
    r"(?:dice: ?|(?:die )?roll:? )?\(?\d{0,3}d(?:[\d%][\dd+*khl -]{0,20}|f)(?:\+ ?[a-z .]{2,20})?\)?(?: roll)?"
    r"|(?:die |dice )?roll(?: \(.{1,20}\))?|range|die|dice|total|#",
    re.I,
)
_LOW, _HIGH = ("low", "min", "from"), ("high", "max", "to")
_TEXT_MARK = re.compile(r"^'(?=[=+\-@'])")


def header_kind(findings: Findings, cells: Sequence[str]) -> str:
    """`records`, `table`, or nothing for a row that is no header."""
    if sum(map(bool, cells)) < 2 or len(cells) > 1000:
        return ""
    if findings.reader.is_header(cells):
        return "records"
    words = [cell.lower() for cell in cells]
    if any(word in _LOW for word in words) and any(word in _HIGH for word in words):
        return "table"
    is_row = any(read_span(cell) or is_date(cell) for cell in cells[:3] if len(cell) < 30)
    return "table" if not is_row and any(_ROLL.fullmatch(cell) for cell in cells) else ""


def read_delimited(findings: Findings, text: str) -> bool:
    """CSV or TSV; false if no delimiter gives a header, or rows that start with ranges."""
    text = re.sub(r"(?m)^```\w{0,20} *+$", "", text)
    text = re.sub(r"\A\"?sep=.\"?(?=\n)", "", text)
    csv.field_size_limit(MAX_BYTES)
    heads = {delimiter: _split(text[:30_000], delimiter)[:40] for delimiter in "\t;,"}
    widths = {d: _header_width(findings, rows) for d, rows in heads.items()}
    delimiter = max(widths, key=lambda d: widths[d])
    if not widths[delimiter]:
        delimiter = next((d for d, rows in heads.items() if _bare_table(rows)), "")
    if delimiter:
        read(findings, _split(text, delimiter), "")
    return bool(delimiter) and bool(findings or findings.problems)


def _header_width(findings: Findings, rows: Sequence[GridLine]) -> int:
    """A wrapped stat line may start `d8; AC 16`, so a table's header counts only with ranges under it."""
    for index, (_, cells) in enumerate(rows):
        kind = header_kind(findings, cells)
        below = [row for _, row in rows[index + 1 : index + 7] if len(row) >= len(cells)] if kind else []
        ranged = sum(any(read_span(cell) or is_date(cell) for cell in row) for row in below)
        wrapped = any(re.search(r"\b(?:init|hd|atk)\b", " ".join(row), re.I) for _, row in rows[:index])
        if kind == "records" or (2 * ranged > len(below) and not wrapped):
            return len(cells)
    return 0


def _split(text: str, delimiter: str) -> list[GridLine]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    rows, line = [], 1
    for row in reader:
        if any(cells := [_TEXT_MARK.sub("", cell.strip()) for cell in row]):
            rows.append((line, cells))
        line = reader.line_num + 1
    return rows


def _bare_table(rows: Sequence[GridLine]) -> bool:
    body = [cells for _, cells in rows[1:]]
    return len(body) > 1 - (bool(rows) and bool(read_span(rows[0][1][0]))) and all(
        len(cells) > 1 and (read_span(cells[0]) or is_date(cells[0])) for cells in body
    )


def read(findings: Findings, rows: Sequence[GridLine], title: str) -> None:
    """Each header starts a section. Lone cells above a table's header are its name and notes."""
    sections: list[tuple[list[GridLine], GridLine, list[GridLine]]] = []
    waiting: list[GridLine] = []
    kind = ""
    for row in rows:
        # Among records, a cell such as `d20` is an action die and not the header of a table.
        found = header_kind(findings, row[1])
        if found == "records" or (found and (kind != "records" or (waiting and sum(map(bool, row[1])) == 2))):
            sections.append((waiting, row, []))
            waiting, kind = [], found
        elif not sections or (sum(map(bool, row[1])) == 1 and not read_span("".join(row[1]))):
            waiting.append(row)
        else:
            sections[-1][2].extend([*waiting, row])
            waiting = []
    drafts = []
    if sections:
        sections[-1][2].extend(waiting)
    elif _bare_table(rows):
        named = not (read_span(rows[0][1][0]) or is_date(rows[0][1][0]))
        name = " ".join(rows[0][1]) if named else title
        drafts.append(TableDraft(findings, name, rows[0][0]))
        read_table(drafts[-1], ["Roll", ""], rows[named:])
    elif rows:
        findings.doubt(
            rows[0][0], "No header was found. Name the columns, such as Name, AC and HP, or Roll and Result."
        )
    for above, (line, header), body in sections:
        if header_kind(findings, header) == "records":
            findings.reader.read_rows(findings, header, body)
        else:
            name, *notes = [" ".join(filter(None, cells)) for _, cells in above] or [title]
            drafts.append(TableDraft(findings, name, line, notes=notes))
            read_table(drafts[-1], header, body)
    finish_all(drafts)


def read_table(draft: TableDraft, header: list[str], body: Sequence[GridLine]) -> None:
    words = [cell.lower() for cell in header]
    ends = [index for names in (_LOW, _HIGH) for index, word in enumerate(words) if word in names]
    rolls = [index for index, cell in enumerate(header) if _ROLL.fullmatch(cell)] or [0]
    # A long table is often printed in parts, side by side, each under the same header.
    if len(parts := [at for at, word in enumerate(words) if word == words[0]]) > 1 and words[0]:
        width, header = parts[1], header[: parts[1]]
        body = [
            (line, cells[at : at + width]) for at in parts for line, cells in body if any(cells[at:][:width])
        ]
    used = ends if len(ends) == 2 else rolls[:1]
    if not any(_written_range(cells, used) for _, cells in body):
        draft.listed = True
    elif len(header) == 1 or not any(
        read_span(text := _written_range(c, used)) or is_date(text) for _, c in body
    ):
        draft.listed, draft.unnumbered, used = True, len(header) > 1, []
    draft.roll_column = header[used[0]] if used and used[0] < len(header) else ""
    draft.dice = dice_in(draft.roll_column if used else header[0])
    draft.column = next((cell for index, cell in enumerate(header) if index not in used and cell), "")
    for line, cells in body:
        written = _written_range(cells, used) if used else ""
        text = " | ".join(cell for index, cell in enumerate(cells) if index not in used and cell)
        if draft.listed:
            draft.add_next(text, line)
        elif span := read_span(written):
            draft.add(span, text, line)
        elif is_date(written) or re.fullmatch(r"4\d{4}", written):
            draft.set_aside(f"{written} {text}", line, f"The range is {excerpt(written)}. {DATE_ADVICE}")
        elif cells != header:
            draft.set_aside(squeeze(f"{written} {text}"), line, f"{excerpt(written or text)} is not a range.")
        if re.search(r"(?i)\binit\b", text):
            draft.findings.reader.read_blocks(draft.findings, Document(squeeze(text), line))


def _written_range(cells: list[str], columns: list[int]) -> str:
    """From one column, or from a low and a high one of which either may be empty."""
    ends = [cells[index] if index < len(cells) else "" for index in columns]
    return "-".join(ends) if all(ends) else f"{ends[0]}+" if ends[0] else ends[-1] and f"<={ends[-1]}"
