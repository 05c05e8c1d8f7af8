"""What is left of a text once every reader has had its part: the notes of a record, or else left out."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from judgescreen.core.fight.entries import singular
from judgescreen.core.model.words import plural
from judgescreen.exchange.document import BULLET, Document, Line
from judgescreen.exchange.findings import Findings
from judgescreen.exchange.records import Record
from judgescreen.exchange.text import excerpt

LABELLED = re.compile(r"(?:• )?[A-Z][\w /'’&()-]{1,30}:(?: |$)")
"""A line such as `Lucky sign: Long winter`."""
_MOST_NAMED = 5
"""Past this many passages, one problem stands for them all."""


class _Passage(NamedTuple):
    line: int
    text: str
    owner: Record | None


def give_titles_owners(document: Document) -> None:
    """A title is that of the record above or below it, if it has the record's name."""
    owner, title = None, None
    for line in document.lines:
        if line.owner and line.owner is not owner:
            owner = line.owner
        elif line.is_title and not _is_subheading(line):
            title = line
        else:
            continue
        if owner and title and not title.owner and _bare(title.text) == _bare(owner.name):
            title.owner = owner


def _bare(name: str) -> str:
    return singular(re.sub(r"^the |\(.*|,.*", "", name[:100].lower()).strip(" :"))


def share_out(findings: Findings, document: Document) -> None:
    """Prose is a note on the record above it, as far as the next heading. In a module the rest is the adventure's."""
    passages = list(_passages(document, with_headings=bool(findings.adventures)))
    for adventure in findings.adventures:
        adventure.notes = "\n\n".join(one.text for one in passages if one.owner is None)
        passages = [one for one in passages if one.owner]
    if findings.records and not document.is_book:
        # A few words before the first record can only be about it.
        first = findings.records[0]
        passages = [one._replace(owner=first) if one.line < first.line else one for one in passages]
    kept, left_out = [], []
    for line, text, owner in passages:
        if owner is None:
            left_out.append((line, f"Not a stat line, a character or a table: {excerpt(text)}."))
            continue
        owner.note(text)
        # A character's sheet is expected to have lines that are only notes.
        if not (owner.pc and LABELLED.match(text)):
            kept.append((line, f"Kept in the notes of {excerpt(owner.name)}: {excerpt(text)}."))
    skipped = [
        (line, f"{name} names no die, so it was not taken for a table.") for line, name in document.skipped
    ]
    _report(findings, kept, "of prose are kept in the notes of the record above each")
    _report(findings, left_out, "of prose belong to no record, and are left out")
    _report(findings, skipped, "with lists name no die, and were not taken for tables")


def _report(findings: Findings, problems: list[tuple[int, str]], summary: str) -> None:
    if len(problems) > _MOST_NAMED:
        lines = ", ".join(str(line) for line, _ in problems[:12]) + "…" * (len(problems) > 12)
        problems = [(problems[0][0], f"{plural(len(problems), 'passage')} {summary}: lines {lines}")]
    for line, message in problems:
        findings.doubt(line, message)


def _passages(document: Document, with_headings: bool) -> Iterator[_Passage]:
    owner: Record | None = None
    lines: list[Line] = []
    before = Line(0)
    for line in [*document.lines, Line(0, taken=True)]:
        is_heading = line.heading or (document.is_book and line.is_title and not before.text)
        if line.taken or line.owner or is_heading:
            if any((with_headings or not one.heading) and re.search(r"[^\W_]", one.text) for one in lines):
                yield _Passage(lines[0].number, _joined(lines), owner)
            lines, owner = [], line.owner or (owner if _is_subheading(line) else None)
        if line.text and not (line.owner and line.is_title):
            lines.append(line)
        before = line


def _is_subheading(line: Line) -> bool:
    return bool(
        re.fullmatch(r"(?i)(?:description|tactics|notes|background|lore|ecology|.*skills):?", line.text)
    )


def _joined(lines: list[Line]) -> str:
    return "".join(
        f"\n{line.text}"
        if LABELLED.match(line.text) or line.text.startswith(BULLET) or before.heading
        else f" {line.text}"
        for before, line in pairwise([Line(0), *lines])
    ).strip()
