"""Roll tables as plain text from a PDF, and plain lists: lines whose numbers follow on from one another."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judgescreen.exchange.document import BULLET, Document, Line
from judgescreen.exchange.findings import Findings
from judgescreen.exchange.ranges import RANGE, Span, span_of
from judgescreen.exchange.tables import TableDraft, dice_in
from judgescreen.exchange.text import plain

HEADER = re.compile(
    r"(?:(?:roll |die roll )?\(?(?:\d{0,2}d(?:[\d%]{1,4}|f))(?: ?\+ ?\w{1,12})?\)?|roll|die|dice|total|#)"
    r"(?: roll)?(?: \(\w{2,6}\))?:?(?: (?P<column>[^.]{1,60}))?",
    re.I,
)
_LONGEST_ROW = 40
"""Lines within which the next row must start."""


class _Start(NamedTuple):
    """A line that may start a row."""

    at: int
    span: Span | None
    """`None` for a bullet."""
    text: str


def find(findings: Findings, document: Document) -> Iterator[tuple[int, TableDraft]]:
    """Yield each run of rows with the index of its first line, which is the header if it has one."""
    lines = document.lines
    _add_lost_bullets([line for line in lines if line.text])
    starts = {at: start for at, line in enumerate(lines) if (start := _start(at, line))}
    end = 0
    for first in starts.values():
        if first.at < end:
            continue
        rows = [first]
        while following := _next_row(lines, starts, rows):
            rows.append(following)
        if len(rows) > 1:
            end = _end_of_last_row(lines, starts, rows)
            if draft := _draft(findings, lines, rows, end):
                yield _with_header(document, first.at, end, draft), draft


def _start(at: int, line: Line) -> _Start | None:
    text = line.text.removeprefix(BULLET)
    if not text or 0 < line.heading < 7:
        return None
    match = RANGE.match(plain(re.sub(r"^\((\d{1,3})\)", r" \1)", text[:40])).lstrip())
    is_bullet = text != line.text
    # After a bullet, "3 rats" is an item, and only "3: rats" or "3-4 rats" a row.
    if match and not (is_bullet and match[0].isdecimal()):
        return _Start(at, span_of(match), text[match.end() + text.startswith("(") :].strip().lstrip("-–—:| "))
    return _Start(at, None, text) if is_bullet else None


def _add_lost_bullets(lines: Sequence[Line]) -> None:
    """A paste of a title over nothing but short lines is a list. Sentences are prose."""
    if len(lines) > 3 and (lines[0].heading or lines[0].text.endswith(":") or dice_in(lines[0].text[:100])):
        items = [line.text for line in lines[1:] if not line.heading and not line.taken]
        if len(items) == len(lines) - 1 and all(
            len(item) < 60 and item[0].isalpha() and item[-1] not in ".!?:" for item in items
        ):
            for line in lines[1:]:
                line.text = BULLET + line.text


def _follows(earlier: Span | None, later: Span | None) -> bool:
    """Bullets follow bullets, and Markdown lets every item of a list be numbered 1."""
    if earlier is None or later is None or earlier == later == (1, 1):
        return earlier == later
    return any(a is not None and b == a + 1 for a, b in ((earlier[1], later[0]), (later[1], earlier[0])))


def _next_row(lines: Sequence[Line], starts: dict[int, _Start], rows: list[_Start]) -> _Start | None:
    """The row that is due, if it comes soon; or else one that leaves a gap, if it is plainly a row."""
    first, last = rows[0], rows[-1]
    ahead: list[tuple[_Start, bool]] = []
    past_paragraph = False
    for at in range(last.at + 1, min(last.at + _LONGEST_ROW, len(lines))):
        line, before = lines[at], lines[at - 1]
        if (start := starts.get(at)) and (start.span is None) == (first.span is None):
            wrapped = _is_wrapped(before, start, first)
            numbered_alike = first.span in (None, (1, 1)) and last.span == first.span
            restarts = start.span == first.span or (
                start.span
                and start.span[0] == 1
                and last.span != (0, 0)
                and not _follows(last.span, start.span)
            )
            if restarts and not wrapped and (past_paragraph or not numbered_alike):
                break
            if _follows(last.span, start.span):
                if not wrapped and not any(sure for _, sure in ahead):
                    return start
                ahead.append((start, not wrapped))
            elif not wrapped and not past_paragraph and start.text:
                ahead.append((start, before.ends_sentence or not before.text or at - 1 == last.at))
        elif line.heading or (line.taken and not line.owner) or HEADER.fullmatch(line.text):
            break
        elif line.text and not before.text and (last.text or at > last.at + 2):
            past_paragraph = True
            if line.is_title or first.span is None:
                break
    return next((start for start, sure in ahead if sure), ahead[0][0] if ahead else None)


def _is_wrapped(before: Line, start: _Start, first: _Start) -> bool:
    """A wrapped line may start with a number too: "10 feet away"."""
    if start.span is None or not before.text or before.ends_sentence:
        return False
    lower = start.text[:1].islower() and not first.text[:1].islower()
    return lower or before.breaks_off


def _end_of_last_row(lines: Sequence[Line], starts: dict[int, _Start], rows: list[_Start]) -> int:
    """It ends with its paragraph, or where a title or a new sentence comes after rows of one line each."""
    end, has_words = rows[-1].at + 1, bool(rows[-1].text)
    end += not has_words and end + 1 < len(lines) and not lines[end].text
    one_line_each = rows[-1].at - rows[0].at < len(rows)
    while end < len(lines) and lines[end].text and not lines[end].heading:
        line, before = lines[end], lines[end - 1]
        starts_afresh = not line.text[0].islower() and not before.breaks_off
        is_over = one_line_each or before.ends_sentence or end in starts or len(before.text) < 30
        if HEADER.fullmatch(line.text) or (has_words and starts_afresh and is_over):
            break
        end, has_words = end + 1, True
    return end if has_words else rows[-1].at + 1


def _draft(findings: Findings, lines: Sequence[Line], rows: list[_Start], end: int) -> TableDraft | None:
    ends = [row.at for row in rows[1:]] + [end]
    texts = [
        " ".join(filter(None, [row.text, *(line.text for line in lines[row.at + 1 : stop])]))
        for row, stop in zip(rows, ends, strict=True)
    ]
    if 2 * sum(map(bool, texts)) <= len(rows):
        return None
    draft = TableDraft(findings, "", lines[rows[0].at].number, listed=rows[0].span == rows[1].span)
    numbered = [
        (row.span or (1, 1), text, lines[row.at].number) for row, text in zip(rows, texts, strict=True)
    ]
    for span, text, number in numbered if draft.listed else _side_by_side(numbered):
        if not draft.listed:
            draft.add(span, text, number)
        elif text:
            draft.add_next(text, number)
    draft.listed |= lines[rows[0].at].text.startswith(("1.", "1)")) and all(
        row.low == row.high for _, row in draft.rows
    )
    return draft


def _side_by_side(rows: list[tuple[Span, str, int]]) -> list[tuple[Span, str, int]]:
    """A table that is set in columns has, within each line, the rows that are missing from its left edge."""
    parts = [_parted(*row) for row in rows]
    split = sorted((part for line in parts for part in line), key=lambda row: row[0][0] or 0)
    meets = all(_follows(split[at][0], split[at + 1][0]) for at in range(len(split) - 1))
    return split if meets and all(len(line) > 1 for line in parts[:-1]) and len(rows) > 1 else rows


def _parted(span: Span, text: str, line: int) -> list[tuple[Span, str, int]]:
    for space in re.finditer(r" (?=\d)", text[:400]):
        match = RANGE.match(plain(text), space.end())
        words = text[match.end() :].strip() if match else ""
        if (
            match
            and words
            and (span_of(match)[0] or 0) > (span[1] or 0)
            and words[0].islower() <= text[0].islower()
        ):
            return [
                (span, text[: space.start()].rstrip(",;"), line),
                *_parted(span_of(match), words[:400], line),
            ]
    return [(span, text, line)]


def _with_header(document: Document, start: int, end: int, draft: TableDraft) -> int:
    """Give the draft its header, and the lines that it stands on. Returns the index of the first of those."""
    above = next((at for at in (start - 1, start - 2) if at >= 0 and document.lines[at].text), None)
    if above is not None and not 0 < document.lines[above].heading < 7:
        text = document.lines[above].text
        if header := HEADER.fullmatch(text):
            # Over two columns the header is there twice.
            draft.dice, draft.column = (
                dice_in(text),
                re.split(r"(?i) (?:roll|\d?d\d+) ", header["column"] or "")[0],
            )
            draft.roll_column = "Roll"
            draft.line, start = document.lines[above].number, above
    draft.lines = document.lines[start:end]
    return start
